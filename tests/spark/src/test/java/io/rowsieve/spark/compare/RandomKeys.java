package io.rowsieve.spark.compare;

import io.rowsieve.spark.Sessions;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The tables of the workloads that time Spark's own Bloom filters, with our join filters off. */
abstract class RandomKeys extends Workload {
    static final long ROWS = 20_000_000;
    /** The most that {@code df.stat.bloomFilter} sizes a filter for. */
    static final long BUILD_KEYS = 4_000_000;
    /** The load that Spark's runtime filter is sized for. It matches 5% of the rows. */
    private static final long JOIN_KEYS = 1_000_000;

    RandomKeys() {
        super("query-tables");
    }

    @Override
    SparkSession.Builder builder() {
        return SparkSession.builder()
                .config(Sessions.settings())
                .config("spark.sql.parquet.compression.codec", "snappy")
                // One task reads the whole file, as it would read one split of a large table.
                .config("spark.sql.files.maxPartitionBytes", "1g");
    }

    @Override
    void write(SparkSession session, Path folder) {
        String k = "pmod(xxhash64(id), " + ROWS + ") AS k";
        writeRange(session, folder.resolve("facts"), ROWS, k, "pmod(xxhash64(id, 1), " + BUILD_KEYS + ") AS v");
        writeRange(session, folder.resolve("dimension"), 2 * JOIN_KEYS, "id * 10 AS k", "id % 2 AS kind");
    }

    static Turns turns(SparkSession session, boolean quick) {
        return new Turns(session, quick ? 1 : 3, quick ? 3 : 12, ROWS);
    }

    /** A join key {@code k}, and {@code v} with about {@link #BUILD_KEYS} values, both in random order. */
    Dataset<Row> facts(SparkSession session) {
        return session.read().schema("k BIGINT, v BIGINT").parquet(tables + "/facts");
    }

    /** The keys to join with, behind the predicate without which Spark would add no filter. */
    Dataset<Row> dimension(SparkSession session) {
        return session.read()
                .schema("k BIGINT, kind BIGINT")
                .parquet(tables + "/dimension")
                .where("kind = 0");
    }
}
