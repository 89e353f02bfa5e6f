package io.rowsieve.internal.compare;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.ChunkTest;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.compare.Comparisons.Range;
import io.rowsieve.internal.join.JoinColumn;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DecimalColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.memory.Masks;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;

/** See {@link Comparisons#withinWide}. Most wide decimals fit a long, and only the others are compared one by one. */
final class WideRanges implements ChunkTest {
    private static final BigInteger LONG_MIN = BigInteger.valueOf(Long.MIN_VALUE);
    private static final BigInteger LONG_MAX = BigInteger.valueOf(Long.MAX_VALUE);

    private final LongRanges amongLongs;

    /** For each range, the low and the high half of its first number, and then those of its last. */
    private final long[] halves;

    WideRanges(List<Range> ranges) {
        amongLongs = new LongRanges(ranges.stream()
                .map(range -> new Range(range.low().max(LONG_MIN), range.high().min(LONG_MAX)))
                .filter(range -> range.low().compareTo(range.high()) <= 0)
                .toList());
        halves = ranges.stream()
                .flatMap(range -> List.of(range.low(), range.high()).stream())
                .flatMapToLong(end ->
                        LongStream.of(end.longValue(), end.shiftRight(Long.SIZE).longValue()))
                .toArray();
    }

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        amongLongs.test(lanes, scratch, keys, first);
        if (!(keys instanceof DecimalColumn decimals) || !decimals.mayBeWide()) {
            return;
        }
        Chunk chunk = scratch.chunk();
        // That test has left the low halves in the chunk's values.
        chunk.load(decimals.high(), first, chunk.pairs);
        for (int slot = 0; slot < chunk.count; slot++) {
            if (chunk.pairs[slot] != chunk.values[slot] >> 63) {
                Masks.set(chunk.alive, slot, holds(chunk.values[slot], chunk.pairs[slot]));
            }
        }
    }

    @Override
    public boolean takesAnyRow(Column keys) {
        return !keys.mayHoldBadKeys();
    }

    private boolean holds(long low, long high) {
        for (int at = 0; at < halves.length; at += 4) {
            if (JoinColumn.compareWide(low, high, halves[at], halves[at + 1]) >= 0
                    && JoinColumn.compareWide(low, high, halves[at + 2], halves[at + 3]) <= 0) {
                return true;
            }
        }
        return false;
    }
}
