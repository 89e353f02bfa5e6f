package io.rowsieve.internal.compare;

import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Keys;
import io.rowsieve.internal.Access;
import io.rowsieve.internal.batch.ChunkTest;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DecimalColumn;
import java.math.BigInteger;
import java.util.List;

/**
 * Makes the exact tests of one column that a predicate's evaluator is built of. Each is for one thread, and takes the
 * type of its keys on trust.
 */
public final class Comparisons {
    /** The numbers from one to the other, both included. */
    public record Range(BigInteger low, BigInteger high) {}

    private Comparisons() {}

    /**
     * Passes the numbers that lie in any range. Integers and decimals count by their low 64 bits, and floats by the
     * rank of their double in IEEE's total order. The ranges are taken modulo 2^64, so one may wrap around.
     */
    public static KeyFilter within(List<Range> ranges) {
        return filterOf(new LongRanges(ranges));
    }

    /** As {@link #within}, for unscaled decimals and ranges of up to 128 bits. */
    public static KeyFilter withinWide(List<Range> ranges) {
        return filterOf(new WideRanges(ranges));
    }

    /** Passes the bytes that start with these, or with {@code whole} only those that equal them. */
    public static KeyFilter startingWith(byte[] prefix, boolean whole) {
        ChunkTest length = new TextLength(prefix.length, whole);
        ChunkTest match = new TextMatch(prefix, whole);
        return (keys, rows) -> {
            if (TextLength.suits(Access.get().columnOf(keys))) {
                Access.get().narrow(length, keys, rows);
            }
            Access.get().narrow(match, keys, rows);
        };
    }

    /** Passes the bytes on one side of a limit, in unsigned order. */
    public static KeyFilter beyond(byte[] limit, boolean below, boolean inclusive) {
        return filterOf(new TextOrder(limit, below, inclusive));
    }

    /** Probes a filter of one column. Decimals count by their unscaled values, whatever the scale of either side. */
    public static KeyFilter probing(JoinFilter filter) {
        return (keys, rows) -> Access.get().probeUnchecked(filter, keys, rows);
    }

    /** Whether the keys stand for hashes of their values, or for several columns. */
    public static boolean hideValues(Keys keys) {
        return Access.get().columnOf(keys).nullIsKey()
                || keys.type() == Keys.Type.HASH
                || keys.type() == Keys.Type.TUPLE;
    }

    /** Whether the keys are decimals of just this scale, and of at most this precision. */
    public static boolean areDecimals(Keys keys, int precision, int scale) {
        Column flat = Access.get().columnOf(keys).flat();
        return flat instanceof DecimalColumn decimals && decimals.precision() <= precision && decimals.scale() == scale;
    }

    private static KeyFilter filterOf(ChunkTest test) {
        return (keys, rows) -> Access.get().narrow(test, keys, rows);
    }
}
