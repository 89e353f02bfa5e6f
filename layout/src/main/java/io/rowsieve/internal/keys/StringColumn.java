package io.rowsieve.internal.keys;

import io.rowsieve.Keys;

/** Byte strings, in any layout. Each can be read a key at a time; the common layouts also have a quicker way. */
public sealed interface StringColumn extends FlatColumn
        permits BinaryColumn, ViewColumn, ArraysColumn, BigEndianColumn {
    /** The longest key, in bytes. */
    int MAX_KEY_BYTES = 1 << 30;

    /** The length of a key, once its place is found sound. */
    int length(int first, int row);

    /** Copies a key, given its {@link #length}. */
    void copy(int first, int row, byte[] target, int at, int length);

    @Override
    default Keys.Type type() {
        return Keys.Type.BYTES;
    }

    @Override
    default void load(int first, KeySink sink) {
        sink.bytes(this, first);
    }

    @Override
    default boolean mayHoldBadKeys() {
        return true;
    }

    @Override
    default byte[] bytes(int first, int row) {
        byte[] key = new byte[length(first, row)];
        copy(first, row, key, 0, key.length);
        return key;
    }

    /** The length of the key from {@code start} to {@code end}, once that is found to lie within the data. */
    static int checkedLength(long start, long end, long dataSize, int row) {
        if (start < 0 || end < start || end > dataSize || end - start > MAX_KEY_BYTES) {
            throw badOffsets(start, end, dataSize, row);
        }
        return (int) (end - start);
    }

    private static IllegalArgumentException badOffsets(long start, long end, long dataSize, int row) {
        String problem;
        if (end < start) {
            problem = "run backwards";
        } else if (start < 0 || end > dataSize) {
            problem = "run past the " + dataSize + " bytes of data";
        } else {
            problem = "span more than the limit of " + MAX_KEY_BYTES + " bytes for a key";
        }
        return new IllegalArgumentException("the offsets " + start + " to " + end + " of row " + row + " " + problem);
    }
}
