package io.rowsieve.internal.hash;

import io.rowsieve.internal.memory.LittleEndian;

/** ORC's two hashes: Thomas Wang's mix for numbers, and a one-lane 64-bit Murmur variant for bytes. */
public final class OrcHash {
    public static final long SEED = 104729;
    public static final long MIX_1 = 0x87c37b91114253d5L;
    public static final long MIX_2 = 0x4cf5ad432745937fL;
    public static final long STIR_ADD = 0x52dce729;
    public static final long FINISH_1 = 0xff51afd7ed558ccdL;
    public static final long FINISH_2 = 0xc4ceb9fe1a85ec53L;

    private OrcHash() {}

    /** The right shifts keep the sign, unlike the published mix. */
    public static long hashLong(long key) {
        long hash = (key << 21) - key - 1;
        hash = (hash ^ hash >> 24) * 265;
        hash = (hash ^ hash >> 14) * 21;
        return (hash ^ hash >> 28) * 0x80000001L;
    }

    /** The long that stands for a double, or for a float once widened. NaN is made canonical, as orc-core does. */
    public static long keyOf(double key) {
        return Double.doubleToLongBits(key);
    }

    /** The ORC specification names half of Murmur3 x64_128, which is not this and would deny real files' keys. */
    public static long hashBytes(byte[] bytes, int offset, int length) {
        long hash = SEED;
        int whole = length & -Long.BYTES;
        for (int i = 0; i < whole; i += Long.BYTES) {
            hash = Long.rotateLeft(hash ^ mix(LittleEndian.getLong(bytes, offset + i)), 27) * 5 + STIR_ADD;
        }
        hash ^= mix(tail(bytes, offset + whole, length - whole)) ^ length;
        hash = (hash ^ hash >>> 33) * FINISH_1;
        hash = (hash ^ hash >>> 33) * FINISH_2;
        return hash ^ hash >>> 33;
    }

    private static long tail(byte[] bytes, int offset, int length) {
        if (bytes.length - offset >= Long.BYTES) {
            return LittleEndian.getLong(bytes, offset) & ((1L << (length * 8)) - 1);
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (bytes[offset + i] & 0xffL) << (i * 8);
        }
        return word;
    }

    private static long mix(long word) {
        return Long.rotateLeft(word * MIX_1, 31) * MIX_2;
    }
}
