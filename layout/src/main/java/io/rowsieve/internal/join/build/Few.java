package io.rowsieve.internal.join.build;

import io.rowsieve.internal.join.JoinColumn;
import io.rowsieve.internal.join.SetForm;
import io.rowsieve.internal.keys.HeldColumn;
import java.util.List;

/**
 * How many keys an exact set takes. Such a set is about as large as a core's own cache. Beyond it a Bloom filter is a
 * quarter of the size or less, and quicker.
 */
final class Few {
    private static final int NUMBERS = 1 << 17;
    private static final int TEXT_BYTES = 1 << 20;

    /** What making a set takes for each key that is its own code: the table, the layout and the filter. */
    private static final int BYTES_PER_CODE = 64;

    /** A key's share of a table that has just doubled, and of one column's arrays, besides its text. */
    private static final int BYTES_PER_KEY = 2 * CodeTable.BYTES_PER_ENTRY;

    private static final int BYTES_PER_VALUE = 2 * (2 * Long.BYTES + 1);

    private final long capBytes;
    private final int columnCount;
    private final int maxKeys;

    Few(List<JoinColumn> columns, int maxWords) {
        long numberColumns = columns.stream()
                .filter(column -> column.kind() != JoinColumn.Kind.BYTES)
                .count();
        capBytes = (long) maxWords * Long.BYTES;
        columnCount = Math.max(1, columns.size());
        maxKeys = (int)
                Math.min(SetForm.MAX_KEYS / columnCount, numberColumns == 0 ? Long.MAX_VALUE : NUMBERS / numberColumns);
    }

    /** The most keys that are their own codes. */
    int codes() {
        return (int) Math.min(NUMBERS, capBytes / BYTES_PER_CODE);
    }

    /** Whether so many other keys, with so much text in all, are few and fit the cap. */
    boolean holds(long keys, long textBytes) {
        return textBytes <= textBytesFor(keys);
    }

    /** The most text that they may have. It is negative if they are too many with none. */
    long textBytesFor(long keys) {
        long bytes = keys * (BYTES_PER_KEY + (long) columnCount * BYTES_PER_VALUE)
                + (long) columnCount * HeldColumn.TEXT_PADDING;
        return keys > maxKeys ? -1 : Math.min(TEXT_BYTES, (capBytes - bytes) >> 1);
    }
}
