package io.rowsieve.internal.keys;

import io.rowsieve.internal.memory.Bytes;

/**
 * Little-endian 128-bit integers seen as big-endian bytes, which is how the stored formats hash decimals and UUIDs.
 *
 * @param width how many of the low bytes make a key, or {@link #SHORTEST}
 */
public record BigEndianColumn(Bytes values, int width, Validity validity) implements StringColumn {
    /** As many bytes as a value and its sign need, like {@code BigInteger.toByteArray}. */
    public static final int SHORTEST = 0;

    @Override
    public FlatColumn withValidity(Validity newValidity) {
        return new BigEndianColumn(values, width, newValidity);
    }

    @Override
    public boolean mayHoldBadKeys() {
        return false;
    }

    @Override
    public void checkAccessible() {
        values.checkAccessible();
        validity.checkAccessible();
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        return values.overlaps(other) || validity.overlaps(other);
    }

    @Override
    public int length(int first, int row) {
        if (width != SHORTEST) {
            return width;
        }
        long high = half(first + row, 1);
        long sign = high >> 63;
        int bits = high == sign
                ? Long.SIZE - Long.numberOfLeadingZeros(half(first + row, 0) ^ sign)
                : 2 * Long.SIZE - Long.numberOfLeadingZeros(high ^ sign);
        return bits / Byte.SIZE + 1;
    }

    @Override
    public void copy(int first, int row, byte[] target, int at, int length) {
        long low = half(first + row, 0);
        long high = half(first + row, 1);
        for (int i = 0; i < length; i++) {
            target[at + length - 1 - i] = (byte) ((i < Long.BYTES ? low : high) >>> (i % Long.BYTES * Byte.SIZE));
        }
    }

    private long half(int index, int half) {
        return values.getLong((2L * index + half) * Long.BYTES);
    }
}
