package io.rowsieve.spark;

import io.rowsieve.spark.internal.release.SparkRelease;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.slf4j.LoggerFactory;
import scala.runtime.BoxedUnit;

/**
 * Gives joins filters that drop rows at the scan, skips what a join or a top-N cannot use, probes Spark's own runtime filters a batch at a time, and applies
 * Delta Lake's deletion vectors in the same way. No answer changes, and plans that it does not understand are left as
 * they are.
 *
 * <p>Install it with {@code spark.sql.extensions=io.rowsieve.spark.RowsieveExtensions}. Setting {@code
 * spark.sql.rowsieve.enabled} to {@code false} turns it off for the queries that a session plans afterwards. {@code
 * spark.sql.rowsieve.join.enabled} does so for its own join filters alone, {@code
 * spark.sql.rowsieve.skipping.enabled} for skipping, and {@code spark.sql.rowsieve.delta.enabled} for deletion vectors.
 *
 * <p>The table function {@code rowsieve_joins()} lists the joins of the latest query, each with its filter or the reason
 * why it has none.
 *
 * <p>On a Spark or Scala that this jar is not for, it logs one warning and changes no plan.
 *
 * <p>Safe for any number of threads.
 */
public final class RowsieveExtensions implements SparkSessionExtensionsProvider {
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    /** Creates the extension. Spark calls this for each name in {@code spark.sql.extensions}. */
    public RowsieveExtensions() {}

    /** Adds the plan rules to a session that is being built. */
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        Optional<String> mismatch = SparkRelease.mismatch();
        if (mismatch.isEmpty()) {
            PlanRules.install(extensions);
        } else if (!WARNED.getAndSet(true)) {
            LoggerFactory.getLogger(RowsieveExtensions.class)
                    .warn("Rowsieve is off and leaves every plan as Spark made it: {}", mismatch.get());
        }
        return BoxedUnit.UNIT;
    }
}
