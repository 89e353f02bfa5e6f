package io.rowsieve.spark.delta;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.delta.sql.DeltaSparkSessionExtension;
import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.invariants.Invariants;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.Option;

/** A session with Delta and the extension, which runs a query with and without us. */
public final class DeltaSession {
    static final String ENABLED = "spark.sql.rowsieve.enabled";
    static final String OUR_FORMAT = "Rowsieve deletion vectors";

    public final SparkSession spark;

    public DeltaSession(SparkSession spark) {
        this.spark = spark;
        set("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
        set("spark.databricks.delta.snapshotPartitions", 1);
        set("spark.databricks.delta.properties.defaults.enableDeletionVectors", true);
    }

    /** Files get several row groups, each of several pages, whose ends are not those of the batches. */
    public static DeltaSession withSmallPages() {
        DeltaSession session = new DeltaSession(Sessions.extendedAfter(new DeltaSparkSessionExtension()));
        session.set(Sessions.JOIN_FILTERS, true);
        session.set("parquet.block.size", 24_000);
        session.set("parquet.page.row.count.limit", 100);
        return session;
    }

    public static String nameOf(Path table) {
        return "delta.`" + table + "`";
    }

    public void set(String setting, Object value) {
        spark.conf().set(setting, value.toString());
    }

    /** Checks that a query gives Delta's rows, and that none of its deleted rows became a row. Returns our run. */
    Dataset<Row> assertSameInBatches(String sql) {
        Dataset<Row> ours = assertSame(() -> spark.sql(sql));
        assertTrue(plan(ours).contains(OUR_FORMAT), plan(ours));
        assertEquals(List.of(), Plans.rowWiseDeletes(ours), plan(ours));
        assertTrue(Plans.metric(Plans.probes(ours), "numDeletedRows") > 0, plan(ours));
        return ours;
    }

    /** Checks that a query gives the same rows, and at least one, with the extension off. Returns our run. */
    Dataset<Row> assertSame(Supplier<Dataset<Row>> query) {
        set(ENABLED, false);
        Dataset<Row> stock = query.get();
        List<String> expected = sorted(stock);
        assertFalse(expected.isEmpty());
        assertFalse(plan(stock).contains("Rowsieve"), plan(stock));
        set(ENABLED, true);
        Dataset<Row> ours = query.get();
        assertEquals(expected, sorted(ours), plan(ours));
        Invariants.assertHold(ours);
        return ours;
    }

    /** Returns how many deleted rows we dropped meanwhile. Commands and the change feed do not show their plans. */
    long droppedDuring(Runnable work) {
        AtomicLong dropped = new AtomicLong();
        SparkListener listener = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd task) {
                task.taskInfo()
                        .accumulables()
                        .foreach(metric -> metric.name()
                                        .equals(Option.apply("number of rows dropped by deletion vectors"))
                                ? dropped.addAndGet((Long) metric.update().get())
                                : 0);
            }
        };
        awaitListeners();
        spark.sparkContext().addSparkListener(listener);
        work.run();
        awaitListeners();
        spark.sparkContext().removeSparkListener(listener);
        return dropped.get();
    }

    private void awaitListeners() {
        try {
            spark.sparkContext().listenerBus().waitUntilEmpty(60_000);
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }

    static String plan(Dataset<?> query) {
        return query.queryExecution().executedPlan().toString();
    }

    static List<String> sorted(Dataset<Row> query) {
        return query.collectAsList().stream().map(Row::toString).sorted().toList();
    }
}
