package io.rowsieve;

import io.rowsieve.internal.keys.ArraysColumn;
import io.rowsieve.internal.keys.BigEndianColumn;
import io.rowsieve.internal.keys.BinaryColumn;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DecimalColumn;
import io.rowsieve.internal.keys.DictionaryColumn;
import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.HashColumn;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.keys.Runs;
import io.rowsieve.internal.keys.TupleColumn;
import io.rowsieve.internal.keys.Validity;
import io.rowsieve.internal.keys.ViewColumn;
import io.rowsieve.internal.memory.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch. Only {@code copyOf} copies: the other factories view the caller's arrays or memory, so one
 * {@code Keys} can be kept over a buffer that is refilled between calls. Numbers in memory are little-endian.
 *
 * <p>A factory throws {@link IllegalArgumentException} if its memory is not a whole number of keys. Offsets, views
 * and dictionary ids are checked when they are used, with the same exception. The view is immutable, and any number of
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
        HASH,
        /** Decimals of up to 38 digits. */
        DECIMAL,
        /** Several columns together. */
        TUPLE
    }

    private final Column column;
    private final int first;
    private final int size;

    /** The rows that were left out in front by the last slice that left out any. */
    private final int slicedOff;

    Keys(Column column, int first, int size) {
        this(column, first, size, 0);
    }

    private Keys(Column column, int first, int size, int slicedOff) {
        this.column = column;
        this.first = first;
        this.size = size;
        this.slicedOff = slicedOff;
    }

    /**
     * {@return keys of several columns, for a {@link JoinFilter} or {@link #sparkRuntimeHashed()}} Their order matters.
     * A single column is returned as it is.
     *
     * @param columns 1 to 64 columns of one size, none of them {@link #sparkRuntimeHashed()} or itself of several
     */
    public static Keys of(Keys... columns) {
        if (columns.length < 1 || columns.length > TupleColumn.MAX_PARTS) {
            throw new IllegalArgumentException(
                    "a key has 1 to " + TupleColumn.MAX_PARTS + " columns, not " + columns.length);
        }
        if (columns.length == 1) {
            return columns[0];
        }
        TupleColumn.Part[] parts = new TupleColumn.Part[columns.length];
        for (int index = 0; index < parts.length; index++) {
            Keys part = columns[index];
            checkSameRows("column 0", columns[0].size, "another", part.size);
            if (part.type() == Type.TUPLE || part.column.nullIsKey()) {
                throw new IllegalArgumentException(
                        "column " + index + " is runtime-hashed or has several columns: give the columns themselves");
            }
            parts[index] = new TupleColumn.Part(part.column, part.first);
        }
        return new Keys(new TupleColumn(List.of(parts)), 0, columns[0].size);
    }

    /**
     * {@return a view of ints}
     *
     * @param values one per row
     */
    public static Keys ints(int[] values) {
        return numbers(Type.INT, new Numbers.Ints(values), values.length);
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
     * {@return a view of 16-bit integers, widened to ints}
     *
     * @param values one per row
     */
    public static Keys ints(short[] values) {
        return numbers(Type.INT, new Numbers.Shorts(values), values.length);
    }

    /**
     * {@return a view of signed 8-bit integers, widened to ints}
     *
     * @param values one per row
     */
    public static Keys ints(byte[] values) {
        return stored(Type.INT, Memory.wrap(values), Byte.BYTES, true);
    }

    /**
     * {@return a view of booleans, as the ints 0 and 1}
     *
     * @param bitmap in Arrow's order: row {@code i} is bit {@code i % 8} of byte {@code i / 8}
     * @param size the number of rows
     */
    public static Keys booleans(Memory bitmap, int size) {
        Selection.checkBatchSize(size);
        bitmap.checkHoldsBits(0, size);
        return numbers(Type.INT, new Numbers.Bits(bitmap.bytes()), size);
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
        return numbers(Type.LONG, new Numbers.Longs(values), values.length);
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
        return numbers(Type.FLOAT, new Numbers.Floats(values), values.length);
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
        return numbers(Type.DOUBLE, new Numbers.Doubles(values), values.length);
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
     * {@return a view of decimals, laid out as in Arrow} A {@link JoinFilter} and {@link #sparkRuntimeHashed()} take
     * them as they are. A stored filter needs {@link #asInts()}, {@link #asLongs()} or {@link #asBytes}.
     *
     * @param unscaled 16 bytes per row, in two's complement
     * @param precision the most digits that a value has, from 1 to 38
     * @param scale how many of them follow the point, from -128 to 127
     */
    public static Keys decimals(Memory unscaled, int precision, int scale) {
        checkDecimalType(precision, scale);
        return new Keys(
                DecimalColumn.of(unscaled.bytes(), precision, scale), 0, elementsIn(unscaled, DecimalColumn.BYTES));
    }

    /**
     * {@return a view of UUIDs that are held as little-endian 128-bit integers} Each key is the UUID's 16 bytes in
     * their usual order. For UUIDs that already lie so, as in Arrow and Parquet, use {@link #fixedWidth}.
     *
     * @param values 16 bytes per row: the least significant long, then the most significant
     */
    public static Keys uuids(Memory values) {
        int width = 2 * Long.BYTES;
        return new Keys(BigEndianColumn.of(values.bytes(), width), 0, elementsIn(values, width));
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
     * {@return a view of strings or other bytes, laid out as Arrow's views, or German strings} Those that hold a raw
     * pointer are not taken. Like {@link #ranges(int[], int[], Memory) ranges}, views are quickest when their bytes lie
     * in row order.
     *
     * @param views 16 bytes per row: a 32-bit length, and then a key of up to 12 bytes, or else the key's first 4
     *     bytes, the number of its buffer and its offset there
     * @param buffers the bytes of the longer keys
     */
    public static Keys views(Memory views, Memory... buffers) {
        Bytes[] data = new Bytes[buffers.length];
        for (int buffer = 0; buffer < data.length; buffer++) {
            data[buffer] = buffers[buffer].bytes();
        }
        return new Keys(
                new ViewColumn(views.bytes(), List.of(data), Validity.NO_NULLS),
                0,
                elementsIn(views, ViewColumn.VIEW_BYTES));
    }

    /**
     * {@return a view of strings or other bytes that lie in any order, and may overlap}
     *
     * @param starts where each row starts in the data
     * @param lengths how many bytes each has
     * @param data the bytes
     */
    public static Keys ranges(int[] starts, int[] lengths, Memory data) {
        return ranges(ints(starts), ints(lengths), data);
    }

    /**
     * {@return a view of strings or other bytes that lie in any order, and may overlap}
     *
     * @param starts 32 bits per row: where it starts in the data
     * @param lengths 32 bits per row: how many bytes it has
     * @param data the bytes
     */
    public static Keys ranges(Memory starts, Memory lengths, Memory data) {
        return ranges(ints(starts), ints(lengths), data);
    }

    /**
     * {@return a view of strings or other bytes, laid out as in ORC's {@code BytesColumnVector}}
     *
     * @param starts where each row starts in its array
     * @param lengths how many bytes each has
     * @param arrays the array of each row. A null or empty row needs none
     */
    public static Keys ranges(int[] starts, int[] lengths, byte[] @Nullable [] arrays) {
        checkSameRows("the starts", starts.length, "the lengths", lengths.length);
        checkSameRows("the starts", starts.length, "the arrays", arrays.length);
        return new Keys(new ArraysColumn(starts, lengths, arrays, Validity.NO_NULLS), 0, starts.length);
    }

    /**
     * {@return a copy of strings, as UTF-8} A lone surrogate becomes {@code ?}, as it does in Spark. For batch
     * after batch, reuse a {@link KeyPacker}.
     *
     * @param values one per row, or null for a null row
     */
    public static Keys copyOf(@Nullable String[] values) {
        long asciiTotal = 0;
        for (String value : values) {
            asciiTotal += value == null ? 0 : value.length();
        }
        KeyPacker packer = new KeyPacker(values.length, asciiTotal);
        for (String value : values) {
            packer.addString(value);
        }
        return packer.keys();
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
        KeyPacker packer = new KeyPacker(values.length, total);
        for (byte[] value : values) {
            packer.addBytes(value);
        }
        return packer.keys();
    }

    /**
     * {@return a view of a dictionary-coded column} A call costs by the batch, whatever the dictionary's size. To
     * probe each entry once for many batches, probe the entries themselves and use {@link Selection#andLookup}.
     *
     * @param ids plain ints or longs: the entry of each row. The id of a null row is not read
     * @param entries the dictionary, which may hold nulls but is not itself dictionary-coded
     */
    public static Keys dictionary(Keys ids, Keys entries) {
        return ids.with(entries.namedBy(ids.asIds()));
    }

    /**
     * {@return a view of a run-length column, laid out as Arrow's run-end encoding} A constant is a single run. The
     * ends are checked now, and the last gives the size.
     *
     * @param ends plain ints or longs that rise, with no nulls: the row that follows each run
     * @param values one per run, which may be null; not dictionary-coded
     */
    public static Keys runs(Keys ends, Keys values) {
        checkSameRows("the run ends", ends.size, "the values", values.size);
        FixedColumn endColumn = ends.asIds();
        for (int run = 0; endColumn.mayHaveNulls() && run < ends.size; run++) {
            if (ends.isNull(run)) {
                throw new IllegalArgumentException("the end of run " + run + " is null");
            }
        }
        Runs runs = new Runs(endColumn.numbers(), ends.first, ends.size);
        long rows = runs.checkedLength();
        Selection.checkBatchSize(rows);
        return new Keys(values.namedBy(new FixedColumn(Type.INT, runs, Validity.NO_NULLS)), 0, (int) rows);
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
     * {@return a view of some of the rows, numbered from 0} It keeps their nulls, so give the nulls first.
     *
     * @param from the first row
     * @param count the number of rows
     * @throws IndexOutOfBoundsException if they are not all rows of this column
     */
    public Keys slice(int from, int count) {
        Objects.checkFromIndexSize(from, count, size);
        return new Keys(column, first + from, count, from > 0 ? from : slicedOff);
    }

    /**
     * {@return these keys with nulls} A null is never put into a filter and never passes one, except in a null-safe
     * join and in {@link #sparkRuntimeHashed()} form.
     *
     * @param bitmap in Arrow's order: bit {@code i % 8} of byte {@code i / 8} is set if row {@code i} is not null
     * @throws IllegalArgumentException if the bitmap is too short, or if these keys are a slice from a row after 0 and
     *     the bitmap is long enough to be that of the unsliced keys
     */
    public Keys withValidity(Memory bitmap) {
        checkNotForUnsliced(bitmap.byteSize() * Byte.SIZE, "withValidity(bitmap, bitOffset)");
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
        return with(column.withValidity(new Validity.Bitmap(bitmap.bytes(), bitOffset - first)));
    }

    /**
     * {@return these keys with nulls, as ORC and Trino mark them} It replaces any validity that they had.
     *
     * @param isNull true for each null row
     * @throws IllegalArgumentException if the array is too short, or if these keys are a slice from a row after 0 and
     *     the array is long enough to be that of the unsliced keys
     */
    public Keys withNulls(boolean[] isNull) {
        checkNotForUnsliced(isNull.length, "withNulls(isNull, offset)");
        return withNulls(isNull, 0);
    }

    /**
     * {@return these keys with nulls, from flags that start earlier} It replaces any validity that they had.
     *
     * @param isNull true for each null row
     * @param offset the flag that stands for row 0
     * @throws IllegalArgumentException if the offset is negative, or the array is too short
     */
    public Keys withNulls(boolean[] isNull, int offset) {
        if (offset < 0) {
            throw new IllegalArgumentException("the offset of the null flags must not be negative: " + offset);
        }
        Selection.checkHolds(Math.max(0, isNull.length - offset), size, "null flags");
        return with(column.withValidity(new Validity.NullBooleans(isNull, offset - first)));
    }

    /**
     * {@return these keys with nulls, as Spark and ClickHouse mark them} It replaces any validity that they had.
     *
     * @param isNull a byte per row, other than 0 for a null
     * @throws IllegalArgumentException if the memory is too short, or if these keys are a slice from a row after 0 and
     *     the memory is long enough to be that of the unsliced keys
     */
    public Keys withNulls(Memory isNull) {
        checkNotForUnsliced(isNull.byteSize(), "withNulls(isNull.slice(offset, keys.size()))");
        Selection.checkHolds(isNull.byteSize(), size, "null flags");
        return with(column.withValidity(new Validity.NullBytes(isNull.bytes(), -first)));
    }

    /**
     * {@return these integers without a sign} A {@link JoinFilter}, a predicate and {@link #asLongs()} take them by
     * value. Of 32 or 64 bits, {@link #getLong} and the stored filters see the signed number with the same bits. Spark's
     * and ORC's filters would widen that to another value, so they refuse an int from 2^31 up: give it {@link #asLongs()}.
     *
     * @throws IllegalArgumentException if the keys are not integers, or are runtime-hashed
     */
    public Keys unsigned() {
        return over(integers("be unsigned").asUnsigned());
    }

    /**
     * {@return these integers as longs, or the unscaled values of decimals of up to 18 digits} Parquet and Spark's
     * runtime filters tell an int from the equal long, so ints probe a filter of longs in this form.
     *
     * @throws IllegalArgumentException if the keys are anything else, or are runtime-hashed
     */
    public Keys asLongs() {
        return over(
                column.flat() instanceof DecimalColumn decimals
                        ? decimals.asIntegers(Type.LONG)
                        : integers("be seen as longs").asLongs());
    }

    /**
     * {@return these integers as the unscaled values of decimals: 1050 at scale 2 is 10.50} They are then taken wherever
     * {@link #decimals} are, and a {@link JoinFilter} of them knows their scale.
     *
     * @param precision the most digits that a value has, from 1 to 38
     * @param scale how many of them follow the point, from -128 to 127
     * @throws IllegalArgumentException if the keys are not integers, are unsigned longs, or are runtime-hashed
     */
    public Keys asDecimals(int precision, int scale) {
        checkDecimalType(precision, scale);
        FixedColumn unscaled = integers("be seen as decimals").asLongs();
        if (unscaled.unsigned()) {
            throw new IllegalArgumentException("unsigned longs cannot be seen as decimals: give them in 128 bits");
        }
        return over(DecimalColumn.of(unscaled, precision, scale));
    }

    /**
     * {@return the unscaled values of decimals of up to 9 digits, as in a Parquet {@code INT32} column}
     *
     * @throws IllegalArgumentException if the keys are anything else, or are runtime-hashed
     */
    public Keys asInts() {
        return over(decimalsFor("asInts").asIntegers(Type.INT));
    }

    /**
     * {@return the unscaled values of decimals as big-endian bytes, as in a Parquet fixed-length column}
     *
     * @param byteWidth the column's length: enough for the precision, and at most 16
     * @throws IllegalArgumentException if the keys are anything else, or are runtime-hashed
     */
    public Keys asBytes(int byteWidth) {
        return over(decimalsFor("asBytes").asBytes(byteWidth));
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
        return with(column.runtimeHashed());
    }

    /**
     * {@return whether a row is null, or names a null dictionary entry, or is null in any of several columns}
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

    /**
     * {@return the decimal of a row that is not null}
     *
     * @param row the row
     * @throws IllegalStateException if the keys are of another type
     */
    public BigDecimal getDecimal(int row) {
        checkType(type() == Type.DECIMAL, "decimals");
        BigInteger unscaled = new BigInteger(column.bytes(first, Objects.checkIndex(row, size)));
        return new BigDecimal(unscaled, ((DecimalColumn) column.unhashed()).scale());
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
        if (column instanceof FixedColumn fixed && fixed.holdsIntegers()) {
            return fixed;
        }
        throw new IllegalArgumentException("expected plain ints or longs, not " + this);
    }

    /** These keys as the entries of a dictionary. */
    private DictionaryColumn namedBy(FixedColumn ids) {
        if (!(column instanceof FlatColumn entries) || type() == Type.TUPLE) {
            throw new IllegalArgumentException(
                    "the entries of a dictionary, or the values of runs, cannot be dictionary-coded or several columns");
        }
        return new DictionaryColumn(ids, entries, first, size);
    }

    private Keys over(FlatColumn flat) {
        return with(column.withFlat(flat));
    }

    /** The same rows of another column. */
    private Keys with(Column other) {
        return new Keys(other, first, size, slicedOff);
    }

    /** Nothing tells whether nulls that would also fit the unsliced keys count from their row 0 or from the slice's. */
    private void checkNotForUnsliced(long flags, String rightCall) {
        if (slicedOff > 0 && size > 0 && flags >= (long) slicedOff + size) {
            throw new IllegalArgumentException("the keys are a slice of " + size + " rows from row " + slicedOff
                    + ", and nulls for " + flags + " rows may be those of the unsliced keys:"
                    + " give the nulls before slicing, or call " + rightCall);
        }
    }

    private FixedColumn integers(String purpose) {
        if (column.flat() instanceof FixedColumn fixed && fixed.holdsIntegers()) {
            return fixed;
        }
        throw new IllegalArgumentException("only integers that are not yet hashed can " + purpose + ", not " + this);
    }

    private DecimalColumn decimalsFor(String method) {
        if (column.flat() instanceof DecimalColumn decimals) {
            return decimals;
        }
        throw new IllegalArgumentException(method + " is for decimals that are not yet hashed, not " + this);
    }

    private long number(int row) {
        return column.number(first, Objects.checkIndex(row, size));
    }

    private void checkType(boolean matches, String wanted) {
        if (!matches) {
            throw new IllegalStateException("the keys are " + type() + ", not " + wanted);
        }
    }

    private static Keys numbers(Type type, Numbers numbers, int size) {
        return new Keys(new FixedColumn(type, numbers, Validity.NO_NULLS), 0, size);
    }

    private static Keys readyHashes(Numbers hashes, int size) {
        return new Keys(new HashColumn(hashes, null, Validity.NO_NULLS), 0, size);
    }

    private static Keys stored(Type type, Memory values, int width, boolean signed) {
        return numbers(type, new Numbers.Stored(values.bytes(), width, signed), elementsIn(values, width));
    }

    private static Keys bytes(Numbers offsets, long offsetCount, Memory data) {
        // Arrow gives an empty column no offset at all.
        int rows = (int) Math.max(0, offsetCount - 1);
        return new Keys(new BinaryColumn(offsets, null, data.bytes(), Validity.NO_NULLS), 0, rows);
    }

    private static Keys ranges(Keys starts, Keys lengths, Memory data) {
        checkSameRows("the starts", starts.size, "the lengths", lengths.size);
        Column column =
                new BinaryColumn(starts.asIds().numbers(), lengths.asIds().numbers(), data.bytes(), Validity.NO_NULLS);
        return new Keys(column, 0, starts.size);
    }

    private static void checkDecimalType(int precision, int scale) {
        if (precision < 1 || precision > DecimalColumn.MAX_PRECISION || scale != (byte) scale) {
            throw new IllegalArgumentException("a decimal has a precision of 1 to 38 and a scale of -128 to 127, not "
                    + precision + " and " + scale);
        }
    }

    private static void checkSameRows(String one, int rows, String other, int otherRows) {
        if (rows != otherRows) {
            throw new IllegalArgumentException(
                    "there are " + rows + " rows in " + one + ", but " + otherRows + " in " + other);
        }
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
