package io.rowsieve.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DictionaryColumn;
import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.RuntimeHashedColumn;
import io.rowsieve.internal.keys.TupleColumn;
import io.rowsieve.internal.keys.Validity;
import io.rowsieve.internal.memory.Masks;

/**
 * Narrows a batch by any {@link ChunkTest}. Of a small dictionary, the entries in use are tested once each. A large one
 * is read row by row, so that a batch costs nothing for the entries that it does not name.
 *
 * <p>Each call covers elements {@code [first, first + size)} of a column. Bit {@code i} of a mask stands for row
 * {@code i}, and its bits from {@code size} on are clear. The work is done on a copy of the mask, so a call that finds
 * bad keys changes nothing.
 */
public final class Sieve {
    private Sieve() {}

    /** Clears the mask's bit for each row that fails. */
    public static void narrow(
            Lanes lanes, Scratch scratch, ChunkTest test, Column keys, int first, int size, long[] mask) {
        NullSplit rows = splitRows(lanes, scratch, keys, first, size, mask);
        narrow(lanes, scratch, test, keys, first, rows);
        rows.copyTo(mask);
    }

    /** Whether any row of the mask passes. It stops after the first chunk with one, and leaves the mask as it is. */
    public static boolean anyPasses(
            Lanes lanes, Scratch scratch, ChunkTest test, Column keys, int first, int size, long[] mask) {
        return anyPasses(lanes, scratch, test, keys, first, splitRows(lanes, scratch, keys, first, size, mask));
    }

    /** Clears the mask's bit for each row that is null, or whose dictionary entry is, or any part of whose tuple is. */
    public static void removeNulls(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask) {
        if (keys instanceof RuntimeHashedColumn hashed) {
            removeNulls(lanes, scratch, hashed.keys(), first, size, mask);
        } else if (keys instanceof TupleColumn tuples) {
            withoutNullParts(lanes, scratch, tuples, 0, first, size, mask).copyTo(mask);
        } else if (hasNullEntries(keys)) {
            splitByRow(lanes, scratch, keys, first, size, mask).copyTo(mask);
        } else {
            keys.validity().removeNulls(first, size, mask);
        }
    }

    /** Clears the mask's bit for each row whose id is not set among the {@code entryCount} entries, or is a null that fails. */
    public static void lookUp(
            Lanes lanes,
            Scratch scratch,
            FixedColumn ids,
            int first,
            int size,
            long[] mask,
            long[] entries,
            int entryCount,
            boolean nullsPass) {
        NullSplit rows = splitRows(lanes, scratch, ids, first, size, mask);
        lookUp(lanes, scratch, ids, first, rows, entries, entryCount);
        if (nullsPass && rows.hasNulls) {
            rows.restoreNulls();
        }
        rows.copyTo(mask);
    }

    /**
     * Whether the keys are a dictionary whose entries repeat often enough in a batch to repay marking them and looking
     * each row up. On Ice Lake that costs most of a probe of a long, and a quarter of that of a string.
     */
    static boolean goesByEntry(Column keys, int size) {
        return keys instanceof DictionaryColumn dictionary
                && dictionary.entryCount() <= (keys.type() == Keys.Type.BYTES ? 2L * size : size / 2);
    }

    /** The rows with null entries count as null too, unless the batch {@link #goesByEntry}. */
    static NullSplit splitRows(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask) {
        return goesByEntry(keys, size)
                ? splitByValidity(scratch, keys, first, size, mask)
                : splitEveryRow(lanes, scratch, keys, first, size, mask);
    }

    /** The rows with null entries count as null too. */
    static NullSplit splitEveryRow(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask) {
        return hasNullEntries(keys)
                ? splitByRow(lanes, scratch, keys, first, size, mask)
                : splitByValidity(scratch, keys, first, size, mask);
    }

    private static NullSplit splitByValidity(Scratch scratch, Column keys, int first, int size, long[] mask) {
        scratch.rows.copyFrom(mask, size);
        scratch.rows.split(keys.validity(), first);
        return scratch.rows;
    }

    /** A copy of the mask without the rows that are null in any part, other than those whose bit is set in {@code spared}. */
    static NullSplit withoutNullParts(
            Lanes lanes, Scratch scratch, TupleColumn keys, long spared, int first, int size, long[] mask) {
        NullSplit rows = scratch.tupleRows;
        rows.copyFrom(mask, size);
        for (int index = 0; index < keys.parts().size(); index++) {
            TupleColumn.Part part = keys.parts().get(index);
            if ((spared >>> index & 1) == 0) {
                removeNulls(lanes, scratch, part.column(), part.first() + first, size, rows.values);
            }
        }
        return rows;
    }

