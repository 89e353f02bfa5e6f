package io.rowsieve;

import io.rowsieve.internal.keys.BinaryColumn;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DictionaryColumn;
import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.HashColumn;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.keys.Validity;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch. Only {@code copyOf} copies: the other factories view the caller's arrays or memory, so one
 * {@code Keys} can be kept over a buffer that is refilled between calls. Numbers in memory are little-endian.
 *
 * <p>A factory throws {@link IllegalArgumentException} if its memory is not a whole number of keys. Offsets and
 * dictionary ids are checked when they are used, with the same exception. The view is immutable, and any number of
 * threads may read through it.
 */
@SuppressWarnings("exports") // Users need no JSpecify.
public final class Keys {
    /**
     * What the keys are. A format hashes each type by its own rule, so put and probe with the same one. Later versions
     * may add types.
     */
    public enum Type {
        /** Integers of up to 32 bits. */
        INT,
        /** 64-bit integers. */
        LONG,
        /** 32-bit floating-point numbers. */
        FLOAT,
        /** 64-bit floating-point numbers. */
        DOUBLE,
        /** Strings as UTF-8, or other bytes. */
        BYTES,
        /** Ready hashes. */
        HASH
    }

    private final Column column;
    private final int first;
    private final int size;

    Keys(Column column, int first, int size) {
        this.column = column;
        this.first = first;
        this.size = size;
    }

    /**
     * {@return a view of ints}
     *
     * @param values one per row
     */
    public static Keys ints(int[] values) {
        return of(Type.INT, new Numbers.Ints(values), values.length);
    }

    /**
     * {@return a view of ints}
     *
     * @param values 4 bytes per row
     */
    public static Keys ints(Memory values) {
        return stored(Type.INT, values, Integer.BYTES, true);
    }

    /**
     * {@return a view of 8- or 16-bit integers, which every format widens to ints}
     *
     * @param values the integers
     * @param byteWidth 1 or 2
     * @param signed whether widening keeps the sign
     */
    public static Keys narrowInts(Memory values, int byteWidth, boolean signed) {
        if (byteWidth != 1 && byteWidth != 2) {
            throw new IllegalArgumentException("narrow ints have 1 or 2 bytes, not " + byteWidth);
        }
        return stored(Type.INT, values, byteWidth, signed);
    }

    /**
     * {@return a view of longs}
     *
     * @param values one per row
     */
    public static Keys longs(long[] values) {
        return of(Type.LONG, new Numbers.Longs(values), values.length);
    }

    /**
     * {@return a view of longs}
     *
     * @param values 8 bytes per row
     */
    public static Keys longs(Memory values) {
        return stored(Type.LONG, values, Long.BYTES, true);
    }

    /**
     * {@return a view of floats}
     *
     * @param values one per row
     */
    public static Keys floats(float[] values) {
        return of(Type.FLOAT, new Numbers.Floats(values), values.length);
    }

    /**
     * {@return a view of floats}
     *
     * @param values 4 bytes per row
     */
    public static Keys floats(Memory values) {
        return stored(Type.FLOAT, values, Float.BYTES, true);
    }

    /**
     * {@return a view of doubles}
     *
     * @param values one per row
     */
    public static Keys doubles(double[] values) {
        return of(Type.DOUBLE, new Numbers.Doubles(values), values.length);
    }

    /**
     * {@return a view of doubles}
     *
     * @param values 8 bytes per row
     */
    public static Keys doubles(Memory values) {
        return stored(Type.DOUBLE, values, Double.BYTES, true);
    }

    /**
     * {@return a view of ready hashes} See {@link BloomFilter#putHash} for what each format takes.
     *
     * @param hashes one per row
     */
    public static Keys hashes(long[] hashes) {
        return readyHashes(new Numbers.Longs(hashes), hashes.length);
    }

    /**
     * {@return a view of ready hashes} See {@link BloomFilter#putHash} for what each format takes.
     *
     * @param hashes 8 bytes per row
     */
    public static Keys hashes(Memory hashes) {
        return readyHashes(new Numbers.Stored(hashes.bytes(), Long.BYTES, true), elementsIn(hashes, Long.BYTES));
    }

    /**
     * {@return a view of byte strings of one length}
     *
     * @param data the keys, back to back
     * @param byteWidth the length of each, at least 1
     */
    public static Keys fixedWidth(Memory data, int byteWidth) {
        if (byteWidth < 1) {
            throw new IllegalArgumentException("the width must be at least 1, not " + byteWidth);
        }
        return bytes(new Numbers.Multiples(byteWidth), elementsIn(data, byteWidth) + 1L, data);
    }

