package io.rowsieve;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.roaring.RoaringSet;
import io.rowsieve.internal.roaring.WalkState;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@link DeletionVector#contains} for a reader that asks row by row. It decodes the positions ahead once a scan
 * shows, so ascending positions cost little more than reading a bit. Any other order gives the same answers, at about
 * the speed of the vector's own method.
 *
 * <p>A cursor is for one thread at a time. It views the vector's memory, which must stay open, and holds under 16 KiB of
 * heap.
 */
public final class DeletionCursor {
    /** Decoding this many positions costs about as much as one search, so a wider gap is searched. */
    private static final int MAX_GAP = 64;

    /** Windows double up to this, so that a few neighbouring positions pay for little that they do not use. */
    private static final int MAX_WINDOW = 4096;

    private final RoaringSet deleted;

    /** A bit for each of the {@link #size} positions from {@link #start} on. */
    private long[] window = new long[1];

    private long start;
    private int size;
    private @Nullable WalkState walk;

    DeletionCursor(RoaringSet deleted) {
        this.deleted = deleted;
    }

    /**
     * {@return whether a position is deleted}
     *
     * @param position the position, unsigned
     */
    public boolean contains(long position) {
        long row = position - start;
        if (row < 0 || row >= size) {
            moveTo(position);
            row = 0;
        }
        // One exit, so that the caller's use of the answer need not become a branch.
        return (window[(int) row >>> 6] >>> row & 1) != 0;
    }

    private void moveTo(long position) {
        long gap = position - start - size;
        int wanted = Math.min(Math.max(2 * size, Long.SIZE), MAX_WINDOW);
        boolean passesTheLastPosition = position < 0 && position + wanted >= 0;
        start = position;
        size = 0; // Stays so if the bytes are closed or damaged.
        if (gap < 0 || gap >= MAX_GAP || passesTheLastPosition) {
            window[0] = deleted.contains(position) ? 1 : 0;
            size = 1;
            return;
        }
        if (walk == null) {
            walk = new WalkState();
        }
        window = deleted.maskOf(Backends.masks(wanted), position, wanted, walk);
        size = wanted;
    }
}
