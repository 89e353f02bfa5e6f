package io.rowsieve.spark.compare;

import io.delta.sql.DeltaSparkSessionExtension;
import io.rowsieve.spark.Plans;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The task CPU of whole queries over Delta tables with deletion vectors. Delta's jobs on its log count too. */
final class DeltaDeletes extends Workload {
    private static final long ROWS = 10_000_000;
    private static final List<Integer> DELETED_PER_MILLE = List.of(5, 61, 300);

    DeltaDeletes() {
        super("delta-tables");
    }

    @Override
    SparkSession.Builder builder() {
        return super.builder()
                .withExtensions(new DeltaSparkSessionExtension())
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                // Delta's own number of shuffle partitions, for the jobs in which it plans from its log.
                .config("spark.databricks.delta.snapshotPartitions", 2);
    }

    @Override
    void write(SparkSession session, Path folder) {
        for (int deleted : DELETED_PER_MILLE) {
            String table = table(folder, deleted);
            session.sql("CREATE TABLE " + table + " USING delta TBLPROPERTIES (delta.enableDeletionVectors = true)"
                    + " AS SELECT id, pmod(xxhash64(id), 1000000) AS x, INT(pmod(xxhash64(id, 1), 100)) AS g"
                    + " FROM range(0, " + ROWS + ", 1, 4)");
            session.sql("DELETE FROM " + table + " WHERE pmod(xxhash64(id, 2), 1000) < " + deleted);
        }
    }

    @Override
    void time(SparkSession session, boolean quick) throws Exception {
        Turns turns = new Turns(session, quick ? 3 : 5, quick ? 4 : 12, ROWS);
        TaskCpu cpu = TaskCpu.of(session);
        for (int deleted : DELETED_PER_MILLE) {
            String params = "deleted=" + deleted / 10.0 + "%,query=";
            String sum = "SELECT sum(x) FROM " + table(tables, deleted);
            String group = "SELECT g, sum(x) FROM " + table(tables, deleted) + " WHERE x < 500000 GROUP BY g";
            turns.take(params + "sum", "", ours -> cpu.time(() -> session.sql(sum), ran -> checkPlan(ran, ours)));
            turns.take(params + "group", "", ours -> cpu.time(() -> session.sql(group), ran -> checkPlan(ran, ours)));
        }
    }

    private static void checkPlan(Dataset<Row> query, boolean ours) {
        if (Plans.rowWiseDeletes(query).isEmpty() != ours || Plans.probes(query).isEmpty() == ours) {
            throw new IllegalStateException("this is not the expected plan: " + query.queryExecution());
        }
    }

    private static String table(Path folder, int deleted) {
        return "delta.`" + folder.resolve("deleted-" + deleted) + "`";
    }
}
