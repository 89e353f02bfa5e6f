package io.rowsieve.spark.internal.join;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import java.io.Serializable;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;

/** The most that one filter, or one builder, may take. */
record FilterCap(long bytes) implements Serializable {
    private static final String SETTING = "spark.sql.rowsieve.join.maxFilterSize";
    private static final String DEFAULT = "16MB";
    private static final long LEAST = 1 << 10;
    private static final long MOST = 1 << 30;

    /** With fewer, over 1.2% of the absent keys pass. */
    private static final int BITS_A_KEY = 12;

    static FilterCap of(SparkSession session) {
        String value = session.conf().get(SETTING, DEFAULT);
        String refusal = SETTING + " must be a size from 1KB to 1GB, such as " + DEFAULT + ", not '" + value + "'";
        long bytes;
        try {
            bytes = JavaUtils.byteStringAsBytes(value);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(refusal, e);
        }
        if (bytes < LEAST || bytes > MOST) {
            throw new IllegalArgumentException(refusal);
        }
        return new FilterCap(Long.highestOneBit(bytes));
    }

    /** The most rows that a filter is built from. */
    long keys() {
        return bytes * Byte.SIZE / BITS_A_KEY;
    }

    JoinFilter.Builder newBuilder() {
        return JoinFilter.builder(Allocator.heap()).maxBytes(bytes);
    }
}
