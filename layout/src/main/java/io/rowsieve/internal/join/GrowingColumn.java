package io.rowsieve.internal.join;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.LittleEndian;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link HeldColumn} while it is filled, on the heap. Each entry is set once. */
public final class GrowingColumn {
    private byte[] words;
    private byte @Nullable [] highs;
    private byte @Nullable [] nulls;
    private byte @Nullable [] text;
    private int textBytes;

    /** Until an array is replaced. */
    private @Nullable HeldColumn view;

    /** With room for so many entries, and for text with so many bytes. */
    public GrowingColumn(boolean isText, int capacity, int textCapacity) {
        words = new byte[capacity * Long.BYTES];
        text = isText ? new byte[textCapacity + HeldColumn.TEXT_PADDING] : null;
    }

    /** Some entries of a column, in this order, with no room to spare. A negative one stands for a null. */
    static GrowingColumn copyOf(HeldColumn source, int[] entries) {
        Bytes sourceText = source.text();
        int size = 0;
        for (int i = 0; sourceText != null && i < entries.length; i++) {
            size += entries[i] < 0 ? 0 : HeldColumn.lengthOf(source.word(entries[i]));
        }
        GrowingColumn copy = new GrowingColumn(sourceText != null, entries.length, size);
        for (int i = 0; i < entries.length; i++) {
            int entry = entries[i];
            if (entry < 0 || source.isNull(entry)) {
                copy.setNull(i);
            } else if (sourceText == null) {
                copy.setNumber(i, source.word(entry), source.high(entry));
            } else {
                int length = HeldColumn.lengthOf(source.word(entry));
                int at = copy.placeText(i, length);
                sourceText.getBytes(HeldColumn.startOf(source.word(entry)), copy.textArray(), at, length);
            }
        }
        return copy;
    }

    static Bytes bytesOf(byte[] array) {
        return Backends.storage().wrap(array, 0, array.length);
    }

    public HeldColumn view() {
        if (view == null) {
            view = new HeldColumn(bytesOf(words), viewOf(highs), viewOf(nulls), viewOf(text));
        }
        return view;
    }

    public long bytesHeld() {
        return (long) words.length + sizeOf(highs) + sizeOf(nulls) + sizeOf(text);
    }

    public void growTo(int capacity) {
        words = Arrays.copyOf(words, capacity * Long.BYTES);
        highs = highs == null ? null : Arrays.copyOf(highs, words.length);
        nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
        view = null;
    }

    public void setNumber(int entry, long low, long high) {
        if (highs == null && high != low >> 63) {
            highs = new byte[words.length];
            for (int at = 0; at < words.length; at += Long.BYTES) {
                LittleEndian.setLong(highs, at, LittleEndian.getLong(words, at) >> 63);
            }
            view = null;
        }
        LittleEndian.setLong(words, entry * Long.BYTES, low);
        if (highs != null) {
            LittleEndian.setLong(highs, entry * Long.BYTES, high);
        }
    }

    public void setText(int entry, byte[] source, int start, int length) {
        int at = placeText(entry, length);
        System.arraycopy(source, start, textArray(), at, length);
    }

    public void setNull(int entry) {
        if (nulls == null) {
            nulls = new byte[words.length / Long.BYTES];
            view = null;
        }
        nulls[entry] = 1;
    }

    private int placeText(int entry, int length) {
        int start = textBytes;
        textBytes += length;
        int capacity = textArray().length - HeldColumn.TEXT_PADDING;
        if (textBytes > capacity) {
            text = Arrays.copyOf(textArray(), Math.max(textBytes, 2 * capacity) + HeldColumn.TEXT_PADDING);
            view = null;
        }
        LittleEndian.setLong(words, entry * Long.BYTES, HeldColumn.placeOf(start, length));
        return start;
    }

    private byte[] textArray() {
        return Objects.requireNonNull(text);
    }

    private static @Nullable Bytes viewOf(byte @Nullable [] array) {
        return array == null ? null : bytesOf(array);
    }

    private static int sizeOf(byte @Nullable [] array) {
        return array == null ? 0 : array.length;
    }
}
