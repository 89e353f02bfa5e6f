package io.rowsieve.predicate.internal.value;

import io.rowsieve.internal.memory.DoubleRank;

/** Maps doubles to longs of the same order, so that floating-point columns share the integer code. */
public final class DoubleOrder {
    private DoubleOrder() {}

    /** The place in IEEE's total order. */
    public static long rank(double value) {
        return DoubleRank.flip(Double.doubleToRawLongBits(value));
    }

    /** The lowest rank of a double that SQL holds equal to this one: only the zeros have two. */
    public static long lowest(double value) {
        return rank(value == 0 ? -0.0 : value);
    }

    public static long highest(double value) {
        return rank(value == 0 ? 0.0 : value);
    }

    static double toDouble(long rank) {
        return Double.longBitsToDouble(DoubleRank.flip(rank));
    }
}
