package io.rowsieve.internal.batch;

import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.FlatColumn;

/** A question that is put to each row's key. {@link Sieve} adds the chunks, the nulls and the dictionaries. */
public interface ChunkTest {
    /** Sets {@code chunk.alive} to whether each row of the scratch's chunk passes. */
    void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first);

    /** How many rows to take at a time. */
    default int chunkRows(Lanes lanes, Column keys) {
        return lanes.chunkRows();
    }

    /** Whether a chunk may hold rows that are null or not selected: whatever lies beneath them can do no harm. */
    default boolean takesAnyRow(Column keys) {
        return false;
    }

    /**
     * If it takes any row, the share that must be selected for the others to be read with them. Listing the selected
     * ones, gathering their keys and spreading their verdicts costs a third of a probe on Ice Lake.
     */
    default double minSelectedShare() {
        return 5.0 / 6;
    }

    /** Whether null rows pass. It is asked only when a selected row is null, so it may also refuse the batch. */
    default boolean passesNull(Column keys) {
        return false;
    }
}
