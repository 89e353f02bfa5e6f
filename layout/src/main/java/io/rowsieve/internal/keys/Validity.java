package io.rowsieve.internal.keys;

import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;

/** Which elements of a column are null. Each kind holds the offset of element 0, which is negative for a slice. */
public sealed interface Validity {
    Validity NO_NULLS = new NoNulls();

    default boolean mayHaveNulls() {
        return true;
    }

    /** Clears the mask's bit for each null among the elements {@code [first, first + size)}. */
    void removeNulls(int first, int size, long[] mask);

    boolean isNull(int index);

    default void checkAccessible() {}

    default boolean overlaps(Bytes other) {
        return false;
    }

    /** A clear bit for each null, in Arrow's order. */
    record Bitmap(Bytes bitmap, long bitOffset) implements Validity {
        @Override
        public void removeNulls(int first, int size, long[] mask) {
            Masks.and(mask, size, bitmap, bitOffset + first);
        }

        @Override
        public boolean isNull(int index) {
            long bit = bitOffset + index;
            return (bitmap.getByte(bit >>> 3) >>> (bit & 7) & 1) == 0;
        }

        @Override
        public void checkAccessible() {
            bitmap.checkAccessible();
        }

        @Override
        public boolean overlaps(Bytes other) {
            return bitmap.overlaps(other);
        }
    }

    /** A byte other than 0 for each null. */
    record NullBytes(Bytes flags, int offset) implements Validity {
        @Override
        public void removeNulls(int first, int size, long[] mask) {
            for (int row = 0; row < size; row += Long.SIZE) {
                mask[row >>> 6] &= ~Masks.wordOf(flags, offset + first + row, Math.min(Long.SIZE, size - row));
            }
        }

        @Override
        public boolean isNull(int index) {
            return flags.getByte(offset + index) != 0;
        }

        @Override
        public void checkAccessible() {
            flags.checkAccessible();
        }

        @Override
        public boolean overlaps(Bytes other) {
            return flags.overlaps(other);
        }
    }

    /** True for each null. */
    final class NullBooleans implements Validity {
        private final boolean[] flags;
        private final int offset;

        public NullBooleans(boolean[] flags, int offset) {
            this.flags = flags;
            this.offset = offset;
        }

        @Override
        public void removeNulls(int first, int size, long[] mask) {
            for (int row = 0; row < size; row += Long.SIZE) {
                mask[row >>> 6] &= ~Masks.wordOf(flags, offset + first + row, Math.min(Long.SIZE, size - row));
            }
        }

        @Override
        public boolean isNull(int index) {
            return flags[offset + index];
        }
    }

    /** See {@link #NO_NULLS}. */
    final class NoNulls implements Validity {
        private NoNulls() {}

        @Override
        public boolean mayHaveNulls() {
            return false;
        }

        @Override
        public void removeNulls(int first, int size, long[] mask) {}

        @Override
        public boolean isNull(int index) {
            return false;
        }
    }
}
