package io.rowsieve.internal;

import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.memory.Bytes;

/**
 * The batch operations of a Bloom filter, with their scratch space. One thread uses it at a time, and it keeps no
 * reference to its arguments.
 *
 * <p>Each call covers rows {@code [first, first + size)} of a column. Bit {@code i} of a mask stands for row
 * {@code first + i}, and its bits from {@code size} on are clear. A call that finds bad keys changes nothing.
 */
public interface Pipeline {
    /** Clears the mask's bit for each row that is surely absent. */
    void probe(FilterShape shape, Bytes bits, Column keys, int first, int size, long[] mask);

    /** Whether any row of the mask may be present. The mask is left as it is. */
    boolean probeAny(FilterShape shape, Bytes bits, Column keys, int first, int size, long[] mask);

    /** Adds the rows of the mask. If {@code shared}, each write to the bits holds their monitor. */
    void put(FilterShape shape, Bytes bits, Column keys, int first, int size, long[] mask, boolean shared);

    /** Stores the hash of each row of the mask, and clears the mask's bit for each row that has none. */
    void hash(FilterShape shape, Column keys, int first, int size, long[] mask, long[] hashes);

    /** Clears the mask's bit for each row whose id is null or is not set in {@code entries}. */
    void lookUp(Column ids, int first, int size, long[] mask, long[] entries, int entryCount);

    /** Clears the mask's bit for each row that is null, or whose dictionary entry is. */
    void removeNullEntries(Column keys, Column.Dictionary dictionary, int first, int size, long[] mask);

    /** About how much heap the scratch space takes. */
    long bytesHeld();
}
