package io.rowsieve.internal.join;

import io.rowsieve.MalformedDataException;
import io.rowsieve.internal.join.JoinColumn.Kind;
import io.rowsieve.internal.join.JoinShape.Form;
import io.rowsieve.internal.keys.TupleColumn;
import io.rowsieve.internal.memory.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/**
 * A join filter or a builder as bytes, which docs/join-format.md specifies. A filter lives in this form, so it is
 * sent and probed as it lies.
 *
 * @param all the header and the words
 */
public record JoinImage(JoinShape shape, Bytes all, Bytes words) {
    private static final String FORMAT = "join filter";
    private static final int MAGIC = 0x464a5352; // RSJF
    private static final int VERSION = 1;

    private static final int CHECKSUM_AT = 4;
    private static final int VERSION_AT = 8;
    private static final int FORM_AT = 9;
    private static final int FLAGS_AT = 10;
    private static final int COLUMN_COUNT_AT = 11;
    private static final int WORD_COUNT_AT = 12;
    private static final int KEY_COUNT_AT = 16;
    private static final int MIN_AT = 24;
    private static final int MAX_AT = 32;
    private static final int COLUMNS_AT = 40;
    private static final int COLUMN_BYTES = 3;

    // By their stored codes.
    private static final List<Form> FORMS = List.of(Form.EMPTY, Form.BITMAP, Form.BLOOM, Form.LIST);
    private static final List<Kind> KINDS = List.of(Kind.EXACT_NUMBER, Kind.FLOATING_POINT, Kind.BYTES, Kind.HASH);

    private static final int HAS_NULL = 1;
    private static final int HAS_BOUNDS = 2;

    /** The words start at a cache line, if the image does. */
    private static final int ALIGNMENT = 64;

    /** Writes the header and the shape's number of words into new memory. */
    public static JoinImage write(JoinShape shape, long[] words, LongFunction<Bytes> allocator) {
        int start = headerBytes(shape.columns().size());
        long wordBytes = (long) shape.wordCount() * Long.BYTES;
        Bytes all = allocator.apply(start + wordBytes);
        all.setBytes(0, new byte[start], 0, start);
        all.setInt(0, MAGIC);
        all.setByte(VERSION_AT, (byte) VERSION);
        all.setByte(FORM_AT, (byte) FORMS.indexOf(shape.form()));
        all.setByte(FLAGS_AT, (byte) ((shape.hasNull() ? HAS_NULL : 0) | (shape.hasBounds() ? HAS_BOUNDS : 0)));
        all.setByte(COLUMN_COUNT_AT, (byte) shape.columns().size());
        all.setInt(WORD_COUNT_AT, shape.wordCount());
        all.setLong(KEY_COUNT_AT, shape.keyCount());
        all.setLong(MIN_AT, shape.min());
        all.setLong(MAX_AT, shape.max());
        long at = COLUMNS_AT;
        for (JoinColumn column : shape.columns()) {
            all.setByte(at++, (byte) KINDS.indexOf(column.kind()));
            all.setByte(at++, (byte) column.scale());
            all.setByte(at++, (byte) (column.nullSafe() ? 1 : 0));
        }
        all.setLongs(start, words, 0, shape.wordCount());
        all.setInt(CHECKSUM_AT, checksumOf(all));
        return of(shape, all);
    }

    /** Checks every byte, and views them in place. */
    public static JoinImage read(Bytes all) {
        checkFrame(all);
        int form = all.getByte(FORM_AT);
        int flags = all.getByte(FLAGS_AT);
        require(form >= 0 && form < FORMS.size(), FORM_AT, "the form " + form + " is unknown");
        require((flags & ~(HAS_NULL | HAS_BOUNDS)) == 0, FLAGS_AT, "the flags " + flags + " are unknown");
        JoinShape shape = new JoinShape(
                FORMS.get(form),
                readColumns(all),
                all.getInt(WORD_COUNT_AT),
                all.getLong(KEY_COUNT_AT),
                (flags & HAS_NULL) != 0,
                (flags & HAS_BOUNDS) != 0,
                all.getLong(MIN_AT),
                all.getLong(MAX_AT));
        JoinImage image = of(shape, all);
        image.checkHeader();
        image.checkWords();
        return image;
    }

    /** As {@link #read}, of bytes that can be probed. */
    public static JoinImage readFilter(Bytes all) {
        JoinImage image = read(all);
        require(image.shape.form() != Form.LIST, FORM_AT, "these are a builder's bytes: merge them into a builder");
        return image;
    }

