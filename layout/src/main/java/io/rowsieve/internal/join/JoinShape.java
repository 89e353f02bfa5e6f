package io.rowsieve.internal.join;

import java.util.List;

/**
 * All that is known of a join filter besides its words.
 *
 * @param columns none if the builder never saw a batch
 * @param keyCount how many keys were added, repeats included. A null of a single column is not counted
 * @param hasNull whether the key is one null-safe column, and a null was added
 * @param hasBounds whether the key is one column of numbers that all fit a long, and there is any
 * @param min the least of them, or 0 without bounds
 * @param max the greatest
 */
public record JoinShape(
        Form form,
        List<JoinColumn> columns,
        int wordCount,
        long keyCount,
        boolean hasNull,
        boolean hasBounds,
        long min,
        long max) {
    /** 1 GiB, so that the bytes fit an array. */
    public static final int MAX_WORDS = 1 << 27;

    /** What the words hold. */
    public enum Form {
        /** There is no word. */
        EMPTY,
        /**
         * Key {@code k} is bit {@code k & 63} of word {@code (k >> 6) - (min >> 6)}. A last word stays clear, and a
         * probe sends every key outside the others there.
         */
        BITMAP,
        /** A power of two of words, with four bits of one word set for each key. */
        BLOOM,
        /** The code of each key. Only a builder holds this. */
        LIST
    }

    /** The words of a bitmap from one key to another, with its last. It cannot overflow. */
    public static long bitmapWords(long min, long max) {
        return (max >> 6) - (min >> 6) + 2;
    }

    /** Of a Bloom filter. */
    public int indexBits() {
        return Integer.numberOfTrailingZeros(wordCount);
    }
}
