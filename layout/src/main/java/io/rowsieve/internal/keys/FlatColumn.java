package io.rowsieve.internal.keys;

/** A column in which each row has a key of its own, so that a chunk of rows can be loaded as it lies. */
public sealed interface FlatColumn extends Column
        permits FixedColumn, DecimalColumn, StringColumn, TupleColumn, HashColumn, RuntimeHashedColumn {
    /** Hands the sink what it needs to read its chunk's keys. */
    void load(int first, KeySink sink);

    @Override
    default FlatColumn flat() {
        return this;
    }

    @Override
    FlatColumn withValidity(Validity validity);

    @Override
    default FlatColumn runtimeHashed() {
        return new RuntimeHashedColumn(this);
    }

    @Override
    default Column withFlat(FlatColumn flat) {
        return flat;
    }
}
