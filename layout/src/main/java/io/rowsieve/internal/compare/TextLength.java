package io.rowsieve.internal.compare;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.compare.Comparisons.Range;
import io.rowsieve.internal.keys.ArraysColumn;
import io.rowsieve.internal.keys.BinaryColumn;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.Numbers;
import java.math.BigInteger;
import java.util.List;

/**
 * Drops the strings that their length rules out, so that their bytes are not read. It follows no offset, and passes a
 * negative length on to the test that refuses it.
 */
final class TextLength implements CheapTest {
    private final LongRanges lengths;

    TextLength(int length, boolean exactly) {
        lengths = new LongRanges(
                exactly ? List.of(range(length, length), range(Long.MIN_VALUE, -1)) : List.of(range(length, -1)));
    }

    private static Range range(long low, long high) {
        return new Range(BigInteger.valueOf(low), BigInteger.valueOf(high));
    }

    /** Whether the lengths lie apart from the bytes, and may differ. */
    static boolean suits(Column keys) {
        return keys instanceof ArraysColumn
                || (keys instanceof BinaryColumn binary && !(binary.offsets() instanceof Numbers.Multiples));
    }

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Chunk chunk = scratch.chunk();
        Numbers stored = keys instanceof ArraysColumn arrays ? arrays.lengths() : ((BinaryColumn) keys).lengths();
        if (stored != null) {
            chunk.load(stored, first, chunk.values);
        } else {
            Numbers offsets = ((BinaryColumn) keys).offsets();
            chunk.load(offsets, first, chunk.pairs);
            chunk.load(offsets, first + 1, chunk.values);
            subtract(chunk.values, chunk.pairs, chunk.count);
        }
        lengths.testLoaded(lanes, chunk);
    }

    @Override
    public boolean takesAnyRow(Column keys) {
        return true;
    }

    private static void subtract(long[] ends, long[] starts, int count) {
        for (int i = 0; i < count; i++) {
            ends[i] -= starts[i];
        }
    }
}
