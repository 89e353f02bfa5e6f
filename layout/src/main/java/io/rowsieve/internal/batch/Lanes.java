package io.rowsieve.internal.batch;

import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The stages of the pipeline: short loops over scratch arrays, written once for scalar lanes and once for vectors. A
 * stage may also work on the stale slots that fill up its last 64. Implementations have no state.
 */
public interface Lanes {
    /** How many rows to take at a time: a multiple of 64, up to {@link Chunk#ROWS}. */
    int chunkRows();

    /**
     * Whether the hashes of longs can take so many keys straight from this memory. A copy waits for a column to arrive
     * from beyond the cache, while a hash loop computes meanwhile. Unless this says so, they are given no memory.
     */
    boolean readsInPlace(Bytes keys, int count);

    /** Splits longs into their halves. */
    void split(long[] values, int[] low, int[] high, int count);

    /** Both Murmur passes, into the chunk's sums and steps, over the longs at an offset or else the chunk's values. */
    void murmurLongs(@Nullable Bytes keys, long offset, Chunk chunk, int seed);

    /** Both Murmur passes over a group of byte strings. */
    void murmurBytes(ByteKeys keys, int seed);

    /** Sets each value to ORC's number hash of the long at an offset, or else of itself. */
    void orcHashLongs(@Nullable Bytes keys, long offset, long[] values, int count);

    /** Sets each value to the XXH64 of the long at an offset, or else of itself. */
    void xxHashLongs(@Nullable Bytes keys, long offset, long[] values, long seed, int count);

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

    /**
     * Clears the n-th set bit of mask words {@code [fromWord, toWord)} where bit n of {@code verdicts} is clear.
     * Returns how many stay set.
     */
    int keepWhere(long[] mask, int fromWord, int toWord, long[] verdicts);

    /** As {@link io.rowsieve.internal.Platform#toRowIds}. */
    void toRowIds(long[] mask, int fromWord, int toWord, int count, int[] target);
}
