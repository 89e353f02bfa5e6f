package io.rowsieve.internal.keys;

import io.rowsieve.Keys;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import org.jspecify.annotations.Nullable;

/**
 * Where the keys of a column lie.
 *
 * @param kind what the keys are
 * @param numbers the keys; for bytes, their offsets; for a dictionary, the ids
 * @param source what the numbers point into, or null
 * @param validity which rows are not null, or null if all
 * @param runtimeHashed whether each key goes through Spark's {@code xxhash64} first
 */
public record Column(
        Keys.Type kind,
        Numbers numbers,
        @Nullable Source source,
        @Nullable Validity validity,
        boolean runtimeHashed) {
    /** The longest key, in bytes. */
    public static final int MAX_KEY_BYTES = 1 << 30;

    /** What a column's numbers refer to. */
    public sealed interface Source {}

    /** The numbers are offsets into these bytes. */
    public record Data(Bytes bytes) implements Source {
        /** The length of a key, once its offsets are found sound. */
        public int checkedLength(long start, long end, int row) {
            if (start < 0 || end < start || end > bytes.size() || end - start > MAX_KEY_BYTES) {
                throw badOffsets(start, end, row);
            }
            return (int) (end - start);
        }

        private IllegalArgumentException badOffsets(long start, long end, int row) {
            String problem;
            if (end < start) {
                problem = "run backwards";
            } else if (start < 0 || end > bytes.size()) {
                problem = "run past the " + bytes.size() + " bytes of data";
            } else {
                problem = "span more than the limit of " + MAX_KEY_BYTES + " bytes for a key";
            }
            return new IllegalArgumentException(
                    "the offsets " + start + " to " + end + " of row " + row + " " + problem);
        }
    }

    /** The numbers are ids of rows {@code [first, first + size)} of another column. */
    public record Dictionary(Column entries, int first, int size) implements Source {
        /** The id, once it is found to name one of {@code size} entries. */
        public static int checkedId(long id, int size, int row) {
            if (id < 0 || id >= size) {
                throw new IllegalArgumentException(
                        "the dictionary id " + id + " of row " + row + " is outside the " + size + " entries");
            }
            return (int) id;
        }
    }

    /** The numbers are hashes, made for filters that hash as this one does. */
    public record HashedFor(FilterShape shape) implements Source {}

    /** Row {@code r} is not null if bit {@code bitOffset + r} is set. */
    public record Validity(Bytes bitmap, long bitOffset) {
        public boolean isNull(int row) {
            long bit = bitOffset + row;
            return (bitmap.getByte(bit >>> 3) >>> (bit & 7) & 1) == 0;
        }
    }

    public static Column of(Keys.Type kind, Numbers numbers, @Nullable Source source) {
        return new Column(kind, numbers, source, null, false);
    }

    public Column withValidity(Validity newValidity) {
        return new Column(kind, numbers, source, newValidity, runtimeHashed);
    }

    public Column withRuntimeHash() {
        Source hashedSource = source instanceof Dictionary dictionary
                ? new Dictionary(dictionary.entries().withRuntimeHash(), dictionary.first(), dictionary.size())
                : source;
        return new Column(kind, numbers, hashedSource, validity, true);
    }

    /** Clears the mask's bit for each of the rows {@code [first, first + size)} that the validity calls null. */
    public void removeNulls(int first, int size, long[] mask) {
        if (validity != null) {
            Masks.and(mask, size, validity.bitmap(), validity.bitOffset() + first);
        }
    }

    public boolean overlaps(Bytes other) {
        return numbers.overlaps(other)
                || (validity != null && validity.bitmap().overlaps(other))
                || (source instanceof Data data && data.bytes().overlaps(other))
                || (source instanceof Dictionary dictionary
                        && dictionary.entries().overlaps(other));
    }

    public void checkAccessible() {
        numbers.checkAccessible();
        if (validity != null) {
            validity.bitmap().checkAccessible();
        }
        if (source instanceof Data data) {
            data.bytes().checkAccessible();
        } else if (source instanceof Dictionary dictionary) {
            dictionary.entries().checkAccessible();
        }
    }
}
