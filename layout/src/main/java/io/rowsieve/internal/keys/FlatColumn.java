package io.rowsieve.internal.keys;

/** A column in which each row has a key of its own, so that a chunk of rows can be loaded as it lies. */
public sealed interface FlatColumn extends Column permits FixedColumn, BinaryColumn, HashColumn, RuntimeHashedColumn {
    /** Hands the sink what it needs to read its chunk's keys. */
    void load(int first, KeySink sink);

    @Override
    default FlatColumn flat() {
        return this;
    }

    @Override
    FlatColumn withValidity(Validity validity);

    @Override
    FlatColumn runtimeHashed();
}
