package io.rowsieve.spark.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delta.sql.DeltaSparkSessionExtension;
import io.rowsieve.spark.Plans;
import io.rowsieve.spark.RowsieveExtensions;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.compare.Comparison.Run;
import io.rowsieve.spark.delta.DeltaSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.Utils;

/** The task CPU of whole queries over Delta tables with deletion vectors, at Spark's default settings. */
public final class CompareDelta {
    private static final long ROWS = 10_000_000;
    private static final List<Integer> DELETED_PER_MILLE = List.of(5, 61, 300);

    /** The jars of an earlier commit may lack it. */
    private static final String DELTA_SUPPORT = "io.rowsieve.spark.internal.delta.DeltaScans";

    private final SparkSession session;
    private final Path tables;
    private final TaskCpu taskCpu;

    private CompareDelta(SparkSession session, Path tables) {
        this.session = session;
        this.tables = tables;
        taskCpu = TaskCpu.of(session);
    }

    /** Takes {@code write}, {@code quick} or {@code full}, the name of the case, and the tables' directory. */
    public static void main(String[] args) throws IOException {
        Comparison.requireTheJdksUsualBackend();
        try (SparkSession session = SparkSession.builder()
                .config(Sessions.onLoopback())
                .master("local[1]")
                .withExtensions(new DeltaSparkSessionExtension())
                .withExtensions(new RowsieveExtensions())
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                // Delta's own number of shuffle partitions, for the jobs in which it plans from its log.
                .config("spark.databricks.delta.snapshotPartitions", 2)
                .getOrCreate()) {
            CompareDelta driver = new CompareDelta(session, Path.of(args[2]));
            if (args[0].equals("write")) {
                DELETED_PER_MILLE.forEach(driver::write);
            } else {
                driver.compare(
                        args[1], args[0].equals("quick") ? new Comparison(3, 4, ROWS) : new Comparison(5, 12, ROWS));
            }
        }
    }

    private String table(int deleted) {
        return DeltaSession.nameOf(tables.resolve("deleted-" + deleted));
    }

    private void write(int deleted) {
        session.sql("CREATE TABLE " + table(deleted) + " USING delta TBLPROPERTIES (delta.enableDeletionVectors = true)"
                + " AS SELECT id, pmod(xxhash64(id), 1000000) AS x, INT(pmod(xxhash64(id, 1), 100)) AS g"
                + " FROM range(0, " + ROWS + ", 1, 4)");
        session.sql("DELETE FROM " + table(deleted) + " WHERE pmod(xxhash64(id, 2), 1000) < " + deleted);
    }

    private void compare(String name, Comparison comparison) {
        for (int deleted : DELETED_PER_MILLE) {
            String from = " FROM " + table(deleted);
            String params = "deleted=" + deleted / 10.0 + "%,query=";
            compare(comparison, name, params + "sum", "SELECT sum(x)" + from);
            compare(comparison, name, params + "group", "SELECT g, sum(x)" + from + " WHERE x < 500000 GROUP BY g");
        }
    }

    private void compare(Comparison comparison, String name, String params, String sql) {
        System.out.println(comparison.measure(name, params, () -> run(sql, true), () -> run(sql, false)));
    }

    /** Delta's jobs on its log count too. */
    private Run run(String sql, boolean ours) {
        session.conf().set("spark.sql.rowsieve.enabled", ours);
        long before = taskCpu.nanosSoFar();
        Dataset<Row> query = session.sql(sql);
        List<String> rows =
                query.collectAsList().stream().map(Row::toString).sorted().toList();
        long nanos = taskCpu.nanosSoFar() - before;
        boolean inBatches = ours && Utils.classIsLoadable(DELTA_SUPPORT);
        if (Plans.rowWiseDeletes(query).isEmpty() != inBatches
                || Plans.probes(query).isEmpty() == inBatches) {
            throw new IllegalStateException("this is not the expected plan: " + query.queryExecution());
        }
        return new Run(nanos, UTF_8.encode(rows.toString()));
    }
}
