package io.rowsieve.predicate.internal.selection;

import io.rowsieve.predicate.RowRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Lists of row ranges that ascend and do not touch. */
public final class Ranges {
    private Ranges() {}

    /** Adds a range that starts no earlier than the last one, joining the two if they touch. */
    public static void append(List<RowRange> ranges, RowRange range) {
        int last = ranges.size() - 1;
        if (last >= 0 && range.start() <= ranges.get(last).end()) {
            RowRange earlier = ranges.get(last);
            ranges.set(last, new RowRange(earlier.start(), Math.max(earlier.end(), range.end())));
        } else if (range.count() > 0) {
            ranges.add(range);
        }
    }

    /** Makes such a list of ranges that may overlap and come in any order. */
    static List<RowRange> joined(List<RowRange> any) {
        List<RowRange> joined = new ArrayList<>();
        any.stream().sorted(Comparator.comparingLong(RowRange::start)).forEachOrdered(range -> append(joined, range));
        return joined;
    }

    static List<RowRange> common(List<RowRange> these, List<RowRange> those) {
        return those.stream().flatMap(other -> within(these, other).stream()).toList();
    }

    static List<RowRange> within(List<RowRange> ranges, RowRange window) {
        List<RowRange> parts = new ArrayList<>();
        for (int i = firstEndingAfter(ranges, window.start());
                i < ranges.size() && ranges.get(i).start() < window.end();
                i++) {
            RowRange range = ranges.get(i);
            parts.add(new RowRange(Math.max(range.start(), window.start()), Math.min(range.end(), window.end())));
        }
        return parts;
    }

    static int firstEndingAfter(List<RowRange> ranges, long row) {
        int low = 0;
        int high = ranges.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ranges.get(middle).end() <= row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
