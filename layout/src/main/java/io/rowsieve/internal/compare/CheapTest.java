package io.rowsieve.internal.compare;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.ChunkTest;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.keys.Column;

/** A test that costs less than picking out the selected rows does, and so reads the others too unless they are most. */
interface CheapTest extends ChunkTest {
    @Override
    default int chunkRows(Lanes lanes, Column keys) {
        return Chunk.ROWS;
    }

    @Override
    default boolean takesAnyRow(Column keys) {
        return !keys.mayHoldBadKeys();
    }

    @Override
    default double minSelectedShare() {
        return 0.125;
    }
}
