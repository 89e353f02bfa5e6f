package io.rowsieve.parquet;

import static io.rowsieve.parquet.ThriftCursor.BINARY;
import static io.rowsieve.parquet.ThriftCursor.FALSE;
import static io.rowsieve.parquet.ThriftCursor.I32;
import static io.rowsieve.parquet.ThriftCursor.I64;
import static io.rowsieve.parquet.ThriftCursor.ID;
import static io.rowsieve.parquet.ThriftCursor.LIST;
import static io.rowsieve.parquet.ThriftCursor.STOP;
import static io.rowsieve.parquet.ThriftCursor.STRUCT;
import static io.rowsieve.parquet.ThriftCursor.TRUE;

import io.rowsieve.predicate.internal.io.Input.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the footer claims about one column in one row group, before any of it is believed. */
final class ColumnChunk {
    /** Stands for a number that the footer leaves out. */
    static final int ABSENT = -1;

    /** A field of the Thrift struct. */
    static final int OFFSET_INDEX_LENGTH = 5 * ID + I32;

    private static final int DATA_PAGE = 0;
    private static final int DATA_PAGE_V2 = 3;
    static final int PLAIN_DICTIONARY = 2;
    private static final int RLE = 3;
    private static final int BIT_PACKED = 4;
    private static final int RLE_DICTIONARY = 8;

    boolean encrypted;
    boolean dictionaryEncoded;
    boolean inAnotherFile;
    boolean pathMatches;
    boolean boundsAreCut;
    boolean minIsExact;
    boolean maxIsExact;
    int physicalType = ABSENT;
    long valueCount = ABSENT;
    long nullCount = ABSENT;
    long nanCount = ABSENT;
    long filterOffset = ABSENT;
    int filterLength = ABSENT;
    byte @Nullable [] min;
    byte @Nullable [] max;
    byte @Nullable [] deprecatedMin;
    byte @Nullable [] deprecatedMax;

    /** 0 if the footer does not count them. */
    long dataPages;

    /** Of the chunk's first page. */
    long offset = Long.MAX_VALUE;

    long storedBytes;
    long dataOffset = ABSENT;
    int codec = ABSENT;

    private long dictionaryOffset;

    // Whether the counts of data pages, and the list of encodings, name any that is not of a dictionary's ids.
    private boolean countsOtherValues;
    private boolean listsOtherValues;

    private boolean listsPlainDictionary;

    private long offsetIndexOffset;
    private int offsetIndexLength;
    private long columnIndexOffset;
    private int columnIndexLength;

