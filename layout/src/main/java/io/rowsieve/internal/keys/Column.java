package io.rowsieve.internal.keys;

import io.rowsieve.Keys;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;

/**
 * Where the keys of a column lie, and how they are read. It is immutable, and does not know its length.
 *
 * <p>A batch is a stretch of a column from element {@code first} on. Rows count from there, in errors too.
 */
public sealed interface Column permits FlatColumn, DictionaryColumn {
    /** What the keys are, before any runtime hash. */
    Keys.Type type();

    /** Which rows are null in themselves. A row may also name a null dictionary entry. */
    Validity validity();

    /** The column that holds the keys themselves: this one, or a dictionary's entries. */
    FlatColumn flat();

    /** The {@link #flat} column beneath any runtime hash, whose values the getters give. */
    default FlatColumn unhashed() {
        return flat() instanceof RuntimeHashedColumn hashed ? hashed.keys() : flat();
    }

    /** The same rows over other keys, in place of {@link #flat}. */
    Column withFlat(FlatColumn flat);

    Column withValidity(Validity validity);

    /** The same keys, each as Spark's {@code xxhash64} of it. Throws if they are hashed already. */
    Column runtimeHashed();

    /** Whether {@link #number} gives the bits of a 32- or 64-bit integer that has no sign. */
    default boolean isUnsigned() {
        return unhashed() instanceof FixedColumn fixed && fixed.unsigned();
    }

    /** Whether a null counts as a key, as it does in Spark's runtime filters. */
    default boolean nullIsKey() {
        return false;
    }

    /** Whether no row is null, and {@link #number} gives the very value that a filter hashes. */
    default boolean holdsPlainNumbers() {
        return false;
    }

    /** Whether an offset or an id may be unsound. If not, any row can be read, even a null one. */
    default boolean mayHoldBadKeys() {
        return false;
    }

    /** Whether {@link #isNull} can be true for a key of one column. */
    default boolean mayHaveNulls() {
        return validity().mayHaveNulls() || flat().validity().mayHaveNulls();
    }

    /** Throws if the filter cannot take such keys. */
    default void checkFits(FilterShape shape) {}

    /** Throws if any of the column's memory is closed, or belongs to another thread. */
    void checkAccessible();

    /** Whether a batch of {@code count} rows reads any of these bytes. Each view of memory counts as a whole. */
    boolean overlaps(int first, int count, Bytes other);

    default boolean isNull(int first, int row) {
        return validity().isNull(first + row);
    }

    /** One key, as {@link Numbers} reads it. The type must be a number's. */
    default long number(int first, int row) {
        throw new IllegalStateException("the keys are not numbers");
    }

    /** A copy of one key. The type must be {@code BYTES}, or {@code DECIMAL} for its big-endian unscaled value. */
    default byte[] bytes(int first, int row) {
        throw new IllegalStateException("the keys are not bytes");
    }
}
