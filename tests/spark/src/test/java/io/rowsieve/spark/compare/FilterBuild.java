package io.rowsieve.spark.compare;

import static org.apache.spark.sql.functions.col;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomSpec;
import io.rowsieve.spark.DataFrames;
import io.rowsieve.spark.compare.Turns.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The time, by the clock, of the call that builds a Bloom filter from a column. */
final class FilterBuild extends RandomKeys {
    private static final double FPP = 0.03;

    @Override
    void time(SparkSession session, boolean quick) throws Exception {
        Dataset<Row> facts = facts(session);
        turns(session, quick)
                .take(
                        "rows=" + ROWS + ",items=" + BUILD_KEYS,
                        "",
                        ours -> ours ? buildOurs(facts) : buildSparks(facts));
    }

    private static Run buildOurs(Dataset<Row> facts) {
        long start = System.nanoTime();
        BloomSpec spec = BloomFilter.spark(BUILD_KEYS, FPP).exactSize();
        BloomFilter filter = DataFrames.buildFilter(facts, col("v"), spec);
        return new Run(System.nanoTime() - start, filter.toByteArray());
    }

    private static Run buildSparks(Dataset<Row> facts) throws IOException {
        long start = System.nanoTime();
        var filter = facts.stat().bloomFilter("v", BUILD_KEYS, FPP);
        long nanos = System.nanoTime() - start;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        filter.writeTo(bytes);
        return new Run(nanos, bytes.toByteArray());
    }
}
