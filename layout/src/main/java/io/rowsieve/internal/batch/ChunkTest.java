package io.rowsieve.internal.batch;

import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.FlatColumn;

/** A question that is put to each row's key. {@link Sieve} adds the chunks, the nulls and the dictionaries. */
public interface ChunkTest {
    /** Sets {@code chunk.alive} to whether each row of the scratch's chunk passes. None of them is null. */
    void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first);

    /** Whether null rows pass. It is asked only when a selected row is null, so it may also refuse the batch. */
    default boolean passesNull(Column keys) {
        return false;
    }
}
