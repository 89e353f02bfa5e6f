package io.rowsieve.internal.compare;

import io.rowsieve.Keys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.compare.Comparisons.Range;
import io.rowsieve.internal.keys.DecimalColumn;
import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.memory.DoubleRank;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;
import java.util.List;

/** See {@link Comparisons#within}. */
final class LongRanges implements CheapTest {
    private final long[] lows;
    private final long[] highs;

    LongRanges(List<Range> ranges) {
        lows = ranges.stream().mapToLong(range -> range.low().longValue()).toArray();
        highs = ranges.stream().mapToLong(range -> range.high().longValue()).toArray();
    }

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Chunk chunk = scratch.chunk();
        if (keys instanceof FixedColumn fixed) {
            chunk.load(fixed.numbers(), first, chunk.values);
            putInOrder(fixed, chunk.values, chunk.count);
        } else {
            chunk.load(((DecimalColumn) keys).low(), first, chunk.values);
        }
        testLoaded(lanes, chunk);
    }

    /** Sets {@code chunk.alive} to whether each of its values lies in a range. */
    void testLoaded(Lanes lanes, Chunk chunk) {
        Arrays.fill(chunk.alive, 0);
        for (int range = 0; range < lows.length; range++) {
            lanes.testBounds(chunk, lows[range], highs[range]);
            for (int word = 0; word < Masks.wordsFor(chunk.count); word++) {
                chunk.alive[word] |= chunk.verdicts[word];
            }
        }
    }

    private static void putInOrder(FixedColumn keys, long[] values, int count) {
        if (keys.type() == Keys.Type.FLOAT) {
            widenFloats(values, count);
        }
        if (!keys.holdsIntegers()) {
            rankDoubles(values, count);
        } else if (keys.unsigned() && keys.type() == Keys.Type.INT) {
            for (int i = 0; i < count; i++) {
                values[i] &= 0xffffffffL;
            }
        }
    }

    private static void widenFloats(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = Double.doubleToRawLongBits(Float.intBitsToFloat((int) values[i]));
        }
    }

    private static void rankDoubles(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = DoubleRank.flip(values[i]);
        }
    }
}
