package io.rowsieve.internal.join;

import java.util.Arrays;

/**
 * A few ranges that hold all the longs that were added, and skip the largest gaps between them.
 *
 * <p>A value outside the ranges waits in a buffer. A full buffer is sorted into them, and then the smallest gaps are
 * closed. A gap once closed stays so, which makes the result depend a little on the order of the values. Keys that are
 * spread evenly soon make one range, and then cost one comparison each.
 */
final class Ranges {
    /** More than a summary has, so that a gap can wait until it is seen to be among the largest. */
    private static final int KEPT = 64;

    private static final int BUFFERED = 128;

    /** Values that jump between ranges would pay for trying the latest one each time. */
    private static final int SEARCHED_IN_A_ROW = 32;

    /** A gap is not worth a range if the ranges together are this many times as wide. */
    private static final double WIDTH_PER_GAP = 128;

    private final long[] lows = new long[KEPT + BUFFERED];
    private final long[] highs = new long[KEPT + BUFFERED];
    private int count;

    /** The range that the last value lay in or after. */
    private int latest;

    /** A gap up to this size is closed at once. */
    private long smallGap;

    /** The values that wait, and later the sizes of gaps. */
    private final long[] buffer = new long[KEPT + BUFFERED];

    private int waiting;

    void addAll(long[] values, int valueCount) {
        for (int next = 0; next < valueCount; ) {
            if (count > 0) {
                next = takeInLatest(values, next, valueCount);
            }
            for (int end = Math.min(valueCount, next + SEARCHED_IN_A_ROW); next < end; next++) {
                add(values[next]);
            }
        }
    }

    /** Takes the values that lie in the latest range or just past it, as sorted ones do. Returns the first other. */
    private int takeInLatest(long[] values, int from, int to) {
        long low = lows[latest];
        long high = highs[latest];
        int next = from;
        for (; next < to; next++) {
            long value = values[next];
            if (value < low || value > high) {
                if (value < low || Long.compareUnsigned(value - high, smallGap) > 0) {
                    break;
                }
                high = value;
            }
        }
        highs[latest] = high;
        return next;
    }

    void add(long value) {
        int range = 0;
        for (int left = count; left > 1; ) {
            int half = left >>> 1;
            range += lows[range + half] <= value ? half : 0;
            left -= half;
        }
        latest = range;
        if (count == 0 || value < lows[range] || value > highs[range]) {
            buffer[waiting++] = value;
            if (waiting == BUFFERED) {
                takeWaiting();
            }
        }
    }

    void addRange(long low, long high) {
        takeWaiting();
        int at = count++;
        for (; at > 0 && lows[at - 1] > low; at--) {
            lows[at] = lows[at - 1];
            highs[at] = highs[at - 1];
        }
        lows[at] = low;
        highs[at] = high;
        closeGaps(KEPT);
    }

    /** The low and the high end of each range, once there are at most so many. */
    long[] ends(int limit) {
        Ranges copy = new Ranges();
        copy.count = count;
        copy.waiting = waiting;
        System.arraycopy(lows, 0, copy.lows, 0, count);
        System.arraycopy(highs, 0, copy.highs, 0, count);
        System.arraycopy(buffer, 0, copy.buffer, 0, waiting);
        copy.takeWaiting();
        copy.closeGaps(limit);
        long[] ends = new long[2 * copy.count];
        Arrays.setAll(ends, end -> (end % 2 == 0 ? copy.lows : copy.highs)[end / 2]);
        return ends;
    }

    private void takeWaiting() {
        sort(buffer, waiting);
        int range = count - 1;
        count += waiting;
        for (int at = count - 1; waiting > 0; at--) {
            if (range >= 0 && lows[range] > buffer[waiting - 1]) {
                lows[at] = lows[range];
                highs[at] = highs[range--];
            } else {
                lows[at] = buffer[--waiting];
                highs[at] = lows[at];
            }
        }
        closeGaps(KEPT);
    }

    /** The ranges ascend by their low ends, and may overlap. The buffer is empty. */
    private void closeGaps(int limit) {
        closeGapsUpTo(1, count);
        double width = 0;
        for (int range = 0; range < count; range++) {
            width += 2.0 * (double) ((highs[range] - lows[range]) >>> 1);
        }
        smallGap = (long) (width / WIDTH_PER_GAP);
        closeGapsUpTo(smallGap, count);
        if (count <= limit) {
            return;
        }
        for (int range = 1; range < count; range++) {
            buffer[range - 1] = gapBefore(range, highs[range - 1]);
        }
        sort(buffer, count - 1);
        long size = buffer[count - 1 - limit];
        closeGapsUpTo(size - 1, count);
        closeGapsUpTo(size, count - limit);
    }

    /** It closes at most {@code most} of them. */
    private void closeGapsUpTo(long size, int most) {
        int last = 0;
        for (int range = 1; range < count; range++) {
            if (gapBefore(range, highs[last]) <= size && range - last <= most) {
                highs[last] = Math.max(highs[last], highs[range]);
            } else {
                lows[++last] = lows[range];
                highs[last] = highs[range];
            }
        }
        count = Math.min(count, last + 1);
        latest = 0;
    }

    /** From the end of the range before, and at most the greatest long. */
    private long gapBefore(int range, long end) {
        long gap = lows[range] - end;
        return lows[range] <= end ? 0 : gap < 0 ? Long.MAX_VALUE : gap;
    }

    /** The JDK's sort allocates for values that come in runs, as sorted keys do, which here cost one pass. */
    private static void sort(long[] values, int valueCount) {
        for (int i = 1; i < valueCount; i++) {
            long value = values[i];
            int at = i;
            for (; at > 0 && values[at - 1] > value; at--) {
                values[at] = values[at - 1];
            }
            values[at] = value;
        }
    }
}
