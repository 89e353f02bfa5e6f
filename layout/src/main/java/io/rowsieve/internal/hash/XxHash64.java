package io.rowsieve.internal.hash;

import io.rowsieve.internal.memory.LittleEndian;

/** Standard XXH64, which Parquet uses with seed 0 and Spark's runtime filters with seed 42. */
public final class XxHash64 {
    public static final long PRIME_1 = 0x9E3779B185EBCA87L;
    public static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
    public static final long PRIME_3 = 0x165667B19E3779F9L;
    public static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
    public static final long PRIME_5 = 0x27D4EB2F165667C5L;

    /** Spark's seed, which is also what it hashes a null to. */
    public static final long SPARK_SEED = 42;

    public static final int STRIPE_BYTES = 32;

    private XxHash64() {}

    public static long hashInt(int key, long seed) {
        return finish(absorbInt(seed + PRIME_5 + Integer.BYTES, key));
    }

    public static long hashLong(long key, long seed) {
        return finish(absorbLong(seed + PRIME_5 + Long.BYTES, key));
    }

    /** The bits that Spark hashes for a float: one zero and one NaN. Adding zero turns -0.0 into 0.0. */
    public static int sparkBits(float key) {
        return Float.floatToIntBits(key + 0.0f);
    }

    /** The bits that Spark hashes for a double. */
    public static long sparkBits(double key) {
        return Double.doubleToLongBits(key + 0.0);
    }

    public static long hashBytes(byte[] bytes, int offset, int length, long seed) {
        int done = length & -STRIPE_BYTES;
        long hash = (done == 0 ? seed + PRIME_5 : stripes(bytes, offset, done, seed)) + length;
        for (; length - done >= Long.BYTES; done += Long.BYTES) {
            hash = absorbLong(hash, LittleEndian.getLong(bytes, offset + done));
        }
        if (length - done >= Integer.BYTES) {
            hash = absorbInt(hash, LittleEndian.getInt(bytes, offset + done));
            done += Integer.BYTES;
        }
        for (; done < length; done++) {
            hash = Long.rotateLeft(hash ^ (bytes[offset + done] & 0xff) * PRIME_5, 11) * PRIME_1;
        }
        return finish(hash);
    }

    /** The state after a key's whole stripes, of which there is at least one. */
    public static long stripes(byte[] bytes, int offset, int length, long seed) {
        long a = seed + PRIME_1 + PRIME_2;
        long b = seed + PRIME_2;
        long c = seed;
        long d = seed - PRIME_1;
        for (int at = offset; at < offset + length; at += STRIPE_BYTES) {
            a = round(a, LittleEndian.getLong(bytes, at));
            b = round(b, LittleEndian.getLong(bytes, at + 8));
            c = round(c, LittleEndian.getLong(bytes, at + 16));
            d = round(d, LittleEndian.getLong(bytes, at + 24));
        }
        long hash = Long.rotateLeft(a, 1) + Long.rotateLeft(b, 7) + Long.rotateLeft(c, 12) + Long.rotateLeft(d, 18);
        return mergeLane(mergeLane(mergeLane(mergeLane(hash, a), b), c), d);
    }

    private static long round(long lane, long word) {
        return Long.rotateLeft(lane + word * PRIME_2, 31) * PRIME_1;
    }

    private static long mergeLane(long hash, long lane) {
        return (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }

    private static long absorbLong(long hash, long word) {
        return Long.rotateLeft(hash ^ round(0, word), 27) * PRIME_1 + PRIME_4;
    }

    private static long absorbInt(long hash, int word) {
        return Long.rotateLeft(hash ^ (word & 0xffffffffL) * PRIME_1, 23) * PRIME_2 + PRIME_3;
    }

    private static long finish(long state) {
        long hash = (state ^ state >>> 33) * PRIME_2;
        hash = (hash ^ hash >>> 29) * PRIME_3;
        return hash ^ hash >>> 32;
    }
}
