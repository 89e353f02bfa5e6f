package io.rowsieve.internal.hash;

import io.rowsieve.internal.memory.LittleEndian;

/**
 * Spark's variant of 32-bit Murmur3, run twice: the first result seeds the second. A whole hash holds the first in its
 * low half and the second in its high half.
 */
public final class SparkMurmur {
    public static final int MIX_1 = 0xcc9e2d51;
    public static final int MIX_2 = 0x1b873593;
    public static final int ABSORB_ADD = 0xe6546b64;
    public static final int FINISH_1 = 0x85ebca6b;
    public static final int FINISH_2 = 0xc2b2ae35;

    private SparkMurmur() {}

    public static long hashLong(long key, int seed) {
        int low = mix((int) key);
        int high = mix((int) (key >>> 32));
        int first = finishLong(low, high, seed);
        return pack(first, finishLong(low, high, first));
    }

    public static long hashBytes(byte[] bytes, int offset, int length, int seed) {
        int first = pass(bytes, offset, length, seed);
        return pack(first, pass(bytes, offset, length, first));
    }

    public static long pack(int first, int second) {
        return (long) second << 32 | (first & 0xffffffffL);
    }

    /** Scrambles a word of the key. It does not depend on the seed, so both passes can share it. */
    public static int mix(int word) {
        return Integer.rotateLeft(word * MIX_1, 15) * MIX_2;
    }

    /** One pass over a long whose halves are already mixed. */
    public static int finishLong(int mixedLow, int mixedHigh, int seed) {
        return finish(absorb(absorb(seed, mixedLow), mixedHigh), Long.BYTES);
    }

    private static int pass(byte[] bytes, int offset, int length, int seed) {
        int state = seed;
        int whole = length & -Integer.BYTES;
        for (int i = 0; i < whole; i += Integer.BYTES) {
            state = absorb(state, mix(LittleEndian.getInt(bytes, offset + i)));
        }
        // Unlike standard Murmur3, each leftover byte is a sign-extended word of its own.
        for (int i = whole; i < length; i++) {
            state = absorb(state, mix(bytes[offset + i]));
        }
        return finish(state, length);
    }

    public static int absorb(int state, int mixed) {
        return Integer.rotateLeft(state ^ mixed, 13) * 5 + ABSORB_ADD;
    }

    public static int finish(int state, int length) {
        int hash = state ^ length;
        hash = (hash ^ hash >>> 16) * FINISH_1;
        hash = (hash ^ hash >>> 13) * FINISH_2;
        return hash ^ hash >>> 16;
    }
}
