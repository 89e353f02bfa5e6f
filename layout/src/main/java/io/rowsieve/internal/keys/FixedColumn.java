package io.rowsieve.internal.keys;

import io.rowsieve.Keys;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;

/** Ints, longs, floats or doubles. */
public record FixedColumn(Keys.Type type, Numbers numbers, Validity validity) implements FlatColumn {
    @Override
    public void load(int first, KeySink sink) {
        sink.numbers(type, numbers, first);
    }

    @Override
    public FixedColumn withValidity(Validity newValidity) {
        return new FixedColumn(type, numbers, newValidity);
    }

    @Override
    public FlatColumn runtimeHashed() {
        return new RuntimeHashedColumn(this);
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
