package io.rowsieve.spark.skip;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.delta.sql.DeltaSparkSessionExtension;
import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.Table;
import io.rowsieve.spark.delta.DeltaSession;
import io.rowsieve.spark.invariants.Invariants;
import io.rowsieve.spark.invariants.Nodes;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.spark.SparkCatalog;
import org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;

/** A session at the extension's defaults, whose files have many row groups and pages. It runs queries with and without us. */
final class Lake {
    static final String ENABLED = "spark.sql.rowsieve.enabled";
    static final int PAGE_ROWS = 100;

    record Skipped(long files, long groups, long rows) {
        static final Skipped NOTHING = new Skipped(0, 0, 0);

        static Skipped by(Collection<SparkPlan> nodes) {
            List<SparkPlan> probes = nodes.stream()
                    .filter(node -> node.metrics().contains("numSkippedRows"))
                    .toList();
            return new Skipped(
                    Plans.metric(probes, "numSkippedFiles"),
                    Plans.metric(probes, "numSkippedRowGroups"),
                    Plans.metric(probes, "numSkippedRows"));
        }
    }

    /** What some work came to, in all the queries that it ran. */
    record Watched(Skipped skipped, long jobs, long rowsRead) {}

    final SparkSession spark;
    private SparkPlan lastPlan;

    private Lake(SparkSession spark) {
        this.spark = spark;
        set(Sessions.JOIN_FILTERS, true);
        set("spark.sql.autoBroadcastJoinThreshold", "10MB");
        set("spark.sql.optimizer.runtime.bloomFilter.enabled", false);
        set("parquet.block.size", 16_000);
        set("parquet.page.row.count.limit", PAGE_ROWS);
        set("parquet.page.size.row.check.min", 10);
        set("orc.row.index.stride", 1000);
        set("orc.stripe.row.count", 2000);
        set("orc.rows.between.memory.checks", 1000);
        set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
        set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
    }

    static Lake plain() {
        return new Lake(Sessions.extended());
    }

    /** Takes what follows {@code USING}. Iceberg's tables lie in the catalog {@code ice}. */
    static Lake of(String format) {
        if (format.equals("delta")) {
            return new Lake(new DeltaSession(Sessions.extendedAfter(new DeltaSparkSessionExtension())).spark);
        } else if (!format.equals("iceberg")) {
            return plain();
        }
        Lake lake = new Lake(Sessions.extendedAfter(new IcebergSparkSessionExtensions()));
        lake.set("spark.sql.catalog.ice", SparkCatalog.class.getName());
        lake.set("spark.sql.catalog.ice.type", "hadoop");
        lake.set("spark.sql.catalog.ice.warehouse", Table.temporaryDirectory());
        return lake;
    }

    void set(String setting, Object value) {
        spark.conf().set(setting, value.toString());
    }

    /** Makes a view of a query's rows, written to one small Parquet file. */
    void keys(String view, String sql) {
        Dataset<Row> rows = spark.sql(sql).repartition(1);
        String path = Table.temporaryDirectory().resolve(view).toString();
        rows.write().parquet(path);
        spark.read().schema(rows.schema()).parquet(path).createOrReplaceTempView(view);
    }

    /** Checks that a query gives the same rows with the extension as without, and in the same order if it has a limit. */
    Skipped assertSame(String sql) {
        set(ENABLED, false);
        List<String> expected = rowsOf(spark.sql(sql), sql);
        set(ENABLED, true);
        Dataset<Row> ours = spark.sql(sql);
        assertEquals(
                expected,
                rowsOf(ours, sql),
                () -> sql + "\n" + ours.queryExecution().executedPlan());
        lastPlan = ours.queryExecution().executedPlan();
        Invariants.assertHold(ours);
        return Skipped.by(Plans.nodes(ours));
    }

    Skipped assertSameAndSkips(String sql) {
        Skipped skipped = assertSame(sql);
        assertTrue(skipped.rows > 0, () -> "nothing was skipped in " + sql + "\n" + lastPlan);
        return skipped;
    }

    void assertSameAndReadsAll(String sql) {
        assertEquals(Skipped.NOTHING, assertSame(sql), sql);
    }

    private static List<String> rowsOf(Dataset<Row> query, String sql) {
        Stream<String> rows = query.collectAsList().stream()
                .map(row -> Arrays.deepToString(
                        IntStream.range(0, row.size()).mapToObj(row::get).toArray()));
        return (sql.contains("LIMIT") ? rows : rows.sorted()).toList();
    }

    Watched watch(Runnable work) {
        Set<SparkPlan> nodes = Collections.newSetFromMap(new IdentityHashMap<>());
        AtomicLong jobs = new AtomicLong();
        AtomicLong rowsRead = new AtomicLong();
        SparkListener listener = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd task) {
                if (task.taskMetrics() != null) {
                    rowsRead.addAndGet(task.taskMetrics().inputMetrics().recordsRead());
                }
            }

            @Override
            public void onJobStart(SparkListenerJobStart job) {
                jobs.incrementAndGet();
            }

            @Override
            public void onOtherEvent(SparkListenerEvent event) {
                if (event instanceof SparkListenerSQLExecutionEnd end && end.qe() != null) {
                    nodes.addAll(Nodes.all(end.qe().executedPlan(), /* everything= */ false));
                }
            }
        };
        awaitListeners();
        spark.sparkContext().addSparkListener(listener);
        try {
            work.run();
        } finally {
            awaitListeners();
            spark.sparkContext().removeSparkListener(listener);
        }
        return new Watched(Skipped.by(nodes), jobs.get(), rowsRead.get());
    }

    private void awaitListeners() {
        try {
            spark.sparkContext().listenerBus().waitUntilEmpty(60_000);
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }
}
