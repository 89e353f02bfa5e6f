package io.rowsieve.spark.skip;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Sessions;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What skipping asks of a store, for a task of sixteen files. */
class RequestsTest {
    private static final int FILES = 16;
    private static final String JOIN = "SELECT sum(v) FROM t JOIN keys USING (k)";

    private record Asked(long requests, long bytes) {}

    private final Lake lake = Lake.plain();

    @TempDir
    Path folder;

    private void write(String format, String key) {
        lake.set("fs." + CountingFiles.SCHEME + ".impl", CountingFiles.class.getName());
        lake.set("spark.sql.files.minPartitionNum", 1);
        lake.set("parquet.block.size", 1 << 20);
        lake.set("parquet.page.row.count.limit", 1000);
        lake.set("orc.stripe.row.count", 100_000);
        Dataset<Row> rows = lake.spark
                .range(0, FILES * 20_000, 1, FILES)
                .selectExpr(key + " AS k", "hash(id) AS v", "xxhash64(id) AS w");
        rows.write().mode("append").format(format).save(folder.toString());
        lake.spark
                .read()
                .format(format)
                .schema(rows.schema())
                .load(CountingFiles.SCHEME + "://" + folder)
                .createOrReplaceTempView("t");
        lake.keys("keys", "SELECT id AS k FROM range(170000, 170500)");
    }

    private Asked asked(String sql, boolean skipping) {
        lake.set(Sessions.SKIPPING, skipping);
        CountingFiles.REQUESTS.set(0);
        CountingFiles.BYTES.set(0);
        long open = CountingFiles.OPEN.get();
        lake.spark.sql(sql).collectAsList();
        assertEquals(open, CountingFiles.OPEN.get());
        return new Asked(CountingFiles.REQUESTS.get(), CountingFiles.BYTES.get());
    }

    @Test
    void aJoinOfShuffledParquetAsksForNothingMore() {
        write("parquet", "id * 7919 % 320000");
        assertEquals(asked(JOIN, false), asked(JOIN, true));
        lake.assertSameAndReadsAll(JOIN);
    }

    /** Only a look shows these to be in vain. The first, the second and the sixth file get one. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        orc     | id * 7919 % 320000 | 3  | SELECT sum(v) FROM t JOIN keys USING (k)
        parquet | id % 2             | 12 | SELECT * FROM t ORDER BY k, v LIMIT 5
        """)
    void otherLooksAreRationed(String format, String key, int requestsOfALook, String sql) {
        write(format, key);
        long extra = asked(sql, true).requests - asked(sql, false).requests;
        assertTrue(extra > 0 && extra <= 3L * requestsOfALook, "extra requests: " + extra);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void aSortedTableTakesFewerRequestsAndBytes(String format) {
        write(format, "id");
        for (String sql : List.of(
                "SELECT sum(v), max(w) FROM t JOIN keys USING (k)", "SELECT * FROM t ORDER BY k DESC LIMIT 5")) {
            Asked off = asked(sql, false);
            Asked on = asked(sql, true);
            assertTrue(on.bytes < off.bytes / 2, on + " against " + off);
            assertTrue(on.requests < off.requests, on + " against " + off);
        }
    }
}
