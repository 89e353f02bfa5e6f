package io.rowsieve.internal.join;

import static io.rowsieve.internal.join.ImageReader.require;

import io.rowsieve.internal.hash.JoinHash;
import io.rowsieve.internal.join.JoinColumn.Kind;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.memory.Bytes;
import org.jspecify.annotations.Nullable;

/** A {@link HeldColumn} as a set and a summary store it: a word of flags and size, and then each part in whole words. */
final class StoredColumn {
    private static final int WIDE = 1;
    private static final int HAS_NULLS = 2;
    private static final int MAX_TEXT_BYTES = 1 << 30;

    private StoredColumn() {}

    /** Here and for {@link #write}, the column lies in arrays, with no room to spare. */
    static long wordsFor(HeldColumn column, int count) {
        return 1L + count + wordsOf(column.highs()) + wordsOf(column.nulls()) + wordsOf(column.text());
    }

    /** Returns where the column ends. */
    static long write(HeldColumn column, int count, Bytes target, long start) {
        Bytes text = column.text();
        target.setInt(start, (column.highs() == null ? 0 : WIDE) | (column.nulls() == null ? 0 : HAS_NULLS));
        target.setInt(start + Integer.BYTES, text == null ? 0 : (int) text.size() - HeldColumn.TEXT_PADDING);
        long at = writePart(column.words(), target, start + Long.BYTES);
        at = writePart(column.highs(), target, at);
        at = writePart(column.nulls(), target, at);
        return writePart(text, target, at);
    }

    /** Views a column in place. Nothing may be read from it before {@link #check}. */
    static HeldColumn read(ImageReader in, JoinColumn type, int count) {
        boolean isText = type.kind() == Kind.BYTES;
        int flags = in.nextInt(0, WIDE | HAS_NULLS, "a column's flags");
        in.require((flags & WIDE) == 0 || type.kind() == Kind.EXACT_NUMBER, "only integers and decimals can be wide");
        int textBytes = in.nextInt(0, isText ? MAX_TEXT_BYTES : 0, "the size of a column's text");
        Bytes words = in.take((long) count * Long.BYTES);
        Bytes highs = (flags & WIDE) == 0 ? null : in.take((long) count * Long.BYTES);
        Bytes nulls = (flags & HAS_NULLS) == 0 ? null : in.takePadded(count, 0);
        return new HeldColumn(words, highs, nulls, isText ? in.takePadded(textBytes, HeldColumn.TEXT_PADDING) : null);
    }

    /** Each value has one way to be stored, since they are compared as they lie. */
    static void check(HeldColumn column, JoinColumn type, int count, boolean mayBeNull, long offset) {
        Bytes nulls = column.nulls();
        Bytes text = column.text();
        require(nulls == null || mayBeNull, offset, "a column has nulls that cannot be keys");
        long textEnd = 0;
        for (int entry = 0; entry < count; entry++) {
            long word = column.word(entry);
            int isNull = nulls == null ? 0 : nulls.getByte(entry);
            if (isNull != 0) {
                require(isNull == 1 && word == 0 && column.high(entry) == 0, offset, "a null has a value");
            } else if (text != null) {
                require(
                        HeldColumn.startOf(word) == textEnd && HeldColumn.lengthOf(word) >= 0,
                        offset,
                        "a key does not start where the one before it ends");
                textEnd += HeldColumn.lengthOf(word);
            } else if (type.kind() == Kind.FLOATING_POINT) {
                require(word == JoinHash.ofDouble(Double.longBitsToDouble(word)), offset, "a float is not its code");
            }
        }
        require(
                text == null || textEnd == text.size() - HeldColumn.TEXT_PADDING,
                offset,
                "the keys do not fill their text");
    }

    private static long wordsOf(@Nullable Bytes part) {
        return part == null ? 0 : (part.size() + Long.BYTES - 1) / Long.BYTES;
    }

    private static long writePart(@Nullable Bytes part, Bytes target, long at) {
        if (part != null && part.size() > 0) {
            target.setLong(at + (wordsOf(part) - 1) * Long.BYTES, 0);
            target.setBytes(at, (byte[]) part.origin(), (int) part.originOffset(), (int) part.size());
        }
        return at + wordsOf(part) * Long.BYTES;
    }
}
