package io.rowsieve.internal.keys;

import io.rowsieve.Keys;
import io.rowsieve.internal.memory.Bytes;

/** Byte strings. Each runs from its own offset in the data to the next row's. */
public record BinaryColumn(Numbers offsets, Bytes data, Validity validity) implements FlatColumn {
    /** The longest key, in bytes. */
    private static final int MAX_KEY_BYTES = 1 << 30;

    @Override
    public Keys.Type type() {
        return Keys.Type.BYTES;
    }

    @Override
    public void load(int first, KeySink sink) {
        sink.bytes(this, first);
    }

    @Override
    public FlatColumn withValidity(Validity newValidity) {
        return new BinaryColumn(offsets, data, newValidity);
    }

    @Override
    public FlatColumn runtimeHashed() {
        return new RuntimeHashedColumn(this);
    }

    @Override
    public void checkAccessible() {
        offsets.checkAccessible();
        validity.checkAccessible();
        data.checkAccessible();
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        return offsets.overlaps(first, count + 1, other) || validity.overlaps(other) || data.overlaps(other);
    }

    @Override
    public byte[] bytes(int first, int row) {
        long start = offsets.get(first + row);
        byte[] key = new byte[checkedLength(start, offsets.get(first + row + 1), row)];
        data.getBytes(start, key, 0, key.length);
        return key;
    }

    /** The length of a key, once its offsets are found sound. */
    public int checkedLength(long start, long end, int row) {
        if (start < 0 || end < start || end > data.size() || end - start > MAX_KEY_BYTES) {
            throw badOffsets(start, end, row);
        }
        return (int) (end - start);
    }

    private IllegalArgumentException badOffsets(long start, long end, int row) {
        String problem;
        if (end < start) {
            problem = "run backwards";
        } else if (start < 0 || end > data.size()) {
            problem = "run past the " + data.size() + " bytes of data";
        } else {
            problem = "span more than the limit of " + MAX_KEY_BYTES + " bytes for a key";
        }
        return new IllegalArgumentException("the offsets " + start + " to " + end + " of row " + row + " " + problem);
    }
}
