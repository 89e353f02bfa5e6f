package io.rowsieve.internal.keys;

import io.rowsieve.Keys;

/**
 * Takes the keys of one chunk of rows. A new layout of column needs a method here only if none of these fits it. A sink
 * leaves out the kinds that its callers have refused before.
 */
public interface KeySink {
    /** Ints, longs, floats or doubles. */
    void numbers(Keys.Type type, Numbers keys, int first);

    /** Ints or longs without a sign. The stored formats hash their bits. */
    default void unsigned(Keys.Type type, Numbers keys, int first) {
        numbers(type, keys, first);
    }

    void bytes(StringColumn keys, int first);

    default void decimals(DecimalColumn keys, int first) {
        throw new AssertionError("decimals were not refused");
    }

    default void tuples(TupleColumn keys, int first) {
        throw new AssertionError("tuples were not refused");
    }

    /** Ready hashes. */
    default void hashes(Numbers hashes, int first) {
        throw new AssertionError("hashes were not refused");
    }

    /** Keys of which Spark's {@code xxhash64}, a long, stands for each. */
    default void runtimeHashed(FlatColumn keys, int first) {
        throw new AssertionError("runtime hashes were not refused");
    }
}
