package io.rowsieve;

import io.rowsieve.internal.hash.XxHash64;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/**
 * Spark SQL's {@code xxhash64} of one value: the long that a runtime join filter holds in place of the key. For a
 * column, use {@link Keys#sparkRuntimeHashed()}. Safe from any thread.
 */
public final class SparkRuntimeHash {
    /** The hash of NULL, whatever its type. */
    public static final long NULL = XxHash64.SPARK_SEED;

    private static final int MAX_LONG_PRECISION = 18;

    private SparkRuntimeHash() {}

    /**
     * {@return the hash of a boolean}
     *
     * @param key the value
     */
    public static long ofBoolean(boolean key) {
        return ofInt(key ? 1 : 0);
    }

    /**
     * {@return the hash of a tinyint, smallint, int or date} It differs from that of the equal bigint.
     *
     * @param key the value, or the days since 1970
     */
    public static long ofInt(int key) {
        return XxHash64.hashInt(key, XxHash64.SPARK_SEED);
    }

    /**
     * {@return the hash of a bigint or timestamp}
     *
     * @param key the value, or the microseconds since 1970
     */
    public static long ofLong(long key) {
        return XxHash64.hashLong(key, XxHash64.SPARK_SEED);
    }

    /**
     * {@return the hash of a float} The two zeros hash alike, and so do all NaNs.
     *
     * @param key the value
     */
    public static long ofFloat(float key) {
        return ofInt(XxHash64.sparkBits(key));
    }

    /**
     * {@return the hash of a double} The two zeros hash alike, and so do all NaNs.
     *
     * @param key the value
     */
    public static long ofDouble(double key) {
        return ofLong(XxHash64.sparkBits(key));
    }

    /**
     * {@return the hash of a binary value}
     *
     * @param key the value
     */
    public static long ofBytes(byte[] key) {
        return XxHash64.hashBytes(key, 0, key.length, XxHash64.SPARK_SEED);
    }

    /**
     * {@return the hash of a string in the default collation}
     *
     * @param key the value
     */
    public static long ofString(String key) {
        return ofBytes(key.getBytes(StandardCharsets.UTF_8));
    }

    /**
     * {@return the hash of a decimal}
     *
     * @param unscaled the unscaled value, at the column's scale
     * @param precision the column's precision
     * @throws ArithmeticException if the precision is at most 18 and the value does not fit a long
     */
    public static long ofDecimal(BigInteger unscaled, int precision) {
        return precision <= MAX_LONG_PRECISION ? ofLong(unscaled.longValueExact()) : ofBytes(unscaled.toByteArray());
    }
}
