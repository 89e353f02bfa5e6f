package io.rowsieve.internal.batch;

import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.memory.Masks;
import io.rowsieve.internal.roaring.RoaringSet;
import java.util.Arrays;

/** Passes the rows whose position, from a column of ints or longs in any order, is not deleted. */
public record DeletedRows(RoaringSet deleted) implements ChunkTest {
    /**
     * Scattered positions share a mask while they are at most this far apart on average. Such a gap costs a word of a
     * bitset, or about four values of an array at its fullest: less than the search that each position would need.
     */
    private static final int MAX_MEAN_GAP = 64;

    /** Each slot's own number. A loop that reads these vectorizes, and one that widens its counter does not. */
    private static final long[] SLOTS = new long[Chunk.ROWS];

    static {
        for (int slot = 0; slot < SLOTS.length; slot++) {
            SLOTS[slot] = slot;
        }
    }

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Chunk chunk = scratch.chunk();
        long[] positions = chunk.values;
        int count = chunk.count;
        chunk.load(((FixedColumn) keys).numbers(), first, positions);
        long min = positions[0];
        long max = positions[count - 1];
        if (min >= 0 && max >= min && max - min == count - 1 && areConsecutive(positions, 0, count)) {
            Arrays.fill(chunk.alive, 0);
            deleted.mark(lanes.masks(), min, count, chunk.alive, scratch.walk());
        } else {
            if (!lieBetween(positions, count, min, max)) {
                for (int i = 0; i < count; i++) {
                    min = Math.min(min, positions[i]);
                    max = Math.max(max, positions[i]);
                }
            }
            if (min < 0) {
                throw new IllegalArgumentException("the position of a selected row is negative: " + min);
            }
            if (max - min < (long) MAX_MEAN_GAP * count) {
                long[] window = deleted.maskOf(lanes.masks(), min, (int) (max - min) + 1, scratch.walk());
                lookUp(window, min, positions, count, chunk.alive);
            } else {
                searchEach(positions, count, chunk.alive);
            }
        }
        Masks.invert(chunk.alive, count);
    }

    @Override
    public boolean passesNull(Column keys) {
        throw new IllegalArgumentException("the position of a selected row is null");
    }

    private static boolean areConsecutive(long[] positions, int from, int to) {
        long first = positions[from];
        long strays = 0;
        for (int i = from; i < to; i++) {
            strays |= (positions[i] - SLOTS[i]) ^ (first - from);
        }
        return strays == 0;
    }

    /** Positions mostly ascend, and this loop vectorizes where one for the minimum and the maximum does not. */
    private static boolean lieBetween(long[] positions, int count, long min, long max) {
        long signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= positions[i] | (positions[i] - min) | (max - positions[i]);
        }
        return signs >= 0;
    }

    private static void lookUp(long[] window, long base, long[] positions, int count, long[] found) {
        for (int from = 0; from < count; from += Long.SIZE) {
            int to = Math.min(from + Long.SIZE, count);
            boolean isRun = positions[to - 1] - positions[from] == Long.SIZE - 1
                    && to - from == Long.SIZE
                    && areConsecutive(positions, from, to);
            found[from >>> 6] = isRun
                    ? Masks.wordAt(window, (int) (positions[from] - base))
                    : Masks.gatherWord(window, base, positions, from, to);
        }
    }

    private void searchEach(long[] positions, int count, long[] found) {
        Arrays.fill(found, 0, Masks.wordsFor(count), 0);
        for (int i = 0; i < count; i++) {
            found[i >>> 6] |= (deleted.contains(positions[i]) ? 1L : 0L) << i;
        }
    }
}
