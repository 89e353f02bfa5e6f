package io.rowsieve.parquet;

import static io.rowsieve.parquet.ThriftCursor.BINARY;
import static io.rowsieve.parquet.ThriftCursor.I64;
import static io.rowsieve.parquet.ThriftCursor.ID;
import static io.rowsieve.parquet.ThriftCursor.LIST;
import static io.rowsieve.parquet.ThriftCursor.STOP;
import static io.rowsieve.parquet.ThriftCursor.STRUCT;

import org.jspecify.annotations.Nullable;

/** What a chunk's {@code OffsetIndex} and {@code ColumnIndex} claim about its pages, before any of it is believed. */
final class PageIndex {
    /** Each page's first row within the group, and then the group's row count. */
    private final long[] starts;

    private final ThriftCursor bounds;
    private boolean[] nullPages = {};
    private int[] minPositions = {};
    private int[] maxPositions = {};
    private long @Nullable [] nullCounts;
    private long @Nullable [] nanCounts;

    /** Refuses indexes that do not describe the same pages, or pages that do not divide the rows. */
    PageIndex(ThriftCursor offsetIndex, ThriftCursor in, long rows) {
        starts = readStarts(offsetIndex, rows);
        bounds = in;
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            switch (field) {
                case 1 * ID + LIST -> nullPages = in.readBooleans();
                case 2 * ID + LIST -> minPositions = locateBounds(in);
                case 3 * ID + LIST -> maxPositions = locateBounds(in);
                case 5 * ID + LIST -> nullCounts = readCounts(in);
                case 7 * ID + LIST -> checkLevelCounts(in);
                case 8 * ID + LIST -> nanCounts = readCounts(in);
                default -> in.skip(field);
            }
        }
        checkSize(nullPages.length, in);
        checkSize(minPositions.length, in);
        checkSize(maxPositions.length, in);
    }

    int size() {
        return starts.length - 1;
    }

    long end(int page) {
        return starts[page + 1];
    }

    long rows(int page) {
        return starts[page + 1] - starts[page];
    }

    boolean isNullPage(int page) {
        return nullPages[page];
    }

    boolean hasNullCounts() {
        return nullCounts != null;
    }

    long nullCount(int page) {
        return nullCounts == null ? ColumnChunk.ABSENT : nullCounts[page];
    }

    long nanCount(int page) {
        return nanCounts == null ? ColumnChunk.ABSENT : nanCounts[page];
    }

    byte[] min(int page) {
        return bound(minPositions[page]);
    }

    byte[] max(int page) {
        return bound(maxPositions[page]);
    }

    private byte[] bound(int position) {
        byte[] bound = bounds.at(position).readBinary();
        if (bound == null) {
            throw bounds.malformed("a bound is over the limit of 1 MiB");
        }
        return bound;
    }

    private static long[] readStarts(ThriftCursor in, long rows) {
        long[] starts = {rows};
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            if (field != 1 * ID + LIST) {
                in.skip(field);
                continue;
            }
            int pages = in.readListSize(STRUCT);
            starts = new long[pages + 1];
            starts[pages] = rows;
            for (int page = 0; page < pages; page++) {
                starts[page] = readFirstRow(in);
            }
        }
        for (int page = 0; page < starts.length; page++) {
            if (page == 0 ? starts[0] != 0 : starts[page] <= starts[page - 1]) {
                throw in.malformed("the pages do not divide the group's rows");
            }
        }
        return starts;
    }

    private static long readFirstRow(ThriftCursor in) {
        long firstRow = ColumnChunk.ABSENT;
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            if (field == 3 * ID + I64) {
                firstRow = in.readLong();
            } else {
                in.skip(field);
            }
        }
        return firstRow;
    }

    private int[] locateBounds(ThriftCursor in) {
        int[] positions = new int[checkSize(in.readListSize(BINARY), in)];
        for (int page = 0; page < positions.length; page++) {
            positions[page] = in.position();
            in.skip(BINARY);
        }
        return positions;
    }

    private long[] readCounts(ThriftCursor in) {
        long[] counts = new long[checkSize(in.readListSize(I64), in)];
        for (int page = 0; page < counts.length; page++) {
            counts[page] = in.readLong();
        }
        return counts;
    }

    /** Each row has one definition level, so the pages' counts of levels are a second witness of their first rows. */
    private void checkLevelCounts(ThriftCursor in) {
        int counts = in.readListSize(I64);
        if (counts == 0) {
            return;
        }
        if (size() == 0 || counts % size() != 0) {
            throw in.malformed("they have " + counts + " counts of levels for " + size() + " pages");
        }
        for (int page = 0; page < size(); page++) {
            long rows = 0;
            for (int level = 0; level < counts / size(); level++) {
                rows += in.readLong();
            }
            if (rows != rows(page)) {
                throw in.malformed("a page's counts of levels contradict its rows");
            }
        }
    }

    private int checkSize(int entries, ThriftCursor in) {
        if (entries != size()) {
            throw in.malformed("they have " + entries + " entries for " + size() + " pages");
        }
        return entries;
    }
}
