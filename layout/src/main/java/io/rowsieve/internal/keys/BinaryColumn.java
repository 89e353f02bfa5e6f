package io.rowsieve.internal.keys;

import io.rowsieve.internal.memory.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Byte strings in one piece of data, each from its own offset.
 *
 * @param lengths null if each key runs to the next row's offset
 */
public record BinaryColumn(Numbers offsets, @Nullable Numbers lengths, Bytes data, Validity validity)
        implements StringColumn {
    @Override
    public FlatColumn withValidity(Validity newValidity) {
        return new BinaryColumn(offsets, lengths, data, newValidity);
    }

    @Override
    public void checkAccessible() {
        offsets.checkAccessible();
        if (lengths != null) {
            lengths.checkAccessible();
        }
        validity.checkAccessible();
        data.checkAccessible();
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        boolean placesOverlap = lengths == null
                ? offsets.overlaps(first, count + 1, other)
                : offsets.overlaps(first, count, other) || lengths.overlaps(first, count, other);
        return placesOverlap || validity.overlaps(other) || data.overlaps(other);
    }

    @Override
    public int length(int first, int row) {
        long start = offsets.get(first + row);
        return checkedLength(
                start, lengths == null ? offsets.get(first + row + 1) : start + lengths.get(first + row), row);
    }

    @Override
    public void copy(int first, int row, byte[] target, int at, int length) {
        data.getBytes(offsets.get(first + row), target, at, length);
    }

    /** The length of a key, once its offsets are found sound. */
    public int checkedLength(long start, long end, int row) {
        return StringColumn.checkedLength(start, end, data.size(), row);
    }
}
