package io.rowsieve.internal.batch;

import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.hash.JoinHash;
import io.rowsieve.internal.hash.SetWord;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.MaskLanes;

/**
 * The pipeline's short loops over scratch arrays, written once for scalar lanes and once for vectors. A
 * loop may also work on the stale slots that fill up its last 64. Implementations keep nothing between calls.
 *
 * <p>The {@code loadAnd} methods are a load followed by a loop. Lanes that can read some memory where it lies override
 * them: a copy waits for a column to arrive from beyond the cache, while a hash loop computes meanwhile.
 */
public interface Lanes {
    MaskLanes masks();

    /** How many rows to take at a time: a multiple of 64, up to {@link Chunk#ROWS}. */
    int chunkRows();

    /** Splits longs into their halves. */
    void split(long[] values, int[] low, int[] high, int count);

    /** Both Murmur passes over the chunk's values, into its sums and steps. */
    void murmurLongs(Chunk chunk, int seed);

    /** Both Murmur passes over a group of byte strings. */
    void murmurBytes(ByteKeys keys, int seed);

    /** ORC's hash of each of a group of byte strings, into its hashes. */
    void orcHashBytes(ByteKeys keys);

    /** XXH64 of each of a group of byte strings, into its hashes. */
    void xxHashBytes(ByteKeys keys, long seed);

    /** Replaces each value by ORC's number hash of it. */
    void orcHashLongs(long[] values, int count);

    /** Replaces each value by its XXH64. */
    void xxHashLongs(long[] values, long seed, int count);

    /** Replaces each value by the XXH64 of its low 4 bytes. */
    void xxHashInts(long[] values, long seed, int count);

    /**
     * Turns Spark V2 hashes into sums and steps that advance in 32 bits.
     *
     * <p>V2 folds the 64-bit sum {@code A + i * h2}, where {@code A = h1 * (2^31 - 1)}. While that sum keeps the sign of
     * {@code h1}, position {@code i} is {@code (fold(A) + i * b) mod m} with {@code b} either {@code h2} or its negation.
     * The sum becomes {@code fold(A) mod m}, and the step {@code (b mod m) - m}; under a mask, neither is reduced.
     *
     * @return false, with nothing changed, if some key's sum might change sign
     */
    boolean startV2(FilterShape shape, Chunk chunk);

    /** Advances each sum, and gives the bit position in memory that it stands for. */
    void nextPositions(FilterShape shape, int[] sums, int[] steps, int[] positions, int count);

    /**
     * Sets {@code chunk.alive} to whether each sum and step has all its bits. It tests one bit of each live row per
     * round, so a row that has failed costs no further cache miss.
     */
    void probePositions(FilterShape shape, Bytes bits, Chunk chunk);

    /** Sets {@code chunk.alive} to whether each hash in {@code chunk.values} has all its bits in its block. */
    void probeBlocks(Bytes bits, long blockCount, Chunk chunk);

    /** Sets the bits of each hash in {@code chunk.values}. */
    void putBlocks(Bytes bits, long blockCount, Chunk chunk);

    /** The {@link JoinHash} sum of each of a group of byte strings, into its hashes. One over a block long gets any. */
    void sumBlocks(ByteKeys keys);

    /** Replaces each code by its {@link JoinHash#chain} to the one before. */
    void chainCodes(long[] before, long[] codes, int count);

    /**
     * Sets {@code chunk.verdicts} to whether each of its values is met in counting up from {@code min} to {@code max}.
     * The count may wrap around, so this serves unsigned values too.
     */
    void testBounds(Chunk chunk, long min, long max);

    /** Sets {@code chunk.alive} to whether each key in {@code chunk.values} is in a join filter's bitmap. */
    void probeBitmap(Bytes words, long firstWord, Chunk chunk);

    /** Sets {@code chunk.alive} to whether each code in {@code chunk.values} has its bits in a join filter's word. */
    void probeWords(Bytes words, int indexBits, Chunk chunk);

    /**
     * Gives each code in {@code chunk.values} its {@link SetWord#entryOf entry} in an exact set, and leaves its word of
     * the directory in {@code chunk.pairs}.
     */
    void findEntries(Bytes directory, int indexBits, Chunk chunk, long[] entries);

    /** Sets a bit of the mask for each place at which two arrays agree. */
    void markEqual(long[] these, long[] those, long[] mask, int count);

    /**
     * Whether some of a group's keys are all found to be what a {@link HeldColumn}'s text has at their places. False says
     * nothing, and the caller then compares them one by one.
     *
     * @param keys from {@code from} to {@code to}, the index of each in the group, plus {@code firstKey}
     */
    boolean areSurelyHeld(ByteKeys group, int firstKey, int[] keys, long[] places, int from, int to, Bytes text);

    default void loadAndMurmur(Numbers keys, int first, Chunk chunk, int seed) {
        chunk.load(keys, first, chunk.values);
        murmurLongs(chunk, seed);
    }

    default void loadAndOrcHash(Numbers keys, int first, Chunk chunk) {
        chunk.load(keys, first, chunk.values);
        orcHashLongs(chunk.values, chunk.count);
    }

    default void loadAndXxHash(Numbers keys, int first, Chunk chunk, long seed) {
        chunk.load(keys, first, chunk.values);
        xxHashLongs(chunk.values, seed, chunk.count);
    }
}
