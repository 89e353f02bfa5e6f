package io.rowsieve.spark.skip;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.Table;
import io.rowsieve.spark.delta.DeltaSession;
import io.rowsieve.spark.skip.Lake.Skipped;
import io.rowsieve.spark.skip.Lake.Watched;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole files, by the statistics in Delta's log and in Iceberg's manifests. */
class TableFormatsTest {
    private Lake lake;
    private String table;

    private void create(String format, int files, String columns) {
        table = format.equals("delta") ? DeltaSession.nameOf(Table.temporaryDirectory()) : "ice.t";
        lake.spark.sql("CREATE TABLE %s USING %s AS SELECT id, %s FROM range(0, %d, 1, %d)"
                .formatted(table, format, columns, files * 500, files));
    }

    private long filesListed(String sql) {
        Dataset<Row> query = lake.spark.sql(sql);
        query.collectAsList();
        return Plans.skipping(query)
                .get(0)
                .children()
                .head()
                .longMetric("numFiles")
                .value();
    }

    /** The text is longer than either format's bounds, and the times are finer than Delta's. */
    @ParameterizedTest
    @ValueSource(strings = {"delta", "iceberg"})
    void aKeyAtTheEndOfAFileKeepsJustThatFile(String format) {
        lake = Lake.of(format);
        create(
                format,
                4,
                "lpad(id DIV 500 * 2, 3, '0') || repeat('\uD83D\uDE00', 40) || id AS text,"
                        + " timestamp_micros(id * 1000000000 + 999) AS time, CAST(id / 100 AS DECIMAL(12, 2)) AS price");
        lake.keys("keys", "SELECT * FROM " + table + " WHERE id IN (499, 1999)");
        for (String key : List.of("id", "text", "time", "price")) {
            String sql = "SELECT t.* FROM " + table + " t JOIN keys USING (" + key + ")";
            assertEquals(2, lake.assertSame(sql).files(), key);
            if (format.equals("delta")) {
                assertEquals(2, filesListed(sql));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta", "iceberg"})
    void aTopOpensOnlyTheFilesThatCanWinAndMindsDeletedRows(String format) {
        lake = Lake.of(format);
        lake.set("spark.sql.files.minPartitionNum", 1);
        create(format, 4, "IF(id = 700, NULL, id) AS k");
        String top = "SELECT * FROM " + table + " ORDER BY k DESC %s LIMIT 10";
        assertEquals(3, lake.assertSame(top.formatted("")).files());
        assertEquals(2, lake.assertSame(top.formatted("NULLS FIRST")).files());
        lake.assertSame("SELECT * FROM " + table + " WHERE id % 100 = 0 ORDER BY k DESC LIMIT 10");
        if (format.equals("iceberg")) {
            lake.spark.sql("ALTER TABLE ice.t SET TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')");
        }
        lake.spark.sql("DELETE FROM " + table + " WHERE id > 1503");
        assertTrue(lake.assertSame(top.formatted("")).files() > 0);
    }

    /** A larger table's checksum does not list its files, so its statistics take a job, once for each version. */
    @Test
    @EnabledIfSystemProperty(named = "thorough", matches = ".*", disabledReason = "it is slow: add -Dthorough")
    void deltasJobIsRunOnlyWhileItPays() {
        lake = Lake.of("delta");
        lake.set("spark.databricks.delta.allFilesInCrc.enabled", false);
        create("delta", 16, "id * 7919 % 8000 AS shuffled");
        lake.keys("keys", "SELECT 4000L AS id, 4000L AS shuffled");
        String sorted = "SELECT t.id FROM " + table + " t JOIN keys USING (id)";
        assertEquals(1, extraJobs(sorted));
        assertEquals(0, extraJobs(sorted));
        assertEquals(1, filesListed(sorted));

        List<Long> jobs = new ArrayList<>();
        for (int version = 1; version <= 4; version++) {
            lake.spark.sql("ALTER TABLE " + table + " SET TBLPROPERTIES (version = " + version + ")");
            jobs.add(extraJobs("SELECT t.id FROM " + table + " t JOIN keys USING (shuffled)"));
        }
        assertEquals(List.of(1L, 1L, 0L, 0L), jobs);
    }

    @Test
    void aSmallDeltaTableTakesNoJobAndSkipsByPartitionsToo() {
        lake = Lake.of("delta");
        lake.set("spark.sql.optimizer.dynamicPartitionPruning.enabled", false);
        table = DeltaSession.nameOf(Table.temporaryDirectory());
        lake.spark.sql(
                "CREATE TABLE " + table
                        + " USING delta PARTITIONED BY (part) AS SELECT id, nullif(id DIV 500, 0) AS part FROM range(0, 2000, 1, 1)");
        lake.keys("keys", "SELECT 1200L AS id, 2L AS part");
        for (String key : List.of("id", "part")) {
            String sql = "SELECT t.id FROM " + table + " t JOIN keys USING (" + key + ")";
            assertEquals(0, extraJobs(sql));
            assertTrue(lake.assertSame(sql).files() >= 2);
            assertEquals(1, filesListed(sql));
        }
    }

    private long extraJobs(String sql) {
        lake.set(Sessions.SKIPPING, false);
        lake.spark.sql(sql).collectAsList();
        Watched off = lake.watch(() -> lake.spark.sql(sql).collectAsList());
        lake.set(Sessions.SKIPPING, true);
        return lake.watch(() -> lake.spark.sql(sql).collectAsList()).jobs() - off.jobs();
    }

    @Test
    void icebergsScanIsLeftAsItWasForOtherQueriesAndForTheNextRun() {
        lake = Lake.of("iceberg");
        create("iceberg", 4, "0 AS zero");
        lake.keys("keys", "SELECT 10L AS id");
        String both =
                "WITH c AS (SELECT id FROM ice.t) SELECT id FROM c JOIN keys USING (id) UNION ALL SELECT id FROM c";
        assertEquals(new Skipped(3, 0, 1500), lake.assertSame(both));
        Dataset<Row> query = lake.spark.sql(both);
        assertEquals(2001, query.collectAsList().size());
        assertEquals(2001, query.collectAsList().size());
    }

    /** Iceberg reads an imported file's milliseconds as such, and records their bounds as microseconds. */
    @Test
    void theTimesOfImportedFilesAreNotBelieved() {
        lake = Lake.of("iceberg");
        lake.set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MILLIS");
        String files = Table.temporaryDirectory().resolve("files").toString();
        lake.spark
                .sql("SELECT id, timestamp_seconds(id) AS at FROM range(0, 2000, 1, 4)")
                .write()
                .parquet(files);
        lake.spark.sql("CREATE TABLE ice.db.t (id BIGINT, at TIMESTAMP) USING iceberg");
        lake.spark.sql("CALL ice.system.add_files('db.t', '`parquet`.`" + files + "`')");
        lake.keys("keys", "SELECT 1200L AS id, timestamp_seconds(1200) AS at");
        lake.assertSameAndReadsAll("SELECT t.id FROM ice.db.t t JOIN keys USING (at)");
        lake.assertSameAndSkips("SELECT t.at FROM ice.db.t t JOIN keys USING (id)");
    }

    @Test
    void filesWithoutStatisticsAreRead() {
        lake = Lake.of("iceberg");
        lake.spark.sql("CREATE TABLE ice.t USING iceberg TBLPROPERTIES ('write.metadata.metrics.default' = 'none')"
                + " AS SELECT * FROM range(0, 2000, 1, 4)");
        lake.keys("keys", "SELECT 10L AS id");
        lake.assertSameAndReadsAll("SELECT id FROM ice.t JOIN keys USING (id)");
        lake.assertSameAndReadsAll("SELECT id FROM ice.t ORDER BY id DESC LIMIT 3");
    }
}
