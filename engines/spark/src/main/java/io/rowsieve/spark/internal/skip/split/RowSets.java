package io.rowsieve.spark.internal.skip.split;

import io.rowsieve.predicate.RowRange;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Sets of a file's rows, counted from its first. A file with more rows than they can hold is read whole. */
public final class RowSets {
    private RowSets() {}

    /** Throws an {@link ArithmeticException} if a row is beyond an int. */
    public static RoaringBitmap of(List<RowRange> ranges) {
        RoaringBitmap rows = new RoaringBitmap();
        ranges.forEach(range -> rows.add(range.start(), (long) Math.toIntExact(range.end())));
        return rows;
    }

    public static RoaringBitmap within(RoaringBitmap rows, RowRange range) {
        return RoaringBitmap.and(rows, of(List.of(range)));
    }

    public static boolean touch(RoaringBitmap rows, RowRange range) {
        return range.count() > 0 && rows.intersects(range.start(), range.end());
    }

    public static List<RowRange> toRanges(RoaringBitmap rows) {
        List<RowRange> ranges = new ArrayList<>();
        for (long start = rows.nextValue(0); start >= 0; ) {
            long end = rows.nextAbsentValue((int) start);
            ranges.add(new RowRange(start, end));
            start = rows.nextValue((int) end);
        }
        return ranges;
    }
}
