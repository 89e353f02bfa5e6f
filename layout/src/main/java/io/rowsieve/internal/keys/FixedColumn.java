package io.rowsieve.internal.keys;

import io.rowsieve.Keys;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;

/** Ints, longs, floats or doubles. The first two may be {@code unsigned}, which changes nothing in how they are read. */
public record FixedColumn(Keys.Type type, Numbers numbers, boolean unsigned, Validity validity) implements FlatColumn {
    public FixedColumn(Keys.Type type, Numbers numbers, Validity validity) {
        this(type, numbers, false, validity);
    }

    public boolean holdsIntegers() {
        return type == Keys.Type.INT || type == Keys.Type.LONG;
    }

    /** The same bits without a sign. Narrow integers then fit an int by value, and need no mark. */
    public FixedColumn asUnsigned() {
        if (numbers instanceof Numbers.Shorts) {
            return new FixedColumn(type, new Numbers.Unsigned(numbers, Short.BYTES), validity);
        } else if (numbers instanceof Numbers.Stored stored && stored.width() < Integer.BYTES) {
            return new FixedColumn(type, new Numbers.Stored(stored.bytes(), stored.width(), false), validity);
        }
        return new FixedColumn(type, numbers, true, validity);
    }

    /** The same integers, by value. */
    public FixedColumn asLongs() {
        if (type == Keys.Type.LONG) {
            return this;
        }
        return new FixedColumn(
                Keys.Type.LONG, unsigned ? new Numbers.Unsigned(numbers, Integer.BYTES) : numbers, validity);
    }

    @Override
    public void load(int first, KeySink sink) {
        if (unsigned) {
            sink.unsigned(type, numbers, first);
        } else {
            sink.numbers(type, numbers, first);
        }
    }

    @Override
    public FixedColumn withValidity(Validity newValidity) {
        return new FixedColumn(type, numbers, unsigned, newValidity);
    }

    @Override
    public boolean holdsPlainNumbers() {
        return !validity.mayHaveNulls();
    }

    @Override
    public void checkFits(FilterShape shape) {
        shape.checkAccepts(type);
    }

    @Override
    public void checkAccessible() {
        numbers.checkAccessible();
        validity.checkAccessible();
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        return numbers.overlaps(first, count, other) || validity.overlaps(other);
    }

    @Override
    public long number(int first, int row) {
        return numbers.get(first + row);
    }
}
