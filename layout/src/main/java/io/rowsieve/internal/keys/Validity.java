package io.rowsieve.internal.keys;

import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import org.jspecify.annotations.Nullable;

/** Element {@code i} of a column is null if there is a bitmap, and its bit {@code bitOffset + i} is clear. */
public record Validity(@Nullable Bytes bitmap, long bitOffset) {
    public static final Validity NO_NULLS = new Validity(null, 0);

    public boolean mayHaveNulls() {
        return bitmap != null;
    }

    /** Clears the mask's bit for each null among the elements {@code [first, first + size)}. */
    public void removeNulls(int first, int size, long[] mask) {
        if (bitmap != null) {
            Masks.and(mask, size, bitmap, bitOffset + first);
        }
    }

    public boolean isNull(int index) {
        long bit = bitOffset + index;
        return bitmap != null && (bitmap.getByte(bit >>> 3) >>> (bit & 7) & 1) == 0;
    }

    void checkAccessible() {
        if (bitmap != null) {
            bitmap.checkAccessible();
        }
    }

    boolean overlaps(Bytes other) {
        return bitmap != null && bitmap.overlaps(other);
    }
}
