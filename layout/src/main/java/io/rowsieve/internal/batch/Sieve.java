package io.rowsieve.internal.batch;

import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DictionaryColumn;
import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.memory.Masks;

/**
 * Narrows a batch by any {@link ChunkTest}. A dictionary's entries are tested once each, and only those in use.
 *
 * <p>Each call covers elements {@code [first, first + size)} of a column. Bit {@code i} of a mask stands for row
 * {@code i}, and its bits from {@code size} on are clear. The work is done on a copy of the mask, so a call that finds
 * bad keys changes nothing.
 */
public final class Sieve {
    private static final ChunkTest NOT_NULL =
            (lanes, scratch, keys, first) -> Masks.fill(scratch.chunk().alive, scratch.chunk().count);

    private Sieve() {}

    /** Clears the mask's bit for each row that fails. */
    public static void narrow(
            Lanes lanes, Scratch scratch, ChunkTest test, Column keys, int first, int size, long[] mask) {
        NullSplit rows = splitRows(scratch, keys, first, size, mask);
        narrow(lanes, scratch, test, keys, first, rows);
        rows.copyTo(mask);
    }

    /** Whether any row of the mask passes. It stops after the first chunk with one, and leaves the mask as it is. */
    public static boolean anyPasses(
            Lanes lanes, Scratch scratch, ChunkTest test, Column keys, int first, int size, long[] mask) {
        return anyPasses(lanes, scratch, test, keys, first, splitRows(scratch, keys, first, size, mask));
    }

    /** Clears the mask's bit for each row that is null, or whose dictionary entry is. */
    public static void removeNulls(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask) {
        if (keys instanceof DictionaryColumn dictionary
                && dictionary.entries().validity().mayHaveNulls()) {
            narrow(lanes, scratch, NOT_NULL, keys, first, size, mask);
        } else {
            keys.validity().removeNulls(first, size, mask);
        }
    }

    /** Clears the mask's bit for each row whose id is null, or is not set among the {@code entryCount} entries. */
    public static void lookUp(
            Lanes lanes,
            Scratch scratch,
            FixedColumn ids,
            int first,
            int size,
            long[] mask,
            long[] entries,
            int entryCount) {
        NullSplit rows = splitRows(scratch, ids, first, size, mask);
        lookUp(lanes, scratch, ids, first, rows, entries, entryCount);
        rows.copyTo(mask);
    }

    static NullSplit splitRows(Scratch scratch, Column keys, int first, int size, long[] mask) {
        scratch.rows.copyFrom(mask, size);
        scratch.rows.split(keys.validity(), first);
        return scratch.rows;
    }

    /** The entries that the rows name. Every id is checked. */
    static NullSplit usedEntries(Lanes lanes, Scratch scratch, DictionaryColumn keys, int first, NullSplit rows) {
        NullSplit entries = scratch.entries;
        entries.clear(keys.entryCount());
        long[] used = entries.values;
        Chunk chunk = scratch.chunk();
        for (chunk.rewind(); chunk.advance(rows.values, rows.size, lanes); ) {
            LookUp.loadIds(chunk, keys.ids(), first, keys.entryCount());
            for (int slot = 0; slot < chunk.count; slot++) {
                long id = chunk.values[slot];
                used[(int) (id >>> 6)] |= 1L << id;
            }
        }
        entries.split(keys.entries().validity(), keys.firstEntry());
        return entries;
    }

    private static void narrow(Lanes lanes, Scratch scratch, ChunkTest test, Column keys, int first, NullSplit rows) {
        boolean nullsPass = rows.hasNulls && test.passesNull(keys);
        if (keys instanceof DictionaryColumn dictionary) {
            NullSplit entries = usedEntries(lanes, scratch, dictionary, first, rows);
            narrow(lanes, scratch, test, dictionary.entries(), dictionary.firstEntry(), entries);
            lookUp(lanes, scratch, dictionary.ids(), first, rows, entries.values, entries.size);
        } else {
            testChunks(lanes, scratch, test, (FlatColumn) keys, first, rows, false);
        }
        if (nullsPass) {
            rows.restoreNulls();
        }
    }

    private static boolean anyPasses(
            Lanes lanes, Scratch scratch, ChunkTest test, Column keys, int first, NullSplit rows) {
        boolean any;
        if (keys instanceof DictionaryColumn dictionary) {
            NullSplit entries = usedEntries(lanes, scratch, dictionary, first, rows);
            any = anyPasses(lanes, scratch, test, dictionary.entries(), dictionary.firstEntry(), entries);
        } else {
            any = testChunks(lanes, scratch, test, (FlatColumn) keys, first, rows, true);
        }
        return any || (rows.hasNulls && test.passesNull(keys));
    }

    private static void lookUp(
            Lanes lanes, Scratch scratch, FixedColumn ids, int first, NullSplit rows, long[] entries, int entryCount) {
        scratch.lookUp.aimAt(entries, entryCount);
        try {
            testChunks(lanes, scratch, scratch.lookUp, ids, first, rows, false);
        } finally {
            scratch.lookUp.forget();
        }
    }

    /** Narrows the rows, and returns whether one passed. With {@code stopEarly}, later chunks are then left alone. */
    private static boolean testChunks(
            Lanes lanes,
            Scratch scratch,
            ChunkTest test,
            FlatColumn keys,
            int first,
            NullSplit rows,
            boolean stopEarly) {
        Chunk chunk = scratch.chunk();
        boolean any = false;
        for (chunk.rewind(); !(any && stopEarly) && chunk.advance(rows.values, rows.size, lanes); ) {
            test.test(lanes, scratch, keys, first);
            any |= lanes.masks().keepWhere(rows.values, chunk.fromWord, chunk.toWord, chunk.alive) > 0;
        }
        return any;
    }
}
