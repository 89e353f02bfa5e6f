package io.rowsieve.internal.join;

import static io.rowsieve.internal.join.ImageReader.require;

import io.rowsieve.internal.join.JoinColumn.Kind;
import io.rowsieve.internal.keys.TupleColumn;
import io.rowsieve.internal.memory.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * The start of a join filter's bytes. Version 1 has no summaries, no set and no mark for decimals.
 *
 * @param form the code of a {@link JoinForm}
 */
record JoinHeader(int version, int form, JoinShape shape, long wordCount, long summaryWords) {
    static final int VERSION = 2;

    static final int FORM_AT = 9;
    static final int WORD_COUNT_AT = 12;

    private static final int MAGIC = 0x464a5352; // RSJF
    private static final int CHECKSUM_AT = 4;
    private static final int VERSION_AT = 8;
    private static final int FLAGS_AT = 10;
    private static final int COLUMN_COUNT_AT = 11;
    private static final int KEY_COUNT_AT = 16;
    private static final int MIN_AT = 24;
    private static final int MAX_AT = 32;
    private static final int SUMMARY_WORDS_AT = 40;
    private static final int COLUMN_BYTES = 3;

    /** By their stored codes. */
    private static final List<Kind> KINDS = List.of(Kind.EXACT_NUMBER, Kind.FLOATING_POINT, Kind.BYTES, Kind.HASH);

    // The header's flags, and a column's.
    private static final int HAS_NULL = 1;
    private static final int HAS_BOUNDS = 2;
    private static final int NULL_SAFE = 1;
    private static final int DECIMAL = 2;

    /** The words start at a cache line, if the image does. */
    private static final int ALIGNMENT = 64;

    /** Checks the header, the size and the checksum. */
    static JoinHeader read(Bytes all) {
        all.checkAccessible();
        long size = all.size();
        require(size >= Integer.BYTES && all.getInt(0) == MAGIC, 0, "it does not start with RSJF");
        require(size >= ALIGNMENT, size, "the header is cut short");
        int version = all.getByte(VERSION_AT) & 0xff;
        require(
                version >= 1 && version <= VERSION,
                VERSION_AT,
                "it has version " + version + ", and this release reads only 1 and 2");
        int columnCount = all.getByte(COLUMN_COUNT_AT) & 0xff;
        require(columnCount <= TupleColumn.MAX_PARTS, COLUMN_COUNT_AT, columnCount + " columns are over the limit");
        long wordCount = Integer.toUnsignedLong(all.getInt(WORD_COUNT_AT));
        require(wordCount <= JoinShape.MAX_WORDS, WORD_COUNT_AT, wordCount + " words are over the limit of 1 GiB");
        long summaryWords = version == 1 ? 0 : Integer.toUnsignedLong(all.getInt(SUMMARY_WORDS_AT));
        long expected = sizeOf(version, columnCount) + (wordCount + summaryWords) * Long.BYTES;
        require(
                size == expected,
                Math.min(size, expected),
                "it has " + size + " bytes, and its header says " + expected);
        require(all.getInt(CHECKSUM_AT) == checksumOf(all), CHECKSUM_AT, "the checksum does not match");
        int form = all.getByte(FORM_AT);
        int lastForm = version == 1 ? ListForm.CODE : SetForm.CODE;
        require(form >= 0 && form <= lastForm, FORM_AT, "the form " + form + " is unknown");
        JoinHeader header = new JoinHeader(version, form, readShape(all, version), wordCount, summaryWords);
        header.checkShape();
        return header;
    }

    long wordsStart() {
        return sizeOf(version, shape.columns().size());
    }

    long summariesStart() {
        return wordsStart() + wordCount * Long.BYTES;
    }

    long end() {
        return summariesStart() + summaryWords * Long.BYTES;
    }