    /** The entries that the rows name. Every id is checked. */
    static NullSplit usedEntries(Lanes lanes, Scratch scratch, DictionaryColumn keys, int first, NullSplit rows) {
        NullSplit entries = scratch.entries;
        entries.clear(keys.entryCount());
        long[] used = entries.values;
        Chunk chunk = scratch.chunk();
        for (chunk.rewind(); chunk.advance(rows.values, rows.size, lanes); ) {
            chunk.loadIds(keys.ids(), first, keys.entryCount());
            for (int slot = 0; slot < chunk.count; slot++) {
                long id = chunk.values[slot];
                used[(int) (id >>> 6)] |= 1L << id;
            }
        }
        entries.split(keys.entries().validity(), keys.firstEntry());
        return entries;
    }

    private static boolean hasNullEntries(Column keys) {
        return keys instanceof DictionaryColumn && keys.flat().validity().mayHaveNulls();
    }

    private static NullSplit splitByRow(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask) {
        NullSplit rows = scratch.rows;
        rows.copyFrom(mask, size);
        rows.startSplit();
        keys.validity().removeNulls(first, size, rows.values);
        testChunks(lanes, scratch, NotNull.TEST, keys, first, rows, false);
        rows.endSplit();
        return rows;
    }

    private static void narrow(Lanes lanes, Scratch scratch, ChunkTest test, Column keys, int first, NullSplit rows) {
        boolean nullsPass = rows.hasNulls && test.passesNull(keys);
        if (goesByEntry(keys, rows.size) && keys instanceof DictionaryColumn dictionary) {
            NullSplit entries = usedEntries(lanes, scratch, dictionary, first, rows);
            narrow(lanes, scratch, test, dictionary.entries(), dictionary.firstEntry(), entries);
            lookUp(lanes, scratch, dictionary.ids(), first, rows, entries.values, entries.size);
        } else {
            testChunks(lanes, scratch, test, keys, first, rows, false);
        }
        if (nullsPass) {
            rows.restoreNulls();
        }
    }

    private static boolean anyPasses(
            Lanes lanes, Scratch scratch, ChunkTest test, Column keys, int first, NullSplit rows) {
        boolean any;
        if (goesByEntry(keys, rows.size) && keys instanceof DictionaryColumn dictionary) {
            NullSplit entries = usedEntries(lanes, scratch, dictionary, first, rows);
            any = anyPasses(lanes, scratch, test, dictionary.entries(), dictionary.firstEntry(), entries);
        } else {
            any = testChunks(lanes, scratch, test, keys, first, rows, true);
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
            Lanes lanes, Scratch scratch, ChunkTest test, Column keys, int first, NullSplit rows, boolean stopEarly) {
        Chunk chunk = scratch.chunk();
        long[] mask = rows.values;
        boolean takesAnyRow = test.takesAnyRow(keys);
        int capacity = test.chunkRows(lanes, keys);
        boolean any = false;
        for (chunk.rewind(); !(any && stopEarly); ) {
            boolean overGaps = takesAnyRow && chunk.advanceOverGaps(mask, rows.size, capacity, test.minSelectedShare());
            if (!overGaps && !chunk.advance(mask, rows.size, lanes, capacity)) {
                break;
            }
            test.test(lanes, scratch, keys.flat(), chunk.locate(keys, first));
            any |= overGaps
                    ? Masks.and(mask, chunk.fromWord, chunk.toWord, chunk.alive)
                    : lanes.masks().keepWhere(mask, chunk.fromWord, chunk.toWord, chunk.alive) > 0;
        }
        return any;
    }

    private static final class NotNull implements ChunkTest {
        static final ChunkTest TEST = new NotNull();

        @Override
        public void test(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
            Chunk chunk = scratch.chunk();
            Validity validity = keys.validity();
            Masks.fill(chunk.alive, chunk.count);
            for (int slot = 0; slot < chunk.count; slot++) {
                if (validity.isNull(first + chunk.element(slot))) {
                    chunk.alive[slot >>> 6] ^= 1L << slot;
                }
            }
        }
    }
}
