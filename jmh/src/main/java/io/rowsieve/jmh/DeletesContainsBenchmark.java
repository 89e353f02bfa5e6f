package io.rowsieve.jmh;

import io.rowsieve.DeletionVector;

/** One position a call, in the same loop as the peer's. */
public class DeletesContainsBenchmark extends PositionsContest {
    @Override
    protected int oursAt(int first) {
        DeletionVector ours = vector;
        int live = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[live] = row;
            live += ours.contains(positions[first + row]) ? 0 : 1;
        }
        return live;
    }
}
