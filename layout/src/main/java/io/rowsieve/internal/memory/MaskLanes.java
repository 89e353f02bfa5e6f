package io.rowsieve.internal.memory;

/** The loops that make, narrow and read out {@link Masks}. They take arrays alone, and keep no state. */
public interface MaskLanes {
    /**
     * Clears the n-th set bit of mask words {@code [fromWord, toWord)} where bit n of {@code verdicts} is clear.
     * Returns how many stay set.
     */
    int keepWhere(long[] mask, int fromWord, int toWord, long[] verdicts);

    /**
     * Writes the index of each set bit in words {@code [fromWord, toWord)} to the start of {@code target}, and nothing
     * past them. {@code count} is the number of those bits.
     */
    void toRowIds(long[] mask, int fromWord, int toWord, int count, int[] target);

    /**
     * Marks a Roaring array container: sets bit {@code row + value - from} for each of the leading values that lie in
     * {@code [from, to)}. Returns how many did. The length of {@code values} is a multiple of 32. {@code flags} is
     * scratch space: 64 bytes or a higher power of two, which are zero before and after.
     */
    int markValues(char[] values, int count, int from, int to, long[] mask, int row, byte[] flags);

    /**
     * Marks a Roaring bitset container: ORs the source's bits from {@code sourceBit} on into {@code count} words of the
     * mask. The source must have a word to spare after them.
     */
    void markWords(long[] source, int sourceBit, long[] mask, int fromWord, int count);
}
