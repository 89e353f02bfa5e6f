package io.rowsieve.internal.keys;

import io.rowsieve.Keys;
import io.rowsieve.internal.memory.Bytes;

/** Keys as a Spark runtime filter holds them: each is its {@code xxhash64}. Only filters see the hashes. */
public record RuntimeHashedColumn(FlatColumn keys) implements FlatColumn {
    @Override
    public Keys.Type type() {
        return keys.type();
    }

    @Override
    public Validity validity() {
        return keys.validity();
    }

    @Override
    public void load(int first, KeySink sink) {
        sink.runtimeHashed(keys, first);
    }

    @Override
    public FlatColumn withValidity(Validity validity) {
        return new RuntimeHashedColumn(keys.withValidity(validity));
    }

    @Override
    public FlatColumn runtimeHashed() {
        throw new IllegalArgumentException("the keys are already hashed");
    }

    @Override
    public boolean nullIsKey() {
        return true;
    }

    @Override
    public void checkAccessible() {
        keys.checkAccessible();
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        return keys.overlaps(first, count, other);
    }

    @Override
    public long number(int first, int row) {
        return keys.number(first, row);
    }

    @Override
    public byte[] bytes(int first, int row) {
        return keys.bytes(first, row);
    }

    @Override
    public boolean mayHoldBadKeys() {
        return keys.mayHoldBadKeys();
    }

    @Override
    public boolean isNull(int first, int row) {
        return keys.isNull(first, row);
    }
}
