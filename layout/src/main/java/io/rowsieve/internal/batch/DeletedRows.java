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

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Chunk chunk = scratch.chunk();
        long[] positions = chunk.values;
        int count = chunk.count;
        chunk.load(((FixedColumn) keys).numbers(), first, positions);
        long min = Long.MAX_VALUE;
        long max = 0;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, positions[i]);
            max = Math.max(max, positions[i]);
        }
        if (min < 0) {
            throw new IllegalArgumentException("the position of a selected row is negative: " + min);
        }
        if (max - min < (long) MAX_MEAN_GAP * count) {
            long[] window = deleted.maskOf(lanes.masks(), min, (int) (max - min) + 1, scratch.walk());
            Masks.gather(window, min, positions, count, chunk.alive);
        } else {
            searchEach(positions, count, chunk.alive);
        }
        Masks.invert(chunk.alive, count);
    }

    @Override
    public boolean passesNull(Column keys) {
        throw new IllegalArgumentException("the position of a selected row is null");
    }

    private void searchEach(long[] positions, int count, long[] found) {
        Arrays.fill(found, 0, Masks.wordsFor(count), 0);
        for (int i = 0; i < count; i++) {
            found[i >>> 6] |= (deleted.contains(positions[i]) ? 1L : 0L) << i;
        }
    }
}
