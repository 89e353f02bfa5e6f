package io.rowsieve.internal.batch;

import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.memory.Masks;

/** Passes the ids whose bit is set in a mask of entries. A scratch keeps one, so that a call allocates nothing. */
final class LookUp implements ChunkTest {
    private static final long[] NO_ENTRIES = {};

    private long[] entries = NO_ENTRIES;
    private int entryCount;

    void aimAt(long[] newEntries, int newEntryCount) {
        entries = newEntries;
        entryCount = newEntryCount;
    }

    /** The mask may be another selection's, which this one must not keep alive. */
    void forget() {
        aimAt(NO_ENTRIES, 0);
    }

    @Override
    public void test(Lanes lanes, Scratch scratch, FlatColumn ids, int first) {
        Chunk chunk = scratch.chunk();
        chunk.loadIds((FixedColumn) ids, first, entryCount);
        Masks.gather(entries, chunk.values, chunk.count, chunk.alive);
    }
}
