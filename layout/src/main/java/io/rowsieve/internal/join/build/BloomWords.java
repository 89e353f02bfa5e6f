package io.rowsieve.internal.join.build;

import io.rowsieve.internal.bloom.Sizing;
import io.rowsieve.internal.hash.JoinHash;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;

/**
 * The join filter's Bloom form, while it is built on the heap. Halving it joins neighbouring words, since an index is
 * taken from the top of its part of the hash.
 */
final class BloomWords {
    /** The fewest bits for each key. They give a rate of 1.2%, and twice as many give 0.16%. */
    private static final int BITS_PER_KEY = 12;

    /** The rate of a smaller filter would be left to luck. */
    private static final int MIN_WORDS = 64;

    /** The share of a word's bits that one key leaves clear. */
    private static final double LEFT_CLEAR = 15.0 / 16;

    private static final int BUFFERED_KEYS = 256;

    final long[] words;
    private final long[] buffer = new long[BUFFERED_KEYS];

    /** Of a power of two of words. */
    BloomWords(int wordCount) {
        words = new long[wordCount];
    }

    /** The power of two of words that so many keys need. */
    static int wordsFor(long keys, int maxWords) {
        long needed = Math.max(MIN_WORDS, Math.min(keys, Long.MAX_VALUE / Long.SIZE) * BITS_PER_KEY / Long.SIZE);
        return (int) Sizing.nextPowerOfTwo(Math.min(maxWords, needed));
    }

    long bytesHeld() {
        return (long) words.length * Long.BYTES;
    }

    /** Hashes some codes at a time, in a loop of its own that the JIT vectorizes. */
    void put(long[] codes, int count) {
        for (int done = 0; done < count; done += buffer.length) {
            int taken = Math.min(buffer.length, count - done);
            System.arraycopy(codes, done, buffer, 0, taken);
            JoinHash.spread(buffer, taken);
            setBits(words, buffer, taken);
        }
    }

    private static void setBits(long[] words, long[] hashes, int count) {
        int indexBits = Integer.numberOfTrailingZeros(words.length);
        for (int i = 0; i < count; i++) {
            long hash = hashes[i];
            words[(int) JoinHash.wordOf(hash, indexBits)] |= JoinHash.bitsOf(hash);
        }
    }

    /** Adds another filter of any size. A smaller one's word stands for each of the words that it covers. */
    void putAll(Bytes other) {
        int otherCount = (int) (other.size() / Long.BYTES);
        int shift = Integer.numberOfTrailingZeros(otherCount) - Integer.numberOfTrailingZeros(words.length);
        for (int i = 0; i < Math.max(otherCount, words.length); i++) {
            words[i >>> Math.max(0, shift)] |= other.getLong((long) (i >>> Math.max(0, -shift)) * Long.BYTES);
        }
    }

    /**
     * The filter at the size that its distinct keys need, which its set bits tell. The count of all keys bounds that,
     * since a smaller filter that was merged in has set its bits many times over. It may be the same array.
     */
    long[] shrunk(long keyCount) {
        double clear = 1 - Masks.countAll(words) / ((double) words.length * Long.SIZE);
        // StrictMath, so that every JVM makes the same bytes.
        double distinct = words.length * StrictMath.log(clear) / (LEFT_CLEAR - 1);
        int size = wordsFor(Math.min(keyCount, (long) distinct), words.length);
        if (size == words.length) {
            return words;
        }
        long[] folded = new long[size];
        int shift = Integer.numberOfTrailingZeros(words.length / size);
        for (int i = 0; i < words.length; i++) {
            folded[i >>> shift] |= words[i];
        }
        return folded;
    }
}
