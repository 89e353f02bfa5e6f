package io.rowsieve.internal.keys;

import io.rowsieve.internal.memory.Bytes;
import org.jspecify.annotations.Nullable;

/** Byte strings as in ORC's batches: each row has a start and a length in an array of its own, which rows may share. */
public final class ArraysColumn implements StringColumn {
    private final int[] starts;
    private final int[] lengths;
    private final Numbers lengthsAsNumbers;
    private final byte[] @Nullable [] arrays;
    private final Validity validity;

    public ArraysColumn(int[] starts, int[] lengths, byte[] @Nullable [] arrays, Validity validity) {
        this.starts = starts;
        this.lengths = lengths;
        this.lengthsAsNumbers = new Numbers.Ints(lengths);
        this.arrays = arrays;
        this.validity = validity;
    }

    // These three give an element as it is stored, unchecked.

    public byte @Nullable [] arrayOf(int index) {
        return arrays[index];
    }

    public int startOf(int index) {
        return starts[index];
    }

    public int lengthOf(int index) {
        return lengths[index];
    }

    public Numbers lengths() {
        return lengthsAsNumbers;
    }

    @Override
    public Validity validity() {
        return validity;
    }

    @Override
    public FlatColumn withValidity(Validity newValidity) {
        return new ArraysColumn(starts, lengths, arrays, newValidity);
    }

    @Override
    public void checkAccessible() {
        validity.checkAccessible();
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        boolean overlaps = validity.overlaps(other)
                || other.overlaps(starts, Integer.BYTES, first, count)
                || other.overlaps(lengths, Integer.BYTES, first, count);
        for (int index = first; index < first + count && !overlaps; index++) {
            byte[] array = arrays[index];
            overlaps = array != null && other.overlaps(array, Byte.BYTES, starts[index], lengths[index]);
        }
        return overlaps;
    }

    @Override
    public int length(int first, int row) {
        int length = lengths[first + row];
        if (length == 0) {
            return 0; // It need not have an array.
        }
        byte[] array = arrays[first + row];
        if (array == null) {
            throw new IllegalArgumentException("row " + row + " has " + length + " bytes, but no array");
        }
        long start = starts[first + row];
        return StringColumn.checkedLength(start, start + length, array.length, row);
    }

    @Override
    public void copy(int first, int row, byte[] target, int at, int length) {
        byte[] array = arrays[first + row];
        if (array != null && length > 0) {
            System.arraycopy(array, starts[first + row], target, at, length);
        }
    }
}
