package io.rowsieve.internal.keys;

import io.rowsieve.Keys;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;
import java.math.BigInteger;

/** Decimals, whose unscaled values are 128-bit integers in two halves. */
public record DecimalColumn(Numbers low, Numbers high, int precision, int scale, Validity validity)
        implements FlatColumn {
    public static final int BYTES = 16;
    public static final int MAX_PRECISION = 38;

    /** The most digits that always fit a long. */
    public static final int MAX_LONG_PRECISION = 18;

    public static DecimalColumn of(Bytes values, int precision, int scale) {
        return new DecimalColumn(
                new Numbers.Halves(values, 0), new Numbers.Halves(values, 1), precision, scale, Validity.NO_NULLS);
    }

    /** Decimals whose unscaled values are signed integers of up to 64 bits. */
    public static DecimalColumn of(FixedColumn unscaled, int precision, int scale) {
        Numbers values = unscaled.numbers();
        return new DecimalColumn(values, new Numbers.Signs(values), precision, scale, unscaled.validity());
    }

    /** Whether a value may need more than its low half. */
    public boolean mayBeWide() {
        return !(high instanceof Numbers.Signs);
    }

    /** The unscaled values as ints or longs. */
    public FixedColumn asIntegers(Keys.Type type) {
        checkFitsBytes(type == Keys.Type.INT ? Integer.BYTES : Long.BYTES);
        return new FixedColumn(type, low, validity);
    }

    public BigEndianColumn asBytes(int width) {
        checkFitsBytes(width);
        return new BigEndianColumn(low, high, width, validity);
    }

    public BigEndianColumn asShortestBytes() {
        return new BigEndianColumn(low, high, BigEndianColumn.SHORTEST, validity);
    }

    @Override
    public Keys.Type type() {
        return Keys.Type.DECIMAL;
    }

    @Override
    public void load(int first, KeySink sink) {
        sink.decimals(this, first);
    }

    @Override
    public FlatColumn withValidity(Validity newValidity) {
        return new DecimalColumn(low, high, precision, scale, newValidity);
    }

    @Override
    public void checkFits(FilterShape shape) {
        throw new IllegalArgumentException("a stored filter hashes a decimal as its file stores it:"
                + " give the keys asInts(), asLongs(), asBytes(width) or sparkRuntimeHashed()");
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
    public byte[] bytes(int first, int row) {
        return asShortestBytes().bytes(first, row);
    }

    private void checkFitsBytes(int width) {
        int needed = BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1;
        if (width < needed || width > BYTES) {
            throw new IllegalArgumentException(
                    "decimals of " + precision + " digits take " + needed + " to " + BYTES + " bytes, not " + width);
        }
    }
}