    /**
     * {@return a view of strings or other bytes, laid out as in Arrow}
     *
     * @param offsets one more than there are rows: row {@code i} runs from offset {@code i} to offset {@code i + 1}
     * @param data the bytes
     */
    public static Keys binary(int[] offsets, byte[] data) {
        return bytes(new Numbers.Ints(offsets), offsets.length, Memory.wrap(data));
    }

    /**
     * {@return a view of strings or other bytes, laid out as in Arrow}
     *
     * @param offsets 32-bit offsets, one more than there are rows
     * @param data the bytes
     */
    public static Keys binary(Memory offsets, Memory data) {
        return bytes(new Numbers.Stored(offsets.bytes(), 4, true), elementsIn(offsets, 4), data);
    }

    /**
     * {@return a view of strings or other bytes, laid out as in Arrow's large types}
     *
     * @param offsets 64-bit offsets, one more than there are rows
     * @param data the bytes
     */
    public static Keys largeBinary(Memory offsets, Memory data) {
        return bytes(new Numbers.Stored(offsets.bytes(), 8, true), elementsIn(offsets, 8), data);
    }

    /**
     * {@return a copy of strings, as UTF-8} A lone surrogate becomes {@code ?}, as it does in Spark.
     *
     * @param values one per row, or null for a null row
     */
    public static Keys copyOf(@Nullable String[] values) {
        byte[] @Nullable [] encoded = new byte[values.length][];
        for (int row = 0; row < values.length; row++) {
            String value = values[row];
            if (value != null) {
                encoded[row] = value.getBytes(StandardCharsets.UTF_8);
            }
        }
        return copyOf(encoded);
    }

    /**
     * {@return a copy of byte strings}
     *
     * @param values one per row, or null for a null row; under 2 GiB in all
     */
    public static Keys copyOf(byte[] @Nullable [] values) {
        long total = 0;
        for (byte[] value : values) {
            total += value == null ? 0 : value.length;
        }
        Memory data = Allocator.heap().allocate(total);
        int[] offsets = new int[values.length + 1];
        byte[] validity = new byte[(values.length + 7) >>> 3];
        for (int row = 0; row < values.length; row++) {
            byte[] value = values[row];
            offsets[row + 1] = offsets[row];
            if (value != null) {
                data.copyFrom(offsets[row], value, 0, value.length);
                offsets[row + 1] += value.length;
                validity[row >>> 3] |= (byte) (1 << (row & 7));
            }
        }
        return bytes(new Numbers.Ints(offsets), offsets.length, data).withValidity(Memory.wrap(validity));
    }

    /**
     * {@return a view of a dictionary-coded column} A call costs by the batch, whatever the dictionary's size. To
     * probe each entry once for many batches, probe the entries themselves and use {@link Selection#andLookup}.
     *
     * @param ids plain ints or longs: the entry of each row. The id of a null row is not read
     * @param entries the dictionary, which may hold nulls but is not itself dictionary-coded
     */
    public static Keys dictionary(Keys ids, Keys entries) {
        FixedColumn idColumn = ids.asIds();
        if (!(entries.column instanceof FlatColumn entryColumn)) {
            throw new IllegalArgumentException("the entries of a dictionary cannot be dictionary-coded");
        }
        return new Keys(new DictionaryColumn(idColumn, entryColumn, entries.first, entries.size), ids.first, ids.size);
    }

    /** {@return the number of rows} */
    public int size() {
        return size;
    }

    /** {@return what the keys are; for a dictionary-coded column, what its entries are} */
    public Type type() {
        return column.type();
    }

    /**
     * {@return a view of some of the rows, numbered from 0}
     *
     * @param from the first row
     * @param count the number of rows
     * @throws IndexOutOfBoundsException if they are not all rows of this column
     */
    public Keys slice(int from, int count) {
        Objects.checkFromIndexSize(from, count, size);
        return new Keys(column, first + from, count);
    }

    /**
     * {@return these keys with nulls} A null is never put into a filter and never passes one.
     *
     * @param bitmap in Arrow's order: bit {@code i % 8} of byte {@code i / 8} is set if row {@code i} is not null
     * @throws IllegalArgumentException if the bitmap is too short
     */
    public Keys withValidity(Memory bitmap) {
        return withValidity(bitmap, 0);
    }

