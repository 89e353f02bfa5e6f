package io.rowsieve.internal.keys;

import io.rowsieve.internal.memory.Bytes;
import java.util.List;

/**
 * Byte strings as Arrow's views: 16 bytes a row, which start with the length. A key of up to 12 bytes follows it. A
 * longer one has its first four bytes there, then the number of a buffer and an offset in that.
 */
public record ViewColumn(Bytes views, List<Bytes> buffers, Validity validity) implements StringColumn {
    public static final int VIEW_BYTES = 16;
    public static final int MAX_INLINE_BYTES = 12;

    // Where the fields lie in a view.
    public static final int INLINE_AT = 4;
    public static final int BUFFER_AT = 8;
    public static final int OFFSET_AT = 12;

    @Override
    public FlatColumn withValidity(Validity newValidity) {
        return new ViewColumn(views, buffers, newValidity);
    }

    @Override
    public void checkAccessible() {
        views.checkAccessible();
        validity.checkAccessible();
        // Each buffer is checked as it is read: a long column has thousands, and a batch uses a few.
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        boolean overlaps = views.overlaps(other) || validity.overlaps(other);
        for (int buffer = 0; buffer < buffers.size(); buffer++) {
            overlaps |= buffers.get(buffer).overlaps(other);
        }
        return overlaps;
    }

    @Override
    public int length(int first, int row) {
        long view = (long) (first + row) * VIEW_BYTES;
        int length = views.getInt(view);
        if (length < 0) {
            throw new IllegalArgumentException("the view of row " + row + " has the length " + length);
        } else if (length <= MAX_INLINE_BYTES) {
            return length;
        }
        int buffer = views.getInt(view + BUFFER_AT);
        if (buffer < 0 || buffer >= buffers.size()) {
            throw new IllegalArgumentException(
                    "the view of row " + row + " names buffer " + buffer + ", and there are " + buffers.size());
        }
        Bytes data = buffers.get(buffer);
        data.checkAccessible();
        long start = views.getInt(view + OFFSET_AT);
        return StringColumn.checkedLength(start, start + length, data.size(), row);
    }

    @Override
    public void copy(int first, int row, byte[] target, int at, int length) {
        long view = (long) (first + row) * VIEW_BYTES;
        if (length <= MAX_INLINE_BYTES) {
            views.getBytes(view + INLINE_AT, target, at, length);
        } else {
            buffers.get(views.getInt(view + BUFFER_AT)).getBytes(views.getInt(view + OFFSET_AT), target, at, length);
        }
    }
}
