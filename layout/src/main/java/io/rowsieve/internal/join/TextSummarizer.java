package io.rowsieve.internal.join;

import static io.rowsieve.internal.join.ColumnSummary.MAX_END_BYTES;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.memory.LittleEndian;
import java.util.Arrays;
import java.util.Objects;

/** The bounds of byte strings, in unsigned order. Bounds of UTF-8 text are UTF-8 too, so that any source can take them. */
public final class TextSummarizer extends Summarizer {
    /** One byte past a bound tells that the key is longer, and whether a character ends there. */
    private static final int KEPT_BYTES = MAX_END_BYTES + 1;

    private final byte[] least = new byte[KEPT_BYTES];
    private final byte[] greatest = new byte[KEPT_BYTES];
    private final byte[] copy = new byte[KEPT_BYTES + Long.BYTES];
    private int leastLength = -1;
    private int greatestLength = -1;

    /** The first eight bytes of each, as numbers in the same order. They settle nearly every key. */
    private long leastHead = Long.MAX_VALUE;

    private long greatestHead = Long.MIN_VALUE;

    TextSummarizer() {}

    public void add(ByteKeys group) {
        for (int i = 0; i < group.count; i++) {
            add(group.text, group.starts[i], Math.min(KEPT_BYTES, group.lengths[i]));
        }
    }

    @Override
    void addRange(HeldColumn values, int lowEntry, int highEntry) {
        add(values, lowEntry);
        if (highEntry != lowEntry) {
            add(values, highEntry);
        }
    }

    @Override
    public ColumnSummary finish() {
        if (leastLength < 0) {
            return new ColumnSummary(new GrowingColumn(true, 0, 0).view(), 0, isKnown, hasNull);
        }
        int lowLength = leastLength < KEPT_BYTES ? leastLength : MAX_END_BYTES;
        while (leastLength == KEPT_BYTES && lowLength > MAX_END_BYTES - 3 && continuesCharacter(least[lowLength])) {
            lowLength--;
        }
        byte[] high = greatest.clone();
        int highLength = greatestLength < KEPT_BYTES ? greatestLength : raise(high);
        if (!isKnown || highLength < 0) {
            return unknown(true);
        }
        GrowingColumn ends = new GrowingColumn(true, 2, lowLength + highLength);
        ends.setText(0, least, 0, lowLength);
        ends.setText(1, high, 0, highLength);
        return new ColumnSummary(ends.view(), 1, true, hasNull);
    }

    /** Makes a start of a long key greater than the key, and returns its length. It is -1 if none can be. */
    private static int raise(byte[] key) {
        for (int last = MAX_END_BYTES - 1; last >= 0; last--) {
            boolean staysOfItsKind = key[last] != 0x7f && key[last] != (byte) 0xbf && key[last] != (byte) 0xff;
            if (staysOfItsKind && !continuesCharacter(key[last + 1])) {
                key[last]++;
                return last + 1;
            }
        }
        return -1;
    }

    private static boolean continuesCharacter(byte value) {
        return (value & 0xc0) == 0x80;
    }

    private void add(HeldColumn values, int entry) {
        long place = values.word(entry);
        int length = Math.min(KEPT_BYTES, HeldColumn.lengthOf(place));
        Objects.requireNonNull(values.text()).getBytes(HeldColumn.startOf(place), copy, 0, length);
        add(copy, 0, length);
    }

    /** Up to 8 bytes past the key are read, and ignored. */
    private void add(byte[] text, int start, int length) {
        long own = length < Long.BYTES ? ~(-1L << (length * Byte.SIZE)) : -1L;
        long head = Long.reverseBytes(LittleEndian.getLong(text, start) & own) ^ Long.MIN_VALUE;
        if (head <= leastHead
                && (leastLength < 0
                        || Arrays.compareUnsigned(text, start, start + length, least, 0, leastLength) < 0)) {
            System.arraycopy(text, start, least, 0, length);
            leastLength = length;
            leastHead = head;
        }
        if (head >= greatestHead
                && (greatestLength < 0
                        || Arrays.compareUnsigned(text, start, start + length, greatest, 0, greatestLength) > 0)) {
            System.arraycopy(text, start, greatest, 0, length);
            greatestLength = length;
            greatestHead = head;
        }
    }
}
