package io.rowsieve.spark.skip;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.rowsieve.spark.Sessions;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopSkippingTest {
    private static final int ROWS = 8_000;

    private final Lake lake = Lake.plain();

    @TempDir
    Path folder;

    private void write(String format, String key) {
        lake.set("parquet.block.size", 1 << 20);
        lake.spark
                .range(0, ROWS, 1, 1)
                .selectExpr(key + " AS k", "id")
                .write()
                .mode("append")
                .format(format)
                .save(folder.toString());
        lake.spark.read().format(format).load(folder.toString()).createOrReplaceTempView("t");
    }

    /** The greatest keys lie in the middle of the file. */
    @ParameterizedTest
    @CsvSource({"parquet, 100", "orc, 1000"})
    void theMostPromisingPartIsReadFirstAndThenNoOther(String format, int unit) {
        write(format, "(id + 5000) % 8000");
        assertEquals(
                ROWS - unit,
                lake.assertSame("SELECT * FROM t ORDER BY k DESC LIMIT 10").rows());
        assertEquals(
                ROWS - unit,
                lake.assertSame("SELECT * FROM t ORDER BY k LIMIT 10").rows());
        assertEquals(
                ROWS - 2 * unit,
                lake.assertSame("SELECT * FROM t ORDER BY k LIMIT 10 OFFSET " + (unit - 5))
                        .rows());
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void rowsThatTieAreReadOnlyIfAnotherKeyDecides(String format) {
        write(format, "id DIV 4000");
        // ORC's stripes end after 2,048 rows here, so one group has both keys.
        assertEquals(
                format.equals("orc") ? 3952 : 4000,
                lake.assertSame("SELECT * FROM t ORDER BY k, id DESC LIMIT 3").rows());
        assertTrue(lake.assertSame("SELECT k FROM t ORDER BY k LIMIT 3").rows() >= 7000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void nullsNanAndTheZerosHaveSparksPlaces(String format) {
        write(
                format,
                "CASE WHEN id IN (10, 5555) THEN NULL WHEN id IN (3333, 7777) THEN DOUBLE('NaN')"
                        + " WHEN id < 1500 THEN 0D WHEN id < 3000 THEN -0.0D ELSE DOUBLE(id) END");
        for (String order : List.of("ASC NULLS FIRST", "ASC NULLS LAST", "DESC NULLS FIRST", "DESC NULLS LAST")) {
            for (int limit : List.of(1, 5)) {
                lake.assertSame("SELECT * FROM t ORDER BY k " + order + ", id DESC LIMIT " + limit);
            }
        }
    }

    @Test
    void floatsWithoutNanAreSkipped() {
        write("parquet", "FLOAT(id / 3)");
        assertEquals(
                ROWS - 100,
                lake.assertSame("SELECT * FROM t ORDER BY k DESC LIMIT 10").rows());
    }

    @Test
    void onlyRowsThatReachTheLimitCount() {
        write("parquet", "id");
        lake.keys("keys", "SELECT id * 500 AS k FROM range(12)");
        lake.assertSameAndSkips("SELECT * FROM t WHERE id % 200 = 7 ORDER BY k DESC LIMIT 5");
        lake.assertSameAndSkips("SELECT * FROM t JOIN keys USING (k) ORDER BY k DESC LIMIT 5");
        lake.assertSameAndSkips("SELECT k FROM t LEFT ANTI JOIN keys USING (k) ORDER BY k LIMIT 5");
        lake.assertSameAndSkips("SELECT * FROM (SELECT * FROM t UNION ALL SELECT id, k FROM t) ORDER BY k LIMIT 6");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT k, count(*) FROM t GROUP BY k ORDER BY k DESC LIMIT 5",
                "SELECT k, sum(id) OVER (ORDER BY id) FROM t ORDER BY k DESC LIMIT 5",
                "SELECT * FROM (SELECT k, monotonically_increasing_id() FROM t) ORDER BY k DESC LIMIT 5",
                "SELECT k FROM t WHERE rand(1) < 0.5 ORDER BY k DESC LIMIT 5",
                "SELECT k FROM t ORDER BY -k LIMIT 5",
                "SELECT t.k FROM range(3) r LEFT JOIN t ON t.k = r.id + 7998 ORDER BY t.k NULLS FIRST LIMIT 2"
            })
    void aScanWhoseRowsMatterOtherwiseHasNoBound(String sql) {
        write("parquet", "id");
        lake.assertSame(sql);
        Dataset<Row> query = lake.spark.sql(sql);
        query.collectAsList();
        assertFalse(query.queryExecution().executedPlan().toString().contains("top_n"));
    }

    @Test
    void collatedTextIsLeftAlone() {
        assumeFalse(Sessions.isSpark3(), "there are no collations");
        write("parquet", "concat(IF(id < 4000, 'B', 'a'), lpad(id, 4, '0'))");
        lake.assertSameAndSkips("SELECT * FROM t ORDER BY k LIMIT 5");
        lake.spark
                .read()
                .schema("k STRING COLLATE UTF8_LCASE, id BIGINT")
                .parquet(folder.toString())
                .createOrReplaceTempView("t");
        lake.assertSameAndReadsAll("SELECT * FROM t ORDER BY k LIMIT 5");
    }

    /** The right side of a product is computed again for each row of the left, by the same task. */
    @Test
    void aPartitionThatATaskReadsTwiceStartsAfresh() {
        write("parquet", "id");
        lake.set("spark.sql.adaptive.enabled", false);
        JavaRDD<Row> top =
                lake.spark.sql("SELECT k FROM t ORDER BY k DESC LIMIT 2").toJavaRDD();
        assertEquals(
                "[([7999],[7999]), ([7999],[7998]), ([7998],[7999]), ([7998],[7998])]",
                top.cartesian(top).collect().toString());
    }
}
