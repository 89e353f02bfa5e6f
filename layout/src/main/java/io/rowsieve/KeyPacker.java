package io.rowsieve;

import io.rowsieve.internal.keys.StringColumn;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Packs strings or other bytes that come one by one into {@link Keys}. It keeps its arrays from batch to batch, so once
 * they have grown only the encoding of a {@code String} allocates. It is not thread-safe.
 *
 * <p>A key over 1 GiB, or one that takes the batch to 2 GiB, is refused with an {@link IllegalArgumentException}.
 */
@SuppressWarnings("exports") // Users need no JSpecify.
public final class KeyPacker {
    private int[] offsets;
    private boolean[] nulls;
    private byte[] data;
    private int size;
    private boolean hasNulls;

    /** Makes a packer with no keys. */
    public KeyPacker() {
        this(0, 0);
    }

    KeyPacker(int rows, long byteCount) {
        checkBatchBytes(byteCount);
        offsets = new int[rows + 1];
        nulls = new boolean[rows];
        data = new byte[(int) byteCount];
    }

    /**
     * Adds a string, as UTF-8. A lone surrogate becomes {@code ?}, as it does in Spark.
     *
     * @param key the key, or null for a null row
     */
    public void addString(@Nullable String key) {
        addBytes(key == null ? null : key.getBytes(StandardCharsets.UTF_8));
    }

    /**
     * Adds a copy of some bytes.
     *
     * @param key the key, or null for a null row
     */
    public void addBytes(byte @Nullable [] key) {
        if (key == null) {
            addRow(0);
            nulls[size - 1] = true;
            hasNulls = true;
        } else {
            addBytes(key, 0, key.length);
        }
    }

    /**
     * Adds a copy of part of an array.
     *
     * @param bytes the array
     * @param offset where the key starts
     * @param length the number of bytes
     */
    public void addBytes(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int at = addRow(length);
        System.arraycopy(bytes, offset, data, at, length);
    }

    /** {@return the number of rows added since the last {@link #clear()}} */
    public int size() {
        return size;
    }

    /** {@return a view of those rows, which is good until the next {@link #clear()}} */
    public Keys keys() {
        Keys keys = Keys.binary(offsets, data).slice(0, size);
        return hasNulls ? keys.withNulls(nulls) : keys;
    }

    /** Starts a new batch. */
    public void clear() {
        size = 0;
        hasNulls = false;
    }

    /** Returns where the row's bytes go. */
    private int addRow(int length) {
        int start = offsets[size];
        long end = (long) start + length;
        StringColumn.checkedLength(0, length, length, size);
        if (end > data.length) {
            checkBatchBytes(end);
            data = Arrays.copyOf(data, (int) Math.min(Memory.MAX_ARRAY_LENGTH, 2 * end));
        }
        if (size == nulls.length) {
            if (size == Selection.MAX_SIZE) {
                throw new IllegalArgumentException("a batch has at most " + Selection.MAX_SIZE + " rows");
            }
            int rows = (int) Math.min(Selection.MAX_SIZE, 2L * size + 16);
            offsets = Arrays.copyOf(offsets, rows + 1);
            nulls = Arrays.copyOf(nulls, rows);
        }
        nulls[size] = false;
        offsets[++size] = (int) end;
        return start;
    }

    private static void checkBatchBytes(long byteCount) {
        if (byteCount > Memory.MAX_ARRAY_LENGTH) {
            throw new IllegalArgumentException(
                    "the keys of one batch take " + byteCount + " bytes, and the limit is just under 2 GiB");
        }
    }
}
