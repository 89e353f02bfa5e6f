package io.rowsieve.internal.bloom;

import io.rowsieve.BloomFormat;
import org.jspecify.annotations.Nullable;

/** Each format's limits, and its reference library's arithmetic for sizes, copied to the last rounding. */
public final class Sizing {
    /** Spark sets no limit, and a damaged count would make one probe take seconds. */
    public static final int MAX_HASH_COUNT = 65_536;

    private static final double LN_2 = Math.log(2);
    private static final long PARQUET_JAVA_MAX_BITS = 1L << 30;

    private Sizing() {}

    /** A filter's size is a multiple of this. */
    public static int unitBits(BloomFormat format) {
        return switch (format) {
            case SPARK_V1, SPARK_V2, ORC -> Long.SIZE;
            case PARQUET -> SplitBlock.BITS;
        };
    }

    /** Spark counts words in an int, ORC bits, and Parquet bytes. */
    public static long maxBits(BloomFormat format) {
        long limit = switch (format) {
            case SPARK_V1, SPARK_V2 -> (long) Integer.MAX_VALUE * Long.SIZE;
            case ORC -> Integer.MAX_VALUE;
            case PARQUET -> (long) Integer.MAX_VALUE * Byte.SIZE;
        };
        return limit & -unitBits(format);
    }

    /** Why no filter can have this size and hash count, or null if one can. */
    public static @Nullable String problemWith(BloomFormat format, long bitSize, long hashCount) {
        if (bitSize < 1 || bitSize > maxBits(format)) {
            return sizeProblem(format, bitSize);
        }
        if (bitSize % unitBits(format) != 0) {
            return "a size of " + bitSize + " bits is not a multiple of " + unitBits(format);
        }
        return switch (format) {
            case SPARK_V1, SPARK_V2 -> hashCountProblem(hashCount, MAX_HASH_COUNT);
            // More probes than bits is how an obsolete ORC layout looks when read as today's.
            case ORC -> hashCountProblem(hashCount, Math.min(bitSize, MAX_HASH_COUNT));
            case PARQUET ->
                hashCount == SplitBlock.HASH_COUNT ? null : "the hash count of a Parquet filter is 8, not " + hashCount;
        };
    }

    public static String sizeProblem(BloomFormat format, long bits) {
        return "a size of " + bits + " bits is outside the " + format + " limits of 1 to " + maxBits(format);
    }

    /** The textbook size, before any rounding. */
    public static long classicBits(long items, double fpp) {
        return (long) (-items * Math.log(fpp) / (LN_2 * LN_2));
    }

    public static long classicHashCount(long items, long bits) {
        return Math.max(1, Math.round((double) bits / items * LN_2));
    }

    public static long parquetJavaBits(long items, double fpp) {
        double raw = -8.0 * items / Math.log(1 - Math.pow(fpp, 1.0 / 8));
        long capped = raw < 0 ? PARQUET_JAVA_MAX_BITS : Math.min((long) raw, PARQUET_JAVA_MAX_BITS);
        // parquet-java clears this one bit where it means to round to a block.
        long bytes = Math.max(SplitBlock.BITS, (capped + 255) & ~256) / Byte.SIZE;
        return Math.min(nextPowerOfTwo(bytes) * Byte.SIZE, PARQUET_JAVA_MAX_BITS);
    }

    /**
     * parquet-java's size, doubled until the rate is really kept. Its formula assumes that blocks fill evenly, which
     * leaves some sizes with several times the rate that was asked for.
     */
    public static long parquetBitsKeeping(long items, double fpp) {
        long bits = parquetJavaBits(items, fpp);
        while (bits <= maxBits(BloomFormat.PARQUET) && splitBlockRate((double) items * SplitBlock.BITS / bits) > fpp) {
            bits *= 2;
        }
        return bits;
    }

    /** Rounds up to a power of two, unless that would pass the format's limit. */
    public static long rounded(BloomFormat format, long bits) {
        long power = nextPowerOfTwo(bits);
        return power > maxBits(format) ? bits : power;
    }

    private static @Nullable String hashCountProblem(long hashCount, long limit) {
        return hashCount < 1 || hashCount > limit ? "the hash count " + hashCount + " is outside 1 to " + limit : null;
    }

    /** The false-positive rate when the keys per block follow a Poisson distribution of the given mean. */
    private static double splitBlockRate(double keysPerBlock) {
        if (keysPerBlock > 500) {
            return 1; // Saturated, and exp() would soon underflow.
        }
        double rate = 0;
        double chance = Math.exp(-keysPerBlock);
        for (int keys = 1; keys < 2 * keysPerBlock + 40; keys++) {
            chance *= keysPerBlock / keys;
            rate += chance * Math.pow(1 - Math.pow(31.0 / 32, keys), SplitBlock.HASH_COUNT);
        }
        return rate;
    }

    public static long nextPowerOfTwo(long value) {
        return Long.highestOneBit(2 * value - 1);
    }
}