    /**
     * {@return these keys with nulls, from a bitmap that starts earlier} It replaces any validity that they had.
     *
     * @param bitmap in Arrow's order
     * @param bitOffset the bit that stands for row 0
     * @throws IllegalArgumentException if the bitmap is too short
     */
    public Keys withValidity(Memory bitmap, long bitOffset) {
        bitmap.checkHoldsBits(bitOffset, size);
        return new Keys(column.withValidity(new Validity(bitmap.bytes(), bitOffset - first)), first, size);
    }

    /**
     * {@return these keys as a Spark runtime join filter holds them: each is the long {@link SparkRuntimeHash} gives}
     * As in Spark, a null is then the key 42, and is put and probed like any other. {@link Selection#removeNulls}
     * drops such rows first where a join allows it. Only filters see the hashes: the type, the nulls and the getters stay
     * those of the original values.
     *
     * @throws IllegalArgumentException if the keys are ready hashes, or already in this form
     */
    public Keys sparkRuntimeHashed() {
        return new Keys(column.runtimeHashed(), first, size);
    }

    /**
     * {@return whether a row is null, or names a null dictionary entry}
     *
     * @param row the row
     */
    public boolean isNull(int row) {
        return column.isNull(first, Objects.checkIndex(row, size));
    }

    /**
     * {@return the int, long or hash of a row that is not null} This is for a few rows, not for a hot loop.
     *
     * @param row the row
     * @throws IllegalStateException if the keys are of another type
     */
    public long getLong(int row) {
        checkType(type() == Type.INT || type() == Type.LONG || type() == Type.HASH, "integers");
        return number(row);
    }

    /**
     * {@return the float or double of a row that is not null}
     *
     * @param row the row
     * @throws IllegalStateException if the keys are of another type
     */
    public double getDouble(int row) {
        checkType(type() == Type.FLOAT || type() == Type.DOUBLE, "floating-point numbers");
        long bits = number(row);
        return type() == Type.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    /**
     * {@return a copy of the bytes of a row that is not null}
     *
     * @param row the row
     * @throws IllegalStateException if the keys are of another type
     */
    public byte[] getBytes(int row) {
        checkType(type() == Type.BYTES, "bytes");
        return column.bytes(first, Objects.checkIndex(row, size));
    }

    @Override
    public String toString() {
        return "Keys[" + size + " " + type() + "]";
    }

    Column column() {
        return column;
    }

    int first() {
        return first;
    }

    /** The column, once it is found to hold plain integers. */
    FixedColumn asIds() {
        if (column instanceof FixedColumn fixed && (type() == Type.INT || type() == Type.LONG)) {
            return fixed;
        }
        throw new IllegalArgumentException("expected plain ints or longs, not " + this);
    }

    private long number(int row) {
        return column.number(first, Objects.checkIndex(row, size));
    }

    private void checkType(boolean matches, String wanted) {
        if (!matches) {
            throw new IllegalStateException("the keys are " + type() + ", not " + wanted);
        }
    }

    private static Keys of(Type type, Numbers numbers, int size) {
        return new Keys(new FixedColumn(type, numbers, Validity.NO_NULLS), 0, size);
    }

    private static Keys readyHashes(Numbers hashes, int size) {
        return new Keys(new HashColumn(hashes, null, Validity.NO_NULLS), 0, size);
    }

    private static Keys stored(Type type, Memory values, int width, boolean signed) {
        return of(type, new Numbers.Stored(values.bytes(), width, signed), elementsIn(values, width));
    }

    private static Keys bytes(Numbers offsets, long offsetCount, Memory data) {
        // Arrow gives an empty column no offset at all.
        int rows = (int) Math.max(0, offsetCount - 1);
        return new Keys(new BinaryColumn(offsets, data.bytes(), Validity.NO_NULLS), 0, rows);
    }

    private static int elementsIn(Memory memory, int width) {
        long count = memory.byteSize() / width;
        if (count * width != memory.byteSize()) {
            throw new IllegalArgumentException(
                    memory.byteSize() + " bytes are not a whole number of " + width + "-byte values");
        }
        if (count > Selection.MAX_SIZE) {
            throw new IllegalArgumentException(
                    count + " rows are over the limit of " + Selection.MAX_SIZE + " in a batch");
        }
        return (int) count;
    }
}
