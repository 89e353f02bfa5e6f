package io.rowsieve.spark.compare;

import io.rowsieve.spark.Sessions;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/**
 * The tables and queries of a Spark case of {@code jmh/compare}. It also runs on the jars of earlier commits, so neither
 * it nor the helpers that it calls may name an internal class of Rowsieve.
 */
abstract class Workload {
    /** The folder of the tables, which are written once and kept in the build directory. */
    final Path tables;

    Workload(String folder) {
        tables = Path.of("tests", "spark", "target", folder).toAbsolutePath();
    }

    int cores() {
        return 1;
    }

    /** Rowsieve's extension is added after any that this has. */
    SparkSession.Builder builder() {
        return SparkSession.builder().config(Sessions.onLoopback());
    }

    abstract void write(SparkSession session, Path folder);

    /** Has the two sides take {@link Turns} at each query. Throws if a plan is not the one that is meant. */
    abstract void time(SparkSession session, boolean quick) throws Exception;

    /** Writes a Parquet table whose columns are expressions of the row's number, {@code id}. */
    static void writeRange(SparkSession session, Path table, long rows, String... columns) {
        session.range(rows).selectExpr(columns).write().parquet(table.toString());
    }
}
