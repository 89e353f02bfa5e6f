package io.rowsieve.spark.skip;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.skip.Lake.Skipped;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinSkippingTest {
    private static final int ROWS = 8_000;
    private static final String JOIN = "SELECT t.* FROM t JOIN keys USING (k)";

    private final Lake lake = Lake.plain();

    @TempDir
    Path folder;

    /** Writes four files whose {@code k} is an expression of the row's number, and views them as {@code t}. */
    private void write(String format, String key) {
        lake.spark
                .range(0, ROWS, 1, 4)
                .selectExpr(key + " AS k", "id")
                .write()
                .mode("append")
                .format(format)
                .save(folder.toString());
        lake.spark.read().format(format).load(folder.toString()).createOrReplaceTempView("t");
    }

    private void readAs(String format, String schema) {
        lake.spark.read().format(format).schema(schema).load(folder.toString()).createOrReplaceTempView("t");
    }

    private void keys(String key, String ids) {
        lake.keys(
                "keys",
                "SELECT " + key + " AS k FROM (SELECT explode(CAST(array(" + ids + ") AS ARRAY<BIGINT>)) AS id)");
    }

    /** parquet-java would keep all that lies between the least key and the greatest. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        parquet | id               | 100
        parquet | lpad(id, 9, 'x') | 100
        orc     | id               | 1000
        orc     | lpad(id, 9, '0') | 1000
        """)
    void scatteredKeysLeaveOnePageOrGroupEach(String format, String key, int unit) {
        lake.set("parquet.block.size", 1 << 20);
        write(format, key);
        keys(key, "1150, 4150, 7950");
        Skipped skipped = lake.assertSame(JOIN);
        assertEquals(ROWS - 3 * unit, skipped.rows());
        assertEquals(1, skipped.files());
        assertEquals(format.equals("orc") ? 5 : 1, skipped.groups());
    }

    @Test
    void aPlanShowsWhatWasSkippedAndOneSettingTurnsItOff() {
        write("parquet", "id");
        keys("id", "150");
        Dataset<Row> on = lake.spark.sql(JOIN);
        on.collectAsList();
        String plan = on.queryExecution().executedPlan().toString();
        assertTrue(plan.matches("(?s).*\\[skipped: 3 files, \\d+ row groups, 7900 rows].*"), plan);
        assertEquals(Lake.PAGE_ROWS, Plans.metric(Plans.probes(on), "numInputRows"));

        lake.set(Sessions.SKIPPING, false);
        for (String sql : List.of(JOIN, "SELECT * FROM t ORDER BY k LIMIT 1")) {
            Dataset<Row> off = lake.spark.sql(sql);
            assertEquals(1, off.collectAsList().size());
            assertEquals(List.of(), Plans.skipping(off));
            assertEquals(sql.equals(JOIN) ? ROWS : 0, Plans.metric(Plans.probes(off), "numInputRows"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void theQuerysOwnPredicateStillSkips(String format) {
        write(format, "id");
        keys("id", "150, 1150, 4150");
        String sql = JOIN + " WHERE id BETWEEN 1000 AND 1999";
        lake.assertSame(sql);
        Dataset<Row> query = lake.spark.sql(sql);
        query.collectAsList();
        assertEquals(format.equals("orc") ? 1000 : 100, Plans.metric(Plans.probes(query), "numInputRows"));
    }

    @Test
    void aStoredBloomFilterSkipsGroupsOfAShuffledFile() {
        lake.set("parquet.bloom.filter.enabled#k", true);
        lake.set("parquet.bloom.filter.expected.ndv#k", 2000);
        lake.set("parquet.block.size", 1 << 20);
        write("parquet", "id * 7919 % 8000 * 2");
        keys("id", "8001");
        assertEquals(ROWS, lake.assertSame(JOIN).rows());
    }

    @Test
    void theIndexesOfAnUncheckedWriterAreNotBelieved() throws IOException {
        write("parquet", "id");
        keys("id", "150");
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                if (file.toString().endsWith(".parquet")) {
                    String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
                    Files.writeString(file, bytes.replace("parquet-mr", "parquet-xx"), StandardCharsets.ISO_8859_1);
                } else {
                    Files.delete(file);
                }
            }
        }
        readAs("parquet", "k BIGINT, id BIGINT");
        lake.assertSameAndReadsAll(JOIN);
    }

    @Test
    void aValueThatTheReaderCutsOrReadsInAnotherUnitIsNotJudged() {
        write("parquet", "INT(id)");
        readAs("parquet", "k TINYINT, id BIGINT");
        keys("TINYINT(id)", "5");
        lake.assertSameAndReadsAll(JOIN);
        readAs("parquet", "k DATE, id BIGINT");
        keys("date_from_unix_date(INT(id))", "5");
        lake.assertSameAndReadsAll(JOIN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void aColumnThatAFileLacksHasItsDefault(String format) {
        lake.spark.sql("CREATE TABLE with_default (id BIGINT) USING " + format + " LOCATION '" + folder + "'");
        try {
            lake.spark.sql("INSERT INTO with_default SELECT * FROM range(0, 1000, 1, 1)");
            lake.spark.sql("ALTER TABLE with_default ADD COLUMN K BIGINT DEFAULT 150");
            lake.spark.sql("INSERT INTO with_default SELECT id, id FROM range(0, 4000, 1, 2)");
            keys("id", "150");
            String sql = "SELECT id FROM with_default JOIN keys USING (k)";
            lake.assertSameAndSkips(sql);
            assertEquals(1001, lake.spark.sql(sql).count());
        } finally {
            lake.spark.sql("DROP TABLE with_default");
        }
    }

    /** The first file is skipped whole. In the second the names are the same, and their ids are not. */
    @Test
    void columnsGoByFieldIdsWhereSparksDo() {
        lake.set("spark.sql.parquet.fieldId.read.enabled", true);
        lake.set("spark.sql.files.minPartitionNum", 1);
        for (int file = 0; file < 2; file++) {
            lake.spark
                    .range(0, 4000 - 2000 * file, 1, 1)
                    .select(
                            functions.expr("id + 100000").as("k", fieldId(1 + file)),
                            functions.col("id").as("id", fieldId(2 - file)))
                    .write()
                    .mode("append")
                    .parquet(folder.toString());
        }
        StructType schema = new StructType()
                .add("k", DataTypes.LongType, true, fieldId(1))
                .add("id", DataTypes.LongType, true, fieldId(2));
        // Spark's own filters go by name.
        lake.set("spark.sql.parquet.filterPushdown", false);
        lake.spark.read().schema(schema).parquet(folder.toString()).createOrReplaceTempView("t");
        keys("id", "150");
        assertEquals(5_900, lake.assertSame(JOIN).rows());
        assertEquals(1, lake.spark.sql(JOIN).count());
    }

    private static Metadata fieldId(int id) {
        return new MetadataBuilder().putLong("parquet.field.id", id).build();
    }

    /** The files do not say that Spark wrote them, so the session's mode moves their old dates. */
    @Test
    void oldDatesThatTheReaderMovesAreKept() throws IOException {
        String day = "DATE'1000-01-01' + INT(IF(id < 2000, id, id + 360000))";
        write("parquet", day);
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
                Files.delete(file);
                if (file.toString().endsWith(".parquet")) {
                    Files.writeString(
                            file, bytes.replace("spark.version", "other.version"), StandardCharsets.ISO_8859_1);
                }
            }
        }
        lake.set("spark.sql.parquet.datetimeRebaseModeInRead", "LEGACY");
        readAs("parquet", "k DATE, id BIGINT");
        // The first row of a page, which is moved to before that page's minimum.
        lake.keys("keys", "SELECT k FROM t WHERE id = 300");
        lake.assertSameAndSkips(JOIN);
        assertEquals(1, lake.spark.sql(JOIN).count());
    }

    @Test
    void soAreThoseOfOrc() {
        write("orc", "DATE'1000-01-01' + INT(IF(id < 2000, id, id + 360000))");
        lake.keys("keys", "SELECT k FROM t WHERE id = 2500");
        assertEquals(ROWS - 3000, lake.assertSame(JOIN).rows());
    }

    @Test
    void nothingIsSkippedWhereCorruptFilesAreIgnored() {
        write("parquet", "id");
        keys("id", "150");
        lake.set("spark.sql.files.ignoreCorruptFiles", true);
        readAs("parquet", "k BIGINT, id BIGINT");
        lake.assertSameAndReadsAll(JOIN);
    }

    /** A false positive would reach the aggregate from some pages, and not from others. */
    @ParameterizedTest
    @CsvSource({"8KB, false", "1MB, true"})
    void onlyAnExactFilterSkipsBelowAnAggregate(String filterSize, boolean skips) {
        write("parquet", "id * 1000003");
        lake.keys("keys", "SELECT id * 1000003 AS k FROM range(300)");
        lake.set("spark.sql.rowsieve.join.maxFilterSize", filterSize);
        String sql = "SELECT /*+ broadcast(keys) */ * FROM (SELECT k, sum(id) FROM t GROUP BY k) JOIN keys USING (k)";
        assertEquals(skips, lake.assertSame(sql).rows() > 0);
        Dataset<Row> query = lake.spark.sql(sql);
        query.collectAsList();
        assertEquals(!skips, Plans.metric(Plans.joinProbes(query), "filter1BloomTasks") > 0);
        lake.assertSameAndSkips(JOIN);
    }

    /** One column's pages end after 100 rows, and the other's after fewer. */
    @Test
    void noDeltaEncodedPageIsCut() {
        lake.set("parquet.writer.version", "PARQUET_2_0");
        lake.set("parquet.enable.dictionary", false);
        lake.set("parquet.block.size", 1 << 20);
        lake.set("parquet.page.size", 400);
        lake.set("parquet.page.row.count.limit", 300);
        lake.spark
                .range(0, ROWS, 1, 4)
                .selectExpr("lpad(id, 60, '0') || md5(STRING(id)) AS k", "hash(id) % 50 AS small", "id")
                .write()
                .mode("append")
                .parquet(folder.toString());
        readAs("parquet", "k STRING, small INT, id BIGINT");
        lake.keys("keys", "SELECT k FROM t WHERE id % 2000 IN (77, 141, 215, 931)");
        lake.assertSame(JOIN);
        lake.keys("keys", "SELECT k FROM t WHERE id IN (77, 141, 215, 931)");
        lake.assertSameAndSkips(JOIN);
    }

    @Test
    void twoJoinsOfOneTableSkipEachByItsOwnKeys() {
        write("parquet", "id");
        lake.keys("keys", "SELECT * FROM VALUES (150L, 1), (7000L, 2) AS v(k, side)");
        lake.set("spark.sql.adaptive.enabled", false);
        String side = "SELECT id, count(*) FROM t JOIN keys USING (k) WHERE side = %d GROUP BY id";
        assertEquals(
                2 * (ROWS - 100),
                lake.assertSame(side.formatted(1) + " UNION ALL " + side.formatted(2))
                        .rows());
    }
}
