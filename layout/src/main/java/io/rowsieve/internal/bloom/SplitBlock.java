package io.rowsieve.internal.bloom;

import io.rowsieve.internal.memory.Bytes;

/** Parquet's rule: a hash picks one 32-byte block, and one bit in each of its eight 32-bit words. */
public final class SplitBlock {
    public static final int BYTES = 32;
    public static final int BITS = 256;
    public static final int LONGS = 4;
    public static final int HASH_COUNT = 8;

    // The salts of two neighbouring words each. The JIT folds these, which it cannot do with an array's elements.
    private static final long SALTS_0 = 0x44974d91_47b6137bL;
    private static final long SALTS_1 = 0xa2b7289d_8824ad5bL;
    private static final long SALTS_2 = 0x2df1424b_705495c7L;
    private static final long SALTS_3 = 0x5c6bfb31_9efc4947L;

    private SplitBlock() {}

    /** The salt of each 32-bit word. */
    public static int[] salts() {
        int[] salts = new int[HASH_COUNT];
        for (int word = 0; word < HASH_COUNT; word++) {
            salts[word] = (int) (salts(word / 2) >>> (word % 2 * Integer.SIZE));
        }
        return salts;
    }

    /** The salts of one of a block's four pairs of words. */
    public static long salts(int pair) {
        return switch (pair) {
            case 0 -> SALTS_0;
            case 1 -> SALTS_1;
            case 2 -> SALTS_2;
            default -> SALTS_3;
        };
    }

    /** Parts each hash into the index of its block's first long, and the key that picks the bits. */
    public static void locate(long[] hashes, long blockCount, int[] firstLongs, int[] keys, int count) {
        for (int i = 0; i < count; i++) {
            firstLongs[i] = (int) (((hashes[i] >>> 32) * blockCount) >>> 32) * LONGS;
            keys[i] = (int) hashes[i];
        }
    }

    /** The byte offset of a hash's block, {@code (high half * blockCount >>> 32) * 32}. It is under 2^31. */
    public static long offset(long hash, long blockCount) {
        return ((hash >>> 32) * blockCount) >>> 27 & -BYTES;
    }

    /** 1 if the block has all the hash's bits, else 0. */
    public static int probe(Bytes bits, long blockCount, long hash) {
        long offset = offset(hash, blockCount);
        int key = (int) hash;
        return probePair(bits.getLong(offset), key, SALTS_0)
                & probePair(bits.getLong(offset + 8), key, SALTS_1)
                & probePair(bits.getLong(offset + 16), key, SALTS_2)
                & probePair(bits.getLong(offset + 24), key, SALTS_3)
                & 1;
    }

    /** Sets the hash's bits, and returns whether one was clear. */
    public static boolean put(Bytes bits, long blockCount, long hash) {
        long offset = offset(hash, blockCount);
        int key = (int) hash;
        long added = putPair(bits, offset, key, SALTS_0)
                | putPair(bits, offset + 8, key, SALTS_1)
                | putPair(bits, offset + 16, key, SALTS_2)
                | putPair(bits, offset + 24, key, SALTS_3);
        return added != 0;
    }

    /** Whether two words have the key's bits, in the lowest place. */
    public static int probePair(long words, int key, long salts) {
        return (int) words >>> bit(key, salts) & (int) (words >>> 32) >>> bit(key, salts >>> 32);
    }

    private static long putPair(Bytes bits, long offset, int key, long salts) {
        long old = bits.getLong(offset);
        long wanted = 1L << bit(key, salts) | 1L << 32 << bit(key, salts >>> 32);
        bits.setLong(offset, old | wanted);
        return wanted & ~old;
    }

    private static int bit(int key, long salt) {
        return (key * (int) salt) >>> 27;
    }
}
