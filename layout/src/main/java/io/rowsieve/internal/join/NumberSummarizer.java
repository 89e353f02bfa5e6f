package io.rowsieve.internal.join;

import io.rowsieve.internal.join.JoinColumn.Kind;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.memory.DoubleRank;
import org.jspecify.annotations.Nullable;

/**
 * The ranges of numbers. Floats go by their {@link DoubleRank rank}. Those that do not fit a long have one range
 * below the others and one above. Ready hashes have no order that a source could use, and so no range.
 */
public final class NumberSummarizer extends Summarizer {
    private final boolean isFloat;
    private final Ranges narrow = new Ranges();
    private final WideRange below = new WideRange();
    private final WideRange above = new WideRange();

    NumberSummarizer(Kind kind) {
        isFloat = kind == Kind.FLOATING_POINT;
        isKnown = kind != Kind.HASH;
    }

    /** As {@code ValueSink.numbers}. */
    public void add(long[] low, long @Nullable [] high, int count) {
        if (!isKnown) {
            return;
        }
        if (high == null && !isFloat) {
            narrow.addAll(low, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            add(low[i], high == null ? low[i] >> 63 : high[i]);
        }
    }

    void addRange(long low, long high) {
        narrow.addRange(rankOf(low), rankOf(high));
    }

    @Override
    void addRange(HeldColumn values, int lowEntry, int highEntry) {
        long low = values.word(lowEntry);
        long high = values.word(highEntry);
        add(low, values.high(lowEntry));
        if (lowEntry == highEntry) {
            return;
        }
        add(high, values.high(highEntry));
        boolean fromBelow = values.high(lowEntry) != low >> 63;
        boolean toAbove = values.high(highEntry) != high >> 63;
        if ((fromBelow && values.high(lowEntry) >= 0) || (toAbove && values.high(highEntry) < 0)) {
            return; // It lies wholly to one side of the longs.
        }
        if (fromBelow) {
            add(Long.MAX_VALUE, -1);
        }
        if (toAbove) {
            add(Long.MIN_VALUE, 0);
        }
        addRange(fromBelow ? Long.MIN_VALUE : low, toAbove ? Long.MAX_VALUE : high);
    }

    @Override
    public ColumnSummary finish() {
        if (!isKnown) {
            return unknown(false);
        }
        int wideCount = below.count + above.count;
        long[] ranks = narrow.ends(ColumnSummary.MAX_RANGES - wideCount);
        int count = wideCount + ranks.length / 2;
        GrowingColumn ends = new GrowingColumn(false, 2 * count, 0);
        below.writeTo(ends, 0, count);
        for (int i = 0; i < ranks.length; i++) {
            long value = rankOf(ranks[i]);
            ends.setNumber(below.count + i / 2 + i % 2 * count, value, value >> 63);
        }
        above.writeTo(ends, count - 1, count);
        return new ColumnSummary(ends.view(), count, true, hasNull);
    }

    private void add(long low, long high) {
        if (high == low >> 63) {
            narrow.add(rankOf(low));
        } else {
            (high < 0 ? below : above).add(low, high);
        }
    }

    /** It is its own inverse. */
    private long rankOf(long value) {
        return isFloat ? DoubleRank.flip(value) : value;
    }

    private static final class WideRange {
        /** 1 once it has a number. */
        int count;

        private long leastLow;
        private long leastHigh;
        private long greatestLow;
        private long greatestHigh;

        void add(long low, long high) {
            if (count == 0 || JoinColumn.compareWide(low, high, leastLow, leastHigh) < 0) {
                leastLow = low;
                leastHigh = high;
            }
            if (count == 0 || JoinColumn.compareWide(low, high, greatestLow, greatestHigh) > 0) {
                greatestLow = low;
                greatestHigh = high;
            }
            count = 1;
        }

        void writeTo(GrowingColumn ends, int range, int rangeCount) {
            if (count > 0) {
                ends.setNumber(range, leastLow, leastHigh);
                ends.setNumber(rangeCount + range, greatestLow, greatestHigh);
            }
        }
    }
}
