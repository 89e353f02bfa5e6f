package io.rowsieve.internal.roaring;

import io.rowsieve.internal.memory.Bytes;
import java.util.function.LongConsumer;

/**
 * How to read one kind of Roaring container: a set of 16-bit values.
 *
 * <p>There is one stateless instance of each kind, so that a walk allocates nothing. A container is passed as its
 * {@code bytes}, its offset {@code at} and its stored {@code cardinality}; its extent has been checked, its content
 * has not. Ranges are {@code 0 <= from < to <= SPAN}, and no method reports a value outside its range, whatever the
 * content.
 */
interface RoaringContainer {
    /** The number of values that one container covers. */
    int SPAN = 1 << 16;

    /** The container's size. This alone is called before the extent is known to be in bounds. */
    int byteSize(Bytes bytes, long at, int cardinality);

    /** The smallest value in the range, or {@code to} if there is none. */
    int first(Bytes bytes, long at, int cardinality, int from, int to);

    /** The largest value. */
    int last(Bytes bytes, long at, int cardinality);

    /** The number of values in the range. */
    int count(Bytes bytes, long at, int cardinality, int from, int to);

    /** Reports {@code base + value} for the values in the range, ascending. */
    void forEach(Bytes bytes, long at, int cardinality, int from, int to, long base, LongConsumer consumer);

    /** The same as {@link #forEach}, but free to report many values at once. */
    default void forEachRun(Bytes bytes, long at, int cardinality, int from, int to, long base, RunJoiner runs) {
        forEach(bytes, at, cardinality, from, to, base, runs);
    }

    /** Sets bit {@code row + value - from} of {@code mask} for each value in the range. Bits from row on are clear. */
    void mark(Bytes bytes, long at, int cardinality, int from, int to, long[] mask, int row, WalkState state);

    /** Checks the order of the values, and returns how many there really are. */
    int validate(Bytes bytes, long at, int cardinality);
}
