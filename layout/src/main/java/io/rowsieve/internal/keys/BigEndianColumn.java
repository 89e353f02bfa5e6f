package io.rowsieve.internal.keys;

import io.rowsieve.internal.memory.Bytes;

/**
 * 128-bit integers seen as big-endian bytes, which is how the stored formats hash decimals and UUIDs.
 *
 * @param width how many of the low bytes make a key, or {@link #SHORTEST}
 */
public record BigEndianColumn(Numbers low, Numbers high, int width, Validity validity) implements StringColumn {
    /** As many bytes as a value and its sign need, like {@code BigInteger.toByteArray}. */
    public static final int SHORTEST = 0;

    /** Of little-endian integers. */
    public static BigEndianColumn of(Bytes values, int width) {
        return new BigEndianColumn(
                new Numbers.Halves(values, 0), new Numbers.Halves(values, 1), width, Validity.NO_NULLS);
    }

    @Override
    public FlatColumn withValidity(Validity newValidity) {
        return new BigEndianColumn(low, high, width, newValidity);
    }

    @Override
    public boolean mayHoldBadKeys() {
        return false;
    }

    @Override
    public void checkAccessible() {
        low.checkAccessible();
        validity.checkAccessible();
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        return low.overlaps(first, count, other) || validity.overlaps(other);
    }

    @Override
    public int length(int first, int row) {
        if (width != SHORTEST) {
            return width;
        }
        long highHalf = high.get(first + row);
        long sign = highHalf >> 63;
        int bits = highHalf == sign
                ? Long.SIZE - Long.numberOfLeadingZeros(low.get(first + row) ^ sign)
                : 2 * Long.SIZE - Long.numberOfLeadingZeros(highHalf ^ sign);
        return bits / Byte.SIZE + 1;
    }

    @Override
    public void copy(int first, int row, byte[] target, int at, int length) {
        long lowHalf = low.get(first + row);
        long highHalf = high.get(first + row);
        for (int i = 0; i < length; i++) {
            target[at + length - 1 - i] =
                    (byte) ((i < Long.BYTES ? lowHalf : highHalf) >>> (i % Long.BYTES * Byte.SIZE));
        }
    }
}
