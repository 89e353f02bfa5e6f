package io.rowsieve.internal.keys;

import io.rowsieve.internal.memory.Bytes;

/**
 * A sequence of fixed-size numbers, read as longs. Floats and doubles are read as their raw bits. The common kinds have
 * loops of their own, in which the JIT sees just one kind.
 */
public interface Numbers {
    long get(int index);

    /** Reads elements {@code [first, first + count)}. {@code narrow} is scratch space of as many ints. */
    default void load(int first, long[] target, int count, int[] narrow) {
        for (int i = 0; i < count; i++) {
            target[i] = get(first + i);
        }
    }

    /** Reads element {@code first + rows[i]} into {@code target[i]}. */
    default void gather(int first, int[] rows, long[] target, int count) {
        for (int i = 0; i < count; i++) {
            target[i] = get(first + rows[i]);
        }
    }

    /** As {@link #load}, if the elements are 32-bit integers that can be copied as they lie. Returns whether they are. */
    default boolean loadInts(int first, int[] target, int count) {
        return false;
    }

    /** Whether elements {@code [first, first + count)} lie in these bytes. A view of memory counts as a whole. */
    boolean overlaps(int first, int count, Bytes other);

    default void checkAccessible() {}

    /** Numbers in an {@code int[]}. */
    final class Ints implements Numbers {
        private final int[] values;

        public Ints(int[] values) {
            this.values = values;
        }

        @Override
        public long get(int index) {
            return values[index];
        }

        @Override
        public void load(int first, long[] target, int count, int[] narrow) {
            for (int i = 0; i < count; i++) {
                target[i] = values[first + i];
            }
        }

        @Override
        public void gather(int first, int[] rows, long[] target, int count) {
            for (int i = 0; i < count; i++) {
                target[i] = values[first + rows[i]];
            }
        }

        @Override
        public boolean loadInts(int first, int[] target, int count) {
            System.arraycopy(values, first, target, 0, count);
            return true;
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return other.overlaps(values, Integer.BYTES, first, count);
        }
    }

    /** Numbers in a {@code short[]}. */
    final class Shorts implements Numbers {
        private final short[] values;

        public Shorts(short[] values) {
            this.values = values;
        }

        @Override
        public long get(int index) {
            return values[index];
        }

        @Override
        public void load(int first, long[] target, int count, int[] narrow) {
            for (int i = 0; i < count; i++) {
                target[i] = values[first + i];
            }
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return other.overlaps(values, Short.BYTES, first, count);
        }
    }

    /** Numbers in a {@code long[]}. */
    final class Longs implements Numbers {
        private final long[] values;

        public Longs(long[] values) {
            this.values = values;
        }

        @Override
        public long get(int index) {
            return values[index];
        }

        @Override
        public void load(int first, long[] target, int count, int[] narrow) {
            System.arraycopy(values, first, target, 0, count);
        }

        @Override
        public void gather(int first, int[] rows, long[] target, int count) {
            for (int i = 0; i < count; i++) {
                target[i] = values[first + rows[i]];
            }
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return other.overlaps(values, Long.BYTES, first, count);
        }
    }

    /** Numbers in a {@code float[]}. */
    final class Floats implements Numbers {
        private final float[] values;

        public Floats(float[] values) {
            this.values = values;
        }

        @Override
        public long get(int index) {
            return Float.floatToRawIntBits(values[index]);
        }

        @Override
        public void load(int first, long[] target, int count, int[] narrow) {
            for (int i = 0; i < count; i++) {
                target[i] = get(first + i);
            }
        }

        @Override
        public void gather(int first, int[] rows, long[] target, int count) {
            for (int i = 0; i < count; i++) {
                target[i] = get(first + rows[i]);
            }
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return other.overlaps(values, Float.BYTES, first, count);
        }
    }

    /** Numbers in a {@code double[]}. */
    final class Doubles implements Numbers {
        private final double[] values;

        public Doubles(double[] values) {
            this.values = values;
        }

        @Override
        public long get(int index) {
            return Double.doubleToRawLongBits(values[index]);
        }

        @Override
        public void load(int first, long[] target, int count, int[] narrow) {
            for (int i = 0; i < count; i++) {
                target[i] = get(first + i);
            }
        }

