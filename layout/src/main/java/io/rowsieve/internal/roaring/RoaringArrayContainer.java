package io.rowsieve.internal.roaring;

import static io.rowsieve.internal.roaring.RoaringBytes.lowerBound;
import static io.rowsieve.internal.roaring.RoaringBytes.u16;

import io.rowsieve.MalformedDataException;
import io.rowsieve.internal.memory.Bytes;
import java.util.function.LongConsumer;

/** A container of up to 4,096 ascending 16-bit values. */
public final class RoaringArrayContainer implements RoaringContainer {
    public static final RoaringContainer INSTANCE = new RoaringArrayContainer();
    static final int MAX_CARDINALITY = 4096;

    private static final int STRIDE = Character.BYTES;
    private static final int VALUES_PER_LONG = Long.BYTES / STRIDE;
    private static final int WINDOW = 3 * VALUES_PER_LONG;
    private static final long EACH_VALUE = 0x0001_0001_0001_0001L;

    private RoaringArrayContainer() {}

    @Override
    public int byteSize(Bytes bytes, long at, int cardinality) {
        return STRIDE * cardinality;
    }

    /**
     * A binary search waits for a dozen reads in turn. Deleted rows are mostly spread evenly, so two guesses land within
     * a few values of the place, and the values around it are compared at once. Any other spread costs the search too.
     */
    static boolean contains(Bytes bytes, long at, int cardinality, int value) {
        if (cardinality >= WINDOW) {
            int guess = (value * cardinality) >>> 16;
            guess = improve(bytes, at, cardinality, value, guess);
            guess = improve(bytes, at, cardinality, value, guess);
            int first = Math.min(Math.max(guess - WINDOW / 2, 0), cardinality - WINDOW);
            long low = bytes.getLong(offset(at, first));
            long middle = bytes.getLong(offset(at, first + VALUES_PER_LONG));
            long high = bytes.getLong(offset(at, first + 2 * VALUES_PER_LONG));
            if ((char) low <= value && value <= high >>> 48) {
                long wanted = value * EACH_VALUE;
                return (zeroValues(low ^ wanted) | zeroValues(middle ^ wanted) | zeroValues(high ^ wanted)) != 0;
            }
        }
        int index = lowerBound(bytes, at, STRIDE, cardinality, value);
        return index < cardinality && u16(bytes, offset(at, index)) == value;
    }

    private static int improve(Bytes bytes, long at, int cardinality, int value, int guess) {
        int index = Math.min(Math.max(guess, 0), cardinality - 1);
        return index + (((value - u16(bytes, offset(at, index))) * cardinality) >> 16);
    }

    /** Not 0 if one of the four 16-bit values is. */
    private static long zeroValues(long values) {
        return (values - EACH_VALUE) & ~values & EACH_VALUE << 15;
    }

    @Override
    public int first(Bytes bytes, long at, int cardinality, int from, int to) {
        int index = lowerBound(bytes, at, STRIDE, cardinality, from);
        return index == cardinality ? to : Math.min(u16(bytes, offset(at, index)), to);
    }

    @Override
    public int last(Bytes bytes, long at, int cardinality) {
        return u16(bytes, offset(at, cardinality - 1));
    }

    @Override
    public int count(Bytes bytes, long at, int cardinality, int from, int to) {
        int start = lowerBound(bytes, at, STRIDE, cardinality, from, 0);
        // Ascending values cannot outnumber their range, which also shortens the second search.
        return lowerBound(bytes, offset(at, start), STRIDE, Math.min(cardinality - start, to - from), to);
    }

    @Override
    public void forEach(Bytes bytes, long at, int cardinality, int from, int to, long base, LongConsumer consumer) {
        int index = lowerBound(bytes, at, STRIDE, cardinality, from, 0);
        int previous = from - 1;
        // Four values a read: there is no scratch space here, and each read may be a virtual call.
        for (; index + VALUES_PER_LONG <= cardinality; index += VALUES_PER_LONG) {
            long values = bytes.getLong(offset(at, index));
            int a = (char) values;
            int b = (char) (values >>> 16);
            int c = (char) (values >>> 32);
            int d = (char) (values >>> 48);
            if (d >= to || a <= previous || b <= a || c <= b || d <= c) {
                break;
            }
            consumer.accept(base + a);
            consumer.accept(base + b);
            consumer.accept(base + c);
            consumer.accept(base + d);
            previous = d;
        }
        for (; index < cardinality; index++) {
            int value = u16(bytes, offset(at, index));
            if (value >= to) {
                return;
            }
            if (value <= previous) {
                throw unsorted(at, index);
            }
            consumer.accept(base + value);
            previous = value;
        }
    }

    @Override
    public void mark(Bytes bytes, long at, int cardinality, int from, int to, long[] mask, int row, WalkState state) {
        int index = lowerBound(bytes, at, STRIDE, cardinality, from, from == 0 ? 0 : state.elementHint);
        char[] values = state.values;
        // Where the range ends is not known yet. Copying a little more than an even spread would put in it is
        // cheaper than searching.
        int expected = ((to - from) * cardinality) >>> 16;
        int step = Math.min(expected + (expected >>> 2) + 16, values.length);
        while (index < cardinality) {
            int copied = Math.min(step, cardinality - index);
            bytes.getChars(offset(at, index), values, 0, copied);
            int marked = state.lanes.markValues(values, copied, from, to, mask, row, state.flags);
            index += marked;
            if (marked < copied) {
                if (values[marked] < from) {
                    throw unsorted(at, index);
                }
                break;
            }
            step = Math.min(2 * step, values.length);
        }
        state.elementHint = index;
    }

    @Override
    public int validate(Bytes bytes, long at, int cardinality) {
        for (int index = 1; index < cardinality; index++) {
            if (u16(bytes, offset(at, index)) <= u16(bytes, offset(at, index - 1))) {
                throw unsorted(at, index);
            }
        }
        return cardinality;
    }

    private static long offset(long at, int index) {
        return at + (long) STRIDE * index;
    }

    private static MalformedDataException unsorted(long at, int index) {
        return RoaringBytes.malformed(offset(at, index), "the values of an array container do not ascend");
    }
}
