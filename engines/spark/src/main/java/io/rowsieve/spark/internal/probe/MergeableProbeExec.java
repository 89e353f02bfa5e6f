package io.rowsieve.spark.internal.probe;

import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.skip.Skipping;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Option;

/**
 * The node on Spark 4.2 and later, which may merge a partition's sorted splits. Spark drops the sort before our rule
 * runs, and then merges only if every node below has this marker: without it, 4.2.0 joins unsorted rows and loses some.
 *
 * <p>The marker promises that one task may read several partitions in turns. That holds because each partition has a
 * {@code BatchProbe} of its own. It is a separate class because earlier Sparks lack the marker.
 */
public final class MergeableProbeExec extends RowsieveProbeExec implements Release.SafeForMerging {
    /** Spark copies the node through this constructor. */
    public MergeableProbeExec(Expression condition, Option<Skipping> skipping, SparkPlan child) {
        super(condition, skipping, child);
    }

    /** Its return type keeps the verifier from loading this class along with the caller. */
    static RowsieveProbeExec create(Expression condition, Option<Skipping> skipping, SparkPlan child) {
        return new MergeableProbeExec(condition, skipping, child);
    }
}
