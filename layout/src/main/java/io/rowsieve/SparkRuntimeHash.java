package io.rowsieve;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.batch.SparkHasher;
import io.rowsieve.internal.hash.XxHash64;
import io.rowsieve.internal.keys.DecimalColumn;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/**
 * Spark SQL's {@code xxhash64} of a key: the long that a runtime join filter holds in its place. To put or probe a
 * column, use {@link Keys#sparkRuntimeHashed()}. Safe from any thread.
 */
public final class SparkRuntimeHash {
    /** The hash of NULL, whatever its type. */
    public static final long NULL = XxHash64.SPARK_SEED;

    private SparkRuntimeHash() {}

    /**
     * Hashes the selected rows of one column, or of {@linkplain Keys#of several} as {@code xxhash64(a, b, ...)} does.
     *
     * @param keys the keys themselves, with their nulls
     * @param rows a selection of the same size, which is left as it is
     * @param hashes has room for every row, apart from the keys. Row {@code i} is written to element {@code i}, and
     *     the elements of rows that are not selected are left as they are
     * @throws IllegalArgumentException if the keys are bad or already hashed, or a size is wrong. Nothing is written
     */
    public static void ofRows(Keys keys, Selection rows, long[] hashes) {
        rows.checkSize(keys.size(), "the keys");
        Selection.checkRoom(hashes.length, keys.size());
        keys.column().runtimeHashed().checkAccessible();
        SparkHasher.hashRows(
                Backends.lanes(keys.size()),
                rows.scratch(),
                keys.column(),
                keys.first(),
                keys.size(),
                rows.words(),
                hashes);
    }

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
        return precision <= DecimalColumn.MAX_LONG_PRECISION
                ? ofLong(unscaled.longValueExact())
                : ofBytes(unscaled.toByteArray());
    }
}
