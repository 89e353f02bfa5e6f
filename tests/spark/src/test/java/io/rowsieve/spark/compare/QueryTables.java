package io.rowsieve.spark.compare;

import io.rowsieve.spark.Sessions;
import java.io.IOException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The Parquet tables that {@link CompareQueries} reads. They are written once, and kept in the build directory. */
public record QueryTables(String directory) {
    static final long ROWS = 20_000_000;
    /** The most that {@code df.stat.bloomFilter} sizes a filter for. */
    static final long BUILD_KEYS = 4_000_000;
    /** The load that Spark's runtime filter is sized for. It matches 5% of the rows. */
    private static final long JOIN_KEYS = 1_000_000;

    /** Writes the tables into the directory that the argument names. */
    public static void main(String[] args) throws IOException {
        try (SparkSession session = SparkSession.builder()
                .config(Sessions.settings())
                .master("local[1]")
                .config("spark.sql.parquet.compression.codec", "snappy")
                .getOrCreate()) {
            session.range(ROWS)
                    .selectExpr(
                            "pmod(xxhash64(id), " + ROWS + ") AS k", "pmod(xxhash64(id, 1), " + BUILD_KEYS + ") AS v")
                    .write()
                    .parquet(args[0] + "/facts");
            session.range(2 * JOIN_KEYS)
                    .selectExpr("id * 10 AS k", "id % 2 AS kind")
                    .write()
                    .parquet(args[0] + "/dimension");
        }
    }

    /** A join key {@code k}, and {@code v} with about {@link #BUILD_KEYS} values, both in random order. */
    Dataset<Row> facts(SparkSession session) {
        return session.read().schema("k BIGINT, v BIGINT").parquet(directory + "/facts");
    }

    /** The keys to join with, behind the predicate without which Spark would add no filter. */
    Dataset<Row> dimension(SparkSession session) {
        return session.read()
                .schema("k BIGINT, kind BIGINT")
                .parquet(directory + "/dimension")
                .where("kind = 0");
    }
}
