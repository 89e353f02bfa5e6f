package io.rowsieve.internal.keys;

import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.LittleEndian;
import org.jspecify.annotations.Nullable;

/**
 * One column of the keys that a join filter or its builder holds, laid out so that one fetch reaches any entry.
 *
 * @param words for each entry the low half of its number, or the place of its text: the start, above the length
 * @param highs the high half of each number, if any does not fit a long
 * @param nulls a byte for each entry, 1 if it is null, if any is
 * @param text if the column is of byte strings. {@link #TEXT_PADDING} bytes follow the last
 */
public record HeldColumn(
        Bytes words,
        @Nullable Bytes highs,
        @Nullable Bytes nulls,
        @Nullable Bytes text) {
    /** A loop may read this far from the start of any key. */
    public static final int TEXT_PADDING = 64;

    /** Of numbers that fit a long, and are not null. */
    public static HeldColumn of(Bytes words) {
        return new HeldColumn(words, null, null, null);
    }

    public static long placeOf(int start, int length) {
        return (long) start << Integer.SIZE | length;
    }

    public static int startOf(long place) {
        return (int) (place >>> Integer.SIZE);
    }

    public static int lengthOf(long place) {
        return (int) place;
    }

    /** Whether some text holds the bytes of an array at a place. Up to 7 bytes past either are read, and ignored. */
    public static boolean holds(Bytes text, long place, byte[] key, int keyStart) {
        int start = startOf(place);
        int length = lengthOf(place);
        long difference = 0;
        int done = 0;
        for (; done + Long.BYTES <= length; done += Long.BYTES) {
            difference |= text.getLong(start + done) ^ LittleEndian.getLong(key, keyStart + done);
        }
        long last = text.getLong(start + done) ^ LittleEndian.getLong(key, keyStart + done);
        return (difference | (last & ~(-1L << (length * Byte.SIZE)))) == 0;
    }

    /** Compares the bytes at two places of some text, unsigned. */
    public static int compare(Bytes text, long place, long otherPlace) {
        int shared = Math.min(lengthOf(place), lengthOf(otherPlace));
        for (int done = 0; done < shared; done += Long.BYTES) {
            long word = text.getLong(startOf(place) + done);
            long otherWord = text.getLong(startOf(otherPlace) + done);
            int sameBytes = Long.numberOfTrailingZeros(word ^ otherWord) / Byte.SIZE;
            if (sameBytes < Math.min(Long.BYTES, shared - done)) {
                return Long.compareUnsigned(Long.reverseBytes(word), Long.reverseBytes(otherWord));
            }
        }
        return Integer.compare(lengthOf(place), lengthOf(otherPlace));
    }

    public boolean isNull(int entry) {
        return nulls != null && nulls.getByte(entry) != 0;
    }

    public long word(int entry) {
        return words.getLong((long) entry * Long.BYTES);
    }

    public long high(int entry) {
        return highs == null ? word(entry) >> 63 : highs.getLong((long) entry * Long.BYTES);
    }

    public Validity validity() {
        return nulls == null ? Validity.NO_NULLS : new Validity.NullBytes(nulls, 0);
    }

    public Numbers lowHalves() {
        return new Numbers.Stored(words, Long.BYTES, true);
    }

    public Numbers highHalves() {
        return highs == null ? new Numbers.Signs(lowHalves()) : new Numbers.Stored(highs, Long.BYTES, true);
    }

    /** The entries, if they are byte strings. */
    public @Nullable BinaryColumn strings() {
        return text == null ? null : new BinaryColumn(new Ints(words, 1), new Ints(words, 0), text, validity());
    }

    /** The low (0) or the high (1) int of each word. */
    private record Ints(Bytes words, int half) implements Numbers {
        @Override
        public long get(int index) {
            return words.getInt((2L * index + half) * Integer.BYTES);
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return words.overlaps(other);
        }
    }
}
