package io.rowsieve.internal.roaring;

import io.rowsieve.internal.memory.MaskLanes;
import java.util.Arrays;

/**
 * The scratch space and cursor of a walk.
 *
 * <p>Nothing here refers to a vector or its memory. The cursor is only a guess that is checked before use, so one
 * state serves any number of vectors and batches in any order.
 */
public final class WalkState {
    /** Values of an array container, some at a time. */
    final char[] values = new char[1024];

    /** A byte for each of some rows, all zero between calls. */
    final byte[] flags = new byte[8192];

    /** The array element or run at which the next batch will start, if it follows the last one. */
    int elementHint;

    /** The loops that mark. */
    @SuppressWarnings("NullAway.Init") // Each walk sets it first.
    MaskLanes lanes;
    /** The mask being marked. */
    long[] target = new long[0];
    /** The position that bit 0 of {@link #target} stands for. */
    long firstPosition;

    private long[] words = new long[0];
    private long[] mask = new long[0];

    public WalkState() {}

    public long bytesHeld() {
        return flags.length + (long) values.length * Character.BYTES + ((long) words.length + mask.length) * Long.BYTES;
    }

    /** Room for so many words of a bitset container. */
    long[] words(int count) {
        if (words.length < count) {
            words = new long[Math.max(count, 2 * words.length)];
        }
        return words;
    }

    /** A mask whose first {@code wordCount} words are clear. */
    long[] clearMask(int wordCount) {
        if (mask.length < wordCount) {
            mask = new long[Math.max(wordCount, 2 * mask.length)];
        } else {
            Arrays.fill(mask, 0, wordCount, 0);
        }
        return mask;
    }
}
