package io.rowsieve.jmh;

import io.rowsieve.DeletionCursor;

/** One position a call through a cursor, in the same loop as the peer's. */
@SuppressWarnings("NullAway.Init")
public class DeletesCursorBenchmark extends PositionsContest {
    private DeletionCursor cursor;

    @Override
    protected void prepareOurs() {
        super.prepareOurs();
        cursor = vector.cursor();
    }

    @Override
    protected int oursAt(int first) {
        DeletionCursor ours = cursor;
        int live = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[live] = row;
            live += ours.contains(positions[first + row]) ? 0 : 1;
        }
        return live;
    }
}
