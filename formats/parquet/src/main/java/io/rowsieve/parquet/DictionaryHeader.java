package io.rowsieve.parquet;

import static io.rowsieve.parquet.ColumnChunk.ABSENT;
import static io.rowsieve.parquet.ThriftCursor.I32;
import static io.rowsieve.parquet.ThriftCursor.ID;
import static io.rowsieve.parquet.ThriftCursor.STOP;
import static io.rowsieve.parquet.ThriftCursor.STRUCT;

import java.util.OptionalInt;

/** The {@code PageHeader} of a dictionary of plain values. Any other is refused as malformed. */
final class DictionaryHeader {
    private static final int DICTIONARY_PAGE = 2;
    private static final int PLAIN = 0;

    int storedBytes = ABSENT;
    int expandedBytes = ABSENT;
    int entries = ABSENT;

    /** Of the stored bytes. */
    OptionalInt checksum = OptionalInt.empty();

    /** The header's own length. */
    final int length;

    private int encoding = ABSENT;

    DictionaryHeader(ThriftCursor in) {
        int pageType = ABSENT;
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            switch (field) {
                case 1 * ID + I32 -> pageType = in.readInt();
                case 2 * ID + I32 -> expandedBytes = in.readInt();
                case 3 * ID + I32 -> storedBytes = in.readInt();
                case 4 * ID + I32 -> checksum = OptionalInt.of(in.readInt());
                case 7 * ID + STRUCT -> readDetails(in);
                default -> in.skip(field);
            }
        }
        length = in.position();
        if (pageType != DICTIONARY_PAGE || (encoding != PLAIN && encoding != ColumnChunk.PLAIN_DICTIONARY)) {
            throw in.malformed("the chunk's first page is no dictionary of plain values");
        }
        if (storedBytes < 0 || expandedBytes < 0 || entries < 0) {
            throw in.malformed("its header lacks a size, or has a negative one");
        }
    }

    private void readDetails(ThriftCursor in) {
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            switch (field) {
                case 1 * ID + I32 -> entries = in.readInt();
                case 2 * ID + I32 -> encoding = in.readInt();
                default -> in.skip(field);
            }
        }
    }
}
