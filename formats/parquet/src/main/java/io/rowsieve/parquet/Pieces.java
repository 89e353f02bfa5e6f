package io.rowsieve.parquet;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.internal.index.GroupIndex;
import io.rowsieve.predicate.internal.index.Statistics;
import java.util.IdentityHashMap;

/**
 * A row group, cut wherever a page of any column ends, and pointed at one piece after another. A piece is known by the
 * pages that it lies in, and by the group's statistics for the columns that have none.
 */
final class Pieces implements GroupIndex {
    private final RowGroupIndex group;
    private final RowRange groupRows;
    private final IdentityHashMap<Column, PageCursor> cursors;

    // Counted from the group's first row.
    private long start;
    private long end;

    Pieces(RowGroupIndex group, RowRange groupRows, IdentityHashMap<Column, PageCursor> cursors) {
        this.group = group;
        this.groupRows = groupRows;
        this.cursors = cursors;
    }

    /** Moves to the next piece, and returns whether there is one. */
    boolean next() {
        start = end;
        end = groupRows.count();
        if (start == end) {
            return false;
        }
        for (PageCursor cursor : cursors.values()) {
            end = Math.min(end, cursor.moveTo(start));
        }
        return true;
    }

    RowRange rows() {
        return new RowRange(groupRows.start() + start, groupRows.start() + end);
    }

    @Override
    public void statistics(Column column, Statistics into) {
        PageCursor cursor = cursors.get(column);
        if (cursor == null) {
            group.statistics(column, into);
        } else {
            cursor.addStatistics(into);
        }
    }

    @Override
    public boolean isUnchanged(Column column) {
        PageCursor cursor = cursors.get(column);
        return cursor == null ? start > 0 : cursor.beganBefore(start);
    }
}
