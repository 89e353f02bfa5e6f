package io.rowsieve.internal.roaring;

import io.rowsieve.Selection;
import io.rowsieve.internal.memory.MaskLanes;
import java.util.Arrays;

/**
 * The scratch space and cursor that a {@link Selection} lends to deletion vectors.
 *
 * <p>Nothing here refers to a vector or its memory. The cursor is only a guess that is checked before use, so one
 * selection serves any number of vectors and batches in any order.
 */
public final class WalkState {
    /** How many values or positions are handled at a time. */
    public static final int CHUNK = 1024;

    /** Values of an array container. */
    final char[] values = new char[CHUNK];
    /** Words of a bitset container, with a spare word at each end. */
    final long[] words = new long[RoaringBitsetContainer.WORDS + 2];
    /** The selected rows of one chunk of a batch with scattered positions. */
    public final int[] rows = new int[CHUNK];
    /** The positions of those rows. */
    public final long[] positions = new long[CHUNK];

    /** The array element or run at which the next batch will start, if it follows the last one. */
    int elementHint;

    /** The stages that mark. */
    @SuppressWarnings("NullAway.Init") // Each walk sets it first.
    MaskLanes lanes;
    /** The mask being marked. */
    long[] target = new long[0];
    /** The position that bit 0 of {@link #target} stands for. */
    long firstPosition;

    private long[] mask = new long[0];
    private long[] window = new long[0];

    /** A bit for each row of a batch, with the first {@code wordCount} words clear. */
    public long[] clearMask(int wordCount) {
        mask = cleared(mask, wordCount);
        return mask;
    }

    /** A bit for each position that a chunk of scattered rows spans, with the first {@code wordCount} words clear. */
    public long[] clearWindow(int wordCount) {
        window = cleared(window, wordCount);
        return window;
    }

    private static long[] cleared(long[] words, int wordCount) {
        if (words.length < wordCount) {
            return new long[Math.max(wordCount, 2 * words.length)];
        }
        Arrays.fill(words, 0, wordCount, 0);
        return words;
    }
}