    /** Reads a Thrift {@code ColumnChunk}, which should describe the column at {@code path}. */
    ColumnChunk(ThriftCursor in, List<String> path) {
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            switch (field) {
                case 1 * ID + BINARY -> inAnotherFile = !in.readString().isEmpty();
                case 3 * ID + STRUCT -> readMetadata(in, path);
                case 4 * ID + I64 -> offsetIndexOffset = in.readLong();
                case OFFSET_INDEX_LENGTH -> offsetIndexLength = in.readInt();
                case 6 * ID + I64 -> columnIndexOffset = in.readLong();
                case 7 * ID + I32 -> columnIndexLength = in.readInt();
                case 8 * ID + STRUCT, 9 * ID + BINARY -> {
                    encrypted = true;
                    in.skip(field);
                }
                default -> in.skip(field);
            }
        }
    }

    boolean hasPageIndexes() {
        return offsetIndexLength > 0 && columnIndexLength > 0;
    }

    boolean hasOffsetIndex() {
        return offsetIndexLength > 0;
    }

    Span offsetIndex() {
        return new Span(offsetIndexOffset, offsetIndexLength);
    }

    Span columnIndex() {
        return new Span(columnIndexOffset, columnIndexLength);
    }

    /** Some writers give a dictionary no offset of its own, and point to it as they would to the first data page. */
    long firstPageOffset() {
        return dictionaryOffset > 0 && dictionaryOffset < dataOffset ? dictionaryOffset : dataOffset;
    }

    /**
     * Whether no data page holds values of its own. Without counts of pages, only the old name of the encoding can show
     * that: beside the new one, a listed {@code PLAIN} may be the dictionary's or a data page's.
     */
    boolean isWhollyInDictionary() {
        return dataPages > 0 ? !countsOtherValues : listsPlainDictionary && !listsOtherValues;
    }

    boolean hasBounds() {
        return min != null || max != null || deprecatedMin != null || deprecatedMax != null;
    }

    /** Bounds beside a count that leaves no value show that one of the two is wrong, but not which. */
    boolean countsDisagree() {
        long nulls = Math.max(nullCount, 0);
        return nullCount < ABSENT
                || nulls > valueCount
                || nanCount > valueCount - nulls
                || (nullCount == valueCount && hasBounds());
    }

    private void readMetadata(ThriftCursor in, List<String> path) {
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            switch (field) {
                case 1 * ID + I32 -> physicalType = in.readInt();
                case 2 * ID + LIST -> readEncodings(in);
                case 3 * ID + LIST -> readPath(in, path);
                case 4 * ID + I32 -> codec = in.readInt();
                case 5 * ID + I64 -> valueCount = in.readLong();
                case 7 * ID + I64 -> storedBytes = in.readLong();
                case 9 * ID + I64 -> {
                    dataOffset = in.readLong();
                    offset = Math.min(offset, dataOffset);
                }
                case 11 * ID + I64 -> {
                    dictionaryOffset = in.readLong();
                    dictionaryEncoded |= dictionaryOffset > 0;
                    offset = Math.min(offset, dictionaryOffset);
                }
                case 12 * ID + STRUCT -> readStatistics(in);
                case 13 * ID + LIST -> countDataPages(in);
                case 14 * ID + I64 -> filterOffset = in.readLong();
                case 15 * ID + I32 -> filterLength = in.readInt();
                default -> in.skip(field);
            }
        }
    }

    /** Some writers show a dictionary only here, and others only by its page's offset. */
    private void readEncodings(ThriftCursor in) {
        for (int left = in.readListSize(I32); left > 0; left--) {
            int encoding = in.readInt();
            dictionaryEncoded |= encoding == PLAIN_DICTIONARY || encoding == RLE_DICTIONARY;
            listsPlainDictionary |= encoding == PLAIN_DICTIONARY;
            // The other two are those of the levels.
            listsOtherValues |= encoding != PLAIN_DICTIONARY && encoding != RLE && encoding != BIT_PACKED;
        }
    }

    private void countDataPages(ThriftCursor in) {
        for (int left = in.readListSize(STRUCT); left > 0; left--) {
            int pageType = ABSENT;
            int encoding = ABSENT;
            int count = 0;
            for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
                switch (field) {
                    case 1 * ID + I32 -> pageType = in.readInt();
                    case 2 * ID + I32 -> encoding = in.readInt();
                    case 3 * ID + I32 -> count = in.readInt();
                    default -> in.skip(field);
                }
            }
            if (pageType == DATA_PAGE || pageType == DATA_PAGE_V2) {
                dataPages += count;
                countsOtherValues |= count != 0 && encoding != PLAIN_DICTIONARY && encoding != RLE_DICTIONARY;
            }
        }
    }

    private void readPath(ThriftCursor in, List<String> path) {
        int size = in.readListSize(BINARY);
        pathMatches = size == path.size();
        for (int level = 0; level < size; level++) {
            String name = in.readString();
            pathMatches = pathMatches && name.equals(path.get(level));
        }
    }

    private void readStatistics(ThriftCursor in) {
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            switch (field) {
                case 1 * ID + BINARY -> deprecatedMax = in.readBinary();
                case 2 * ID + BINARY -> deprecatedMin = in.readBinary();
                case 3 * ID + I64 -> nullCount = in.readLong();
                case 5 * ID + BINARY -> max = in.readBinary();
                case 6 * ID + BINARY -> min = in.readBinary();
                case 7 * ID + FALSE, 8 * ID + FALSE -> boundsAreCut = true;
                case 7 * ID + TRUE -> maxIsExact = true;
                case 8 * ID + TRUE -> minIsExact = true;
                case 9 * ID + I64 -> nanCount = in.readLong();
                default -> in.skip(field);
            }
        }
    }
}
