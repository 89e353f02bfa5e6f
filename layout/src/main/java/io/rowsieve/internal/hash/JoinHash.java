package io.rowsieve.internal.hash;

import io.rowsieve.internal.memory.LittleEndian;

/**
 * The join filter's arithmetic, for one key. Every key becomes a 64-bit <i>code</i>, which for an integer is the value
 * itself, and a Bloom filter {@link #spread}s the code. Stored filters depend on all of it: see docs/join-format.md.
 */
public final class JoinHash {
    public static final long SPREAD_ADD = 0x9E3779B97F4A7C15L;
    public static final long SPREAD_1 = 0xBF58476D1CE4E5B9L;
    public static final long SPREAD_2 = 0x94D049BB133111EBL;

    /** The code of a null that is one of several columns. */
    public static final long NULL = 0x5851F42D4C957F2DL;

    /** A string is summed in blocks of this many words. */
    public static final int BLOCK_WORDS = 8;

    /** The first power of two past a block's bytes. */
    public static final int MASKED_LENGTHS = 128;

    /** Not a whole number of bytes, so that bytes which change together cannot cancel. */
    public static final int WORD_SHIFT = 29;

    /** The hash's bits from this one up place a key's four bits, and those just below it pick the word. */
    public static final int PLACES_AT = 48;

    private static final long[] WORD_FACTORS = {
        0xE220A8397B1DCDAFL, 0x6E789E6AA1B965F5L, 0x06C45D188009454FL, 0xF88BB8A8724C81EDL,
        0x1B39896A51A8749BL, 0x53CB9F0C747EA2EBL, 0x2C829ABE1F4532E1L, 0xC584133AC916AB3DL
    };

    // The two bits of each half of a word. JDK 17 takes twice as long over four shifts as over two look-ups.
    private static final long[] LOW_BITS = new long[256];
    private static final long[] HIGH_BITS = new long[256];

    static {
        for (int places = 0; places < LOW_BITS.length; places++) {
            LOW_BITS[places] = 1L << (places & 15) | 1L << (16 + (places >>> 4));
            HIGH_BITS[places] = LOW_BITS[places] << 32;
        }
    }

    private JoinHash() {}

    /**
     * SplitMix64 without its last shift, which serves only the low bits that go unused here. Without its first shift,
     * keys that differ in their high bits alone passed at up to four times the rate.
     */
    public static long spread(long code) {
        long hash = code + SPREAD_ADD;
        hash = (hash ^ hash >>> 30) * SPREAD_1;
        return (hash ^ hash >>> 27) * SPREAD_2;
    }

    /** Replaces each code by its hash. */
    public static void spread(long[] codes, int count) {
        for (int i = 0; i < count; i++) {
            codes[i] = spread(codes[i]);
        }
    }

    /** The code of one thing and then another: columns, blocks, or the halves of a wide integer. */
    public static long chain(long before, long next) {
        return spread(before) + next;
    }

    /** Both zeros have one code, and so have all NaNs. */
    public static long ofDouble(double key) {
        return Double.doubleToLongBits(key + 0.0);
    }

    /** What multiplies each word of a block. */
    public static long[] wordFactors() {
        return WORD_FACTORS.clone();
    }

    /**
     * For each length under {@link #MASKED_LENGTHS}, a mask for each word of a block that keeps the key's own bytes. A
     * loop over many keys reads these in place of a branch.
     */
    public static long[] wordMasks() {
        long[] masks = new long[MASKED_LENGTHS * BLOCK_WORDS];
        for (int at = 0; at < masks.length; at++) {
            masks[at] = maskOf(at / BLOCK_WORDS - at % BLOCK_WORDS * Long.BYTES);
        }
        return masks;
    }

    /**
     * A word's share of its block's sum. That of 0 is 0, so a loop may take more words than a key has, in any order,
     * and need not branch on a length.
     */
    public static long share(long word, long factor) {
        return (word ^ word >>> WORD_SHIFT) * factor;
    }

    /** Up to 7 bytes past the key are read, and ignored. */
    public static long ofBytes(byte[] bytes, int offset, int length) {
        long code = length;
        int done = 0;
        do {
            long sum = 0;
            for (int word = 0; word < BLOCK_WORDS && done < length; word++, done += Long.BYTES) {
                sum += share(LittleEndian.getLong(bytes, offset + done) & maskOf(length - done), WORD_FACTORS[word]);
            }
            code = chain(code, sum);
        } while (done < length);
        return code;
    }

    /** The index of a hash's word, in a filter of {@code 2^indexBits} words. */
    public static long wordOf(long hash, int indexBits) {
        return hash >>> (PLACES_AT - indexBits) & ((1L << indexBits) - 1);
    }

    /** The bits that a hash sets in its word: one in each quarter, placed by four bits of the hash. */
    public static long bitsOf(long hash) {
        int places = (int) (hash >>> PLACES_AT);
        return LOW_BITS[places & 0xff] | HIGH_BITS[places >>> 8 & 0xff];
    }

    private static long maskOf(int bytesLeft) {
        return bytesLeft >= Long.BYTES ? -1L : (1L << (Math.max(0, bytesLeft) * Byte.SIZE)) - 1;
    }
}
