package io.rowsieve.spark.internal.filter;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.spark.internal.catalyst.Settings;
import java.io.Serializable;
import org.apache.spark.sql.SparkSession;

/** The most that one filter, or one builder, may take. */
public record FilterCap(long bytes) implements Serializable {
    /** With fewer, over 1.2% of the absent keys pass. */
    private static final int BITS_A_KEY = 12;

    public static FilterCap of(SparkSession session) {
        return new FilterCap(Long.highestOneBit(Settings.maxFilterBytes(session)));
    }

    FilterCap atMost(long limit) {
        return new FilterCap(Math.min(bytes, Long.highestOneBit(Math.max(limit, Settings.LEAST_FILTER_SIZE))));
    }

    /** The most rows that a filter is built from. */
    public long keys() {
        return bytes * Byte.SIZE / BITS_A_KEY;
    }

    JoinFilter.Builder newBuilder() {
        return JoinFilter.builder(Allocator.heap()).maxBytes(bytes);
    }
}
