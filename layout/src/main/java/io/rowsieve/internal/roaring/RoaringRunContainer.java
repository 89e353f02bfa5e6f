package io.rowsieve.internal.roaring;

import static io.rowsieve.internal.roaring.RoaringBytes.lowerBound;
import static io.rowsieve.internal.roaring.RoaringBytes.malformed;
import static io.rowsieve.internal.roaring.RoaringBytes.u16;

import io.rowsieve.internal.memory.Bytes;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * A container of runs: their count, then for each its start and its length less one.
 *
 * <p>Every walk clips a run to what is left of its range, so damaged, overlapping runs cannot report a value twice.
 */
public final class RoaringRunContainer implements RoaringContainer {
    public static final RoaringContainer INSTANCE = new RoaringRunContainer();

    private static final int HEADER = Character.BYTES;
    private static final int STRIDE = Integer.BYTES;

    private RoaringRunContainer() {}

    @Override
    public int byteSize(Bytes bytes, long at, int cardinality) {
        int runs = u16(bytes, at);
        if (runs == 0 || runs > cardinality) {
            throw malformed(at, "a run container of " + cardinality + " values cannot have " + runs + " runs");
        }
        return HEADER + STRIDE * runs;
    }

    static boolean contains(Bytes bytes, long at, int value) {
        int run = run(bytes, at, seek(bytes, at, value, 0));
        return Integer.compareUnsigned(value - start(run), run >>> 16) <= 0;
    }

    @Override
    public int first(Bytes bytes, long at, int cardinality, int from, int to) {
        for (int index = seek(bytes, at, from, 0), runs = u16(bytes, at); index < runs; index++) {
            int run = run(bytes, at, index);
            if (end(run) > from) {
                return Math.min(Math.max(start(run), from), to);
            }
        }
        return to;
    }

    @Override
    public int last(Bytes bytes, long at, int cardinality) {
        return Math.min(end(run(bytes, at, u16(bytes, at) - 1)), SPAN) - 1;
    }

    @Override
    public int count(Bytes bytes, long at, int cardinality, int from, int to) {
        int count = 0;
        int next = from;
        for (int index = seek(bytes, at, from, 0), runs = u16(bytes, at); index < runs && next < to; index++) {
            int run = run(bytes, at, index);
            int start = clip(start(run), next, to);
            next = clip(end(run), start, to);
            count += next - start;
        }
        return count;
    }

    @Override
    public void forEach(Bytes bytes, long at, int cardinality, int from, int to, long base, LongConsumer consumer) {
        int next = from;
        for (int index = seek(bytes, at, from, 0), runs = u16(bytes, at); index < runs && next < to; index++) {
            int run = run(bytes, at, index);
            int start = clip(start(run), next, to);
            next = clip(end(run), start, to);
            for (int value = start; value < next; value++) {
                consumer.accept(base + value);
            }
        }
    }

    @Override
    public void forEachRun(Bytes bytes, long at, int cardinality, int from, int to, long base, RunJoiner joiner) {
        int next = from;
        for (int index = seek(bytes, at, from, 0), runs = u16(bytes, at); index < runs && next < to; index++) {
            int run = run(bytes, at, index);
            int start = clip(start(run), next, to);
            next = clip(end(run), start, to);
            if (start < next) {
                joiner.add(base + start, base + next);
            }
        }
    }

    @Override
    public void mark(Bytes bytes, long at, int cardinality, int from, int to, long[] mask, int row, WalkState state) {
        int next = from;
        for (int index = seek(bytes, at, from, state.elementHint), runs = u16(bytes, at);
                index < runs && next < to;
                index++) {
            int run = run(bytes, at, index);
            int start = clip(start(run), next, to);
            next = clip(end(run), start, to);
            if (start < next) {
                fill(mask, row + (start - from), row + (next - from));
            }
            state.elementHint = start(run) <= to ? index + 1 : index;
        }
    }

    @Override
    public int validate(Bytes bytes, long at, int cardinality) {
        int count = 0;
        int previousEnd = 0;
        for (int index = 0, runs = u16(bytes, at); index < runs; index++) {
            int run = run(bytes, at, index);
            if (start(run) < previousEnd) {
                throw malformed(offset(at, index), "the runs of a run container overlap or do not ascend");
            }
            previousEnd = end(run);
            if (previousEnd > SPAN) {
                throw malformed(offset(at, index), "a run goes past 65535, to " + (previousEnd - 1));
            }
            count += previousEnd - start(run);
        }
        return count;
    }

    /** The last run that starts at or before {@code value}, else the first. The guess is how many runs do so. */
    private static int seek(Bytes bytes, long at, int value, int guess) {
        return Math.max(lowerBound(bytes, at + HEADER, STRIDE, u16(bytes, at), value + 1, guess) - 1, 0);
    }

    private static void fill(long[] mask, int from, int to) {
        int first = from >>> 6;
        int last = (to - 1) >>> 6;
        if (first == last) {
            mask[first] |= (-1L << from) & (-1L >>> -to);
        } else {
            mask[first] |= -1L << from;
            Arrays.fill(mask, first + 1, last, -1L);
            mask[last] = -1L >>> -to;
        }
    }

    private static int clip(int value, int min, int max) {
        return Math.min(Math.max(value, min), max);
    }

    private static long offset(long at, int index) {
        return at + HEADER + (long) STRIDE * index;
    }

    private static int run(Bytes bytes, long at, int index) {
        return bytes.getInt(offset(at, index));
    }

    private static int start(int run) {
        return run & 0xFFFF;
    }

    private static int end(int run) {
        return start(run) + (run >>> 16) + 1;
    }
}