        @Override
        public void gather(int first, int[] rows, long[] target, int count) {
            for (int i = 0; i < count; i++) {
                target[i] = get(first + rows[i]);
            }
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return other.overlaps(values, Double.BYTES, first, count);
        }
    }

    /** Little-endian numbers of 1, 2, 4 or 8 bytes. Only the first two widths may be unsigned. */
    record Stored(Bytes bytes, int width, boolean signed) implements Numbers {
        @Override
        public long get(int index) {
            long offset = (long) index * width;
            return switch (width) {
                case 1 -> signed ? bytes.getByte(offset) : bytes.getByte(offset) & 0xff;
                case 2 -> signed ? bytes.getShort(offset) : bytes.getShort(offset) & 0xffff;
                case 4 -> bytes.getInt(offset);
                default -> bytes.getLong(offset);
            };
        }

        @Override
        public void load(int first, long[] target, int count, int[] narrow) {
            if (width == Long.BYTES) {
                bytes.getLongs((long) first * width, target, 0, count);
            } else if (width == Integer.BYTES) {
                bytes.getInts((long) first * width, narrow, 0, count);
                for (int i = 0; i < count; i++) {
                    target[i] = narrow[i];
                }
            } else {
                for (int i = 0; i < count; i++) {
                    target[i] = get(first + i);
                }
            }
        }

        @Override
        public void gather(int first, int[] rows, long[] target, int count) {
            if (width == Long.BYTES) {
                bytes.gatherLongs(first, rows, target, count);
            } else if (width == Integer.BYTES) {
                bytes.gatherInts(first, rows, target, count);
            } else {
                for (int i = 0; i < count; i++) {
                    target[i] = get(first + rows[i]);
                }
            }
        }

        @Override
        public boolean loadInts(int first, int[] target, int count) {
            if (width == Integer.BYTES) {
                bytes.getInts((long) first * width, target, 0, count);
            }
            return width == Integer.BYTES;
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return bytes.overlaps(other);
        }

        @Override
        public void checkAccessible() {
            bytes.checkAccessible();
        }
    }

    /** Bits in Arrow's order, as 0 and 1. */
    record Bits(Bytes bitmap) implements Numbers {
        @Override
        public long get(int index) {
            return (long) bitmap.getByte(index >>> 3) >>> (index & 7) & 1;
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return bitmap.overlaps(other);
        }

        @Override
        public void checkAccessible() {
            bitmap.checkAccessible();
        }
    }

    /** The low (0) or the high (1) half of each little-endian 128-bit number. */
    record Halves(Bytes values, int half) implements Numbers {
        @Override
        public long get(int index) {
            return values.getLong((2L * index + half) * Long.BYTES);
        }

        @Override
        public void load(int first, long[] target, int count, int[] narrow) {
            for (int i = 0; i < count; i++) {
                target[i] = get(first + i);
            }
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return values.overlaps(other);
        }

        @Override
        public void checkAccessible() {
            values.checkAccessible();
        }
    }

    /** The high halves that other numbers would have in 128 bits. */
    record Signs(Numbers values) implements Numbers {
        @Override
        public long get(int index) {
            return values.get(index) >> 63;
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return values.overlaps(first, count, other);
        }
    }

    /** Numbers of up to 4 bytes, widened without a sign. */
    record Unsigned(Numbers ints, int width) implements Numbers {
        @Override
        public long get(int index) {
            return ints.get(index) & ((1L << (width * Byte.SIZE)) - 1);
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return ints.overlaps(first, count, other);
        }

        @Override
        public void checkAccessible() {
            ints.checkAccessible();
        }
    }

    /** The multiples of a width: the offsets of fixed-width keys. */
    record Multiples(long width) implements Numbers {
        @Override
        public long get(int index) {
            return index * width;
        }

        @Override
        public void load(int first, long[] target, int count, int[] narrow) {
            for (int i = 0; i < count; i++) {
                target[i] = get(first + i);
            }
        }

        @Override
        public void gather(int first, int[] rows, long[] target, int count) {
            for (int i = 0; i < count; i++) {
                target[i] = get(first + rows[i]);
            }
        }

        @Override
        public boolean overlaps(int first, int count, Bytes other) {
            return false;
        }
    }
}