    /** All that follows the header must have been written, for the checksum. */
    void writeTo(Bytes all) {
        all.setBytes(0, new byte[(int) wordsStart()], 0, (int) wordsStart());
        all.setInt(0, MAGIC);
        all.setByte(VERSION_AT, (byte) version);
        all.setByte(FORM_AT, (byte) form);
        all.setByte(FLAGS_AT, (byte) ((shape.hasNull() ? HAS_NULL : 0) | (shape.hasBounds() ? HAS_BOUNDS : 0)));
        all.setByte(COLUMN_COUNT_AT, (byte) shape.columns().size());
        all.setInt(WORD_COUNT_AT, (int) wordCount);
        all.setLong(KEY_COUNT_AT, shape.keyCount());
        all.setLong(MIN_AT, shape.min());
        all.setLong(MAX_AT, shape.max());
        all.setInt(SUMMARY_WORDS_AT, (int) summaryWords);
        long at = columnsAt(version);
        for (JoinColumn column : shape.columns()) {
            all.setByte(at++, (byte) KINDS.indexOf(column.kind()));
            all.setByte(at++, (byte) column.scale());
            all.setByte(at++, (byte) ((column.nullSafe() ? NULL_SAFE : 0) | (column.decimal() ? DECIMAL : 0)));
        }
        all.setInt(CHECKSUM_AT, checksumOf(all));
    }

    private static int columnsAt(int version) {
        return SUMMARY_WORDS_AT + (version == 1 ? 0 : Integer.BYTES);
    }

    private static int sizeOf(int version, int columnCount) {
        return (columnsAt(version) + columnCount * COLUMN_BYTES + ALIGNMENT - 1) & -ALIGNMENT;
    }

    private static int checksumOf(Bytes all) {
        return all.slice(VERSION_AT, all.size() - VERSION_AT).crc32();
    }

    private static JoinShape readShape(Bytes all, int version) {
        int flags = all.getByte(FLAGS_AT);
        require((flags & ~(HAS_NULL | HAS_BOUNDS)) == 0, FLAGS_AT, "the flags " + flags + " are unknown");
        return new JoinShape(
                readColumns(all, version),
                all.getLong(KEY_COUNT_AT),
                (flags & HAS_NULL) != 0,
                (flags & HAS_BOUNDS) != 0,
                all.getLong(MIN_AT),
                all.getLong(MAX_AT));
    }

    private static List<JoinColumn> readColumns(Bytes all, int version) {
        int count = all.getByte(COLUMN_COUNT_AT);
        List<JoinColumn> columns = new ArrayList<>();
        long at = columnsAt(version);
        for (; columns.size() < count; at += COLUMN_BYTES) {
            int kind = all.getByte(at);
            int scale = all.getByte(at + 1);
            int flags = all.getByte(at + 2);
            boolean decimal = version == 1 ? scale != 0 : (flags & DECIMAL) != 0;
            boolean known =
                    kind >= 0 && kind < KINDS.size() && (flags & ~(NULL_SAFE | (version == 1 ? 0 : DECIMAL))) == 0;
            require(
                    known && (decimal ? KINDS.get(kind) == Kind.EXACT_NUMBER : scale == 0),
                    at,
                    "the type of column " + columns.size() + " is unknown");
            columns.add(new JoinColumn(KINDS.get(kind), scale, (flags & NULL_SAFE) != 0, decimal));
        }
        for (; at < sizeOf(version, count); at++) {
            require(all.getByte(at) == 0, at, "the padding is not zero");
        }
        return List.copyOf(columns);
    }

    private void checkShape() {
        List<JoinColumn> columns = shape.columns();
        boolean empty = form == EmptyForm.CODE;
        require(
                empty ? shape.keyCount() == 0 : shape.keyCount() > 0 && !columns.isEmpty(),
                KEY_COUNT_AT,
                shape.keyCount() + " keys of " + columns.size() + " columns do not fit the form");
        require(
                !shape.hasNull() || (columns.size() == 1 && columns.get(0).nullSafe()),
                FLAGS_AT,
                "it holds a null, but its key is not one null-safe column");
        require(
                shape.hasBounds()
                        ? !empty && JoinColumn.isOneNumber(columns) && shape.min() <= shape.max()
                        : form != BitmapForm.CODE && shape.min() == 0 && shape.max() == 0,
                MIN_AT,
                "the bounds do not fit the form and the columns");
    }
}
