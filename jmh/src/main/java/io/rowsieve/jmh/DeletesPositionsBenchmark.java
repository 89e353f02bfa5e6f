package io.rowsieve.jmh;

import io.rowsieve.Keys;

/** The positions as a column, as Delta Lake's row index is. */
@SuppressWarnings("NullAway.Init")
public class DeletesPositionsBenchmark extends PositionsContest {
    private Keys column;

    @Override
    protected void prepareOurs() {
        super.prepareOurs();
        column = Data.column(positions, offHeap);
    }

    @Override
    protected int oursAt(int first) {
        rows.selectAll(batchSize);
        vector.removeDeleted(column.slice(first, batchSize), rows);
        return rows.toRowIds(rowIds);
    }
}
