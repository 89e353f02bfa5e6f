package io.rowsieve.predicate.internal.selection;

import io.rowsieve.DeletionVector;
import io.rowsieve.predicate.RowRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Cuts out of ranges the runs of deleted rows that may cover a page. It does not know where pages end, since their
 * indexes are read only for the predicate's columns, and only where they can rule out rows.
 */
final class DeletedRuns {
    /** A column of the selection has fewer pages than this, unless they have {@link #MAX_SHORTEST} rows or more. */
    private static final int MANY_PAGES = 1 << 14;

    private static final int MIN_SHORTEST = 4;
    private static final int MAX_SHORTEST = 1024;

    private final DeletionVector deletes;

    /** Shorter runs stay, unless they lie at an end. That bounds the ranges that scattered deletes can make. */
    private final long shortest;

    /** For a selection of so many rows. */
    DeletedRuns(DeletionVector deletes, long rows) {
        this.deletes = deletes;
        shortest = Math.max(MIN_SHORTEST, Math.min(MAX_SHORTEST, rows / MANY_PAGES));
    }

    List<RowRange> cutFrom(RowRange range) {
        List<RowRange> left = new ArrayList<>();
        long start = range.start() + runFrom(range.start(), range.end());
        long end = range.end() - runUpTo(range.end(), start);
        // A run that is long enough covers one of these blocks, so the work does not grow with the number of runs.
        long block = shortest / 2;
        for (long at = start; at < end - block && deletes.cardinality() >= shortest; at += block) {
            if (deletes.allDeleted(at, at + block)) {
                long first = at - runUpTo(at, start);
                at += runFrom(at, end);
                if (at - first >= shortest) {
                    left.add(new RowRange(start, first));
                    start = at;
                }
                at -= block - 1;
            }
        }
        Ranges.append(left, new RowRange(start, end));
        return left;
    }

    private long runFrom(long row, long limit) {
        return longest(limit - row, length -> deletes.allDeleted(row, row + length));
    }

    private long runUpTo(long row, long limit) {
        return longest(row - limit, length -> deletes.allDeleted(row - length, row));
    }

    /** The greatest length up to a limit that passes, where every shorter one does too. */
    private static long longest(long limit, LongPredicate passes) {
        long length = 0;
        for (long step = Long.highestOneBit(limit); step > 0; step /= 2) {
            length += step <= limit - length && passes.test(length + step) ? step : 0;
        }
        return length;
    }
}
