package io.rowsieve.internal.keys;

import io.rowsieve.Keys;

/** Takes the keys of one chunk of rows. A new layout of column needs a method here only if none of these fits it. */
public interface KeySink {
    /** Ints, longs, floats or doubles. */
    void numbers(Keys.Type type, Numbers keys, int first);

    void bytes(BinaryColumn keys, int first);

    /** The filter's own hashes, which need no more hashing. */
    void hashes(Numbers hashes, int first);

    /** Keys of which Spark's {@code xxhash64}, a long, stands for each. */
    void runtimeHashed(FlatColumn keys, int first);
}
