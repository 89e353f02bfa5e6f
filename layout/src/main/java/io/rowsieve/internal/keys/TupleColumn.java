package io.rowsieve.internal.keys;

import io.rowsieve.Keys;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;
import java.util.List;

/** Keys of several columns. No row is null in itself: what a null part means is up to whoever reads them. */
public record TupleColumn(List<Part> parts) implements FlatColumn {
    public static final int MAX_PARTS = 64;

    /** A column that is no tuple, and its element that stands for the tuple's element 0. */
    public record Part(Column column, int first) {}

    @Override
    public Keys.Type type() {
        return Keys.Type.TUPLE;
    }

    @Override
    public Validity validity() {
        return Validity.NO_NULLS;
    }

    @Override
    public void load(int first, KeySink sink) {
        sink.tuples(this, first);
    }

    @Override
    public FlatColumn withValidity(Validity validity) {
        throw new IllegalArgumentException("keys of several columns have no nulls of their own: give each column its");
    }

    @Override
    public FlatColumn runtimeHashed() {
        for (Part part : parts) {
            part.column.runtimeHashed(); // It refuses ready hashes.
        }
        return new RuntimeHashedColumn(this);
    }

    @Override
    public void checkFits(FilterShape shape) {
        throw new IllegalArgumentException(
                "a stored filter takes keys of one column: use a JoinFilter, or the keys' sparkRuntimeHashed()");
    }

    // These run for each batch, so they make no iterator.

    @Override
    public boolean mayHoldBadKeys() {
        boolean any = false;
        for (int i = 0; i < parts.size(); i++) {
            any |= parts.get(i).column.mayHoldBadKeys();
        }
        return any;
    }

    @Override
    public void checkAccessible() {
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).column.checkAccessible();
        }
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        boolean any = false;
        for (int i = 0; i < parts.size(); i++) {
            any |= parts.get(i).column.overlaps(parts.get(i).first + first, count, other);
        }
        return any;
    }

    @Override
    public boolean isNull(int first, int row) {
        return parts.stream().anyMatch(part -> part.column.isNull(part.first + first, row));
    }
}
