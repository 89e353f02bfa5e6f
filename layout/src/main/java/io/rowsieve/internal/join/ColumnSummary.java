package io.rowsieve.internal.join;

import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.memory.Bytes;
import java.util.stream.IntStream;

/**
 * Ranges that hold every value of one column of a join's keys. They ascend, and include their ends.
 *
 * @param ends the low end of each range, and then the high end of each
 * @param isKnown if not, there is no range, and the values may be any
 * @param hasNull whether the column of a tuple may be null. That of a single column is the header's to say
 */
public record ColumnSummary(HeldColumn ends, int rangeCount, boolean isKnown, boolean hasNull) {
    static final int MAX_RANGES = 16;

    /** Of text. A longer key is cut short, as file formats do in their statistics. */
    static final int MAX_END_BYTES = 64;

    private static final int KNOWN = 1;
    private static final int HAS_NULL = 2;

    /** What version 1 tells, which stored no summary. */
    static ColumnSummary ofHeader(JoinShape shape, int column) {
        Summarizer summary = Summarizer.of(shape.columns().get(column));
        if (shape.hasBounds() && summary instanceof NumberSummarizer numbers) {
            numbers.addRange(shape.min(), shape.max());
        } else {
            summary.isKnown = false;
        }
        summary.hasNull = mayHaveNull(shape, column);
        return summary.finish();
    }

    static ColumnSummary read(ImageReader in, JoinShape shape, int column) {
        long start = in.position();
        JoinColumn type = shape.columns().get(column);
        int count = in.nextInt(0, MAX_RANGES, "the number of a summary's ranges");
        int flags = in.nextInt(0, KNOWN | (mayHaveNull(shape, column) ? HAS_NULL : 0), "a summary's flags");
        HeldColumn ends = StoredColumn.read(in, type, 2 * count);
        StoredColumn.check(ends, type, 2 * count, false, start);
        ColumnSummary summary = new ColumnSummary(ends, count, (flags & KNOWN) != 0, (flags & HAS_NULL) != 0);
        ImageReader.require(summary.fits(shape, type), start, "a summary's ranges do not fit the keys");
        return summary;
    }

    /** On the heap, so that it outlives the filter's memory. */
    ColumnSummary copy() {
        int[] all = IntStream.range(0, 2 * rangeCount).toArray();
        return new ColumnSummary(GrowingColumn.copyOf(ends, all).view(), rangeCount, isKnown, hasNull);
    }

    long wordCount() {
        return 1 + StoredColumn.wordsFor(ends, 2 * rangeCount);
    }

    /** Returns where the summary ends. */
    long writeTo(Bytes target, long start) {
        target.setInt(start, rangeCount);
        target.setInt(start + Integer.BYTES, (isKnown ? KNOWN : 0) | (hasNull ? HAS_NULL : 0));
        return StoredColumn.write(ends, 2 * rangeCount, target, start + Long.BYTES);
    }

    private static boolean mayHaveNull(JoinShape shape, int column) {
        return shape.columns().size() > 1 && shape.columns().get(column).nullSafe();
    }

    private boolean fits(JoinShape shape, JoinColumn type) {
        boolean fits = isKnown ? type.kind() != JoinColumn.Kind.HASH && (rangeCount > 0 || hasNull) : rangeCount == 0;
        for (int low = 0; low < rangeCount; low++) {
            int high = rangeCount + low;
            fits &= type.compare(ends, low, high) <= 0 && (low == 0 || type.compare(ends, high - 1, low) < 0);
        }
        for (int end = 0; ends.text() != null && end < 2 * rangeCount; end++) {
            fits &= HeldColumn.lengthOf(ends.word(end)) <= MAX_END_BYTES;
        }
        return fits
                && (!shape.hasBounds()
                        || (rangeCount > 0
                                && ends.highs() == null
                                && ends.word(0) == shape.min()
                                && ends.word(2 * rangeCount - 1) == shape.max()));
    }
}