    private static JoinImage of(JoinShape shape, Bytes all) {
        Bytes view = all.asReadOnly();
        int start = headerBytes(shape.columns().size());
        return new JoinImage(shape, view, view.slice(start, view.size() - start));
    }

    private static int headerBytes(int columnCount) {
        return (COLUMNS_AT + columnCount * COLUMN_BYTES + ALIGNMENT - 1) & -ALIGNMENT;
    }

    private static int checksumOf(Bytes all) {
        return all.slice(VERSION_AT, all.size() - VERSION_AT).crc32();
    }

    private static void checkFrame(Bytes all) {
        all.checkAccessible();
        long size = all.size();
        require(size >= Integer.BYTES && all.getInt(0) == MAGIC, 0, "it does not start with RSJF");
        require(size >= ALIGNMENT, size, "the header is cut short");
        int version = all.getByte(VERSION_AT) & 0xff;
        require(version == VERSION, VERSION_AT, "it has version " + version + ", and this release reads only 1");
        int columnCount = all.getByte(COLUMN_COUNT_AT) & 0xff;
        require(columnCount <= TupleColumn.MAX_PARTS, COLUMN_COUNT_AT, columnCount + " columns are over the limit");
        long wordCount = Integer.toUnsignedLong(all.getInt(WORD_COUNT_AT));
        require(wordCount <= JoinShape.MAX_WORDS, WORD_COUNT_AT, wordCount + " words are over the limit of 1 GiB");
        long expected = headerBytes(columnCount) + wordCount * Long.BYTES;
        require(
                size == expected,
                Math.min(size, expected),
                "it has " + size + " bytes, and its header says " + expected);
        require(all.getInt(CHECKSUM_AT) == checksumOf(all), CHECKSUM_AT, "the checksum does not match");
    }

    private static List<JoinColumn> readColumns(Bytes all) {
        int count = all.getByte(COLUMN_COUNT_AT);
        List<JoinColumn> columns = new ArrayList<>();
        long at = COLUMNS_AT;
        for (; columns.size() < count; at += COLUMN_BYTES) {
            int kind = all.getByte(at);
            int scale = all.getByte(at + 1);
            int nullSafe = all.getByte(at + 2);
            boolean known = kind >= 0 && kind < KINDS.size() && (nullSafe & ~1) == 0;
            require(known && (kind == 0 || scale == 0), at, "the type of column " + columns.size() + " is unknown");
            columns.add(new JoinColumn(KINDS.get(kind), scale, nullSafe == 1));
        }
        for (; at < headerBytes(count); at++) {
            require(all.getByte(at) == 0, at, "the padding is not zero");
        }
        return List.copyOf(columns);
    }

    private void checkHeader() {
        List<JoinColumn> columns = shape.columns();
        boolean empty = shape.form() == Form.EMPTY;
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
                        : shape.form() != Form.BITMAP && shape.min() == 0 && shape.max() == 0,
                MIN_AT,
                "the bounds do not fit the form and the columns");
        boolean fits = switch (shape.form()) {
            case EMPTY -> shape.wordCount() == 0;
            case BITMAP -> shape.wordCount() == JoinShape.bitmapWords(shape.min(), shape.max());
            case BLOOM -> Integer.bitCount(shape.wordCount()) == 1;
            case LIST -> shape.wordCount() == shape.keyCount();
        };
        require(fits, WORD_COUNT_AT, shape.wordCount() + " words do not fit the form");
    }

    /** A key outside the bounds would be found by one form and not by another, once merged. */
    private void checkWords() {
        long start = all.size() - words.size();
        if (shape.form() == Form.BITMAP) {
            boolean tight = Long.numberOfTrailingZeros(words.getLong(0)) == (shape.min() & 63)
                    && Long.numberOfLeadingZeros(words.getLong(words.size() - 2 * Long.BYTES)) == (~shape.max() & 63)
                    && words.getLong(words.size() - Long.BYTES) == 0;
            require(tight, start, "the first and last keys are not the bounds");
        } else if (shape.form() == Form.LIST && shape.hasBounds()) {
            for (long at = 0; at < words.size(); at += Long.BYTES) {
                long key = words.getLong(at);
                require(key >= shape.min() && key <= shape.max(), start + at, "a key is outside the bounds");
            }
        }
    }

    private static void require(boolean condition, long offset, String otherwise) {
        if (!condition) {
            throw new MalformedDataException(FORMAT, offset, otherwise);
        }
    }
}
