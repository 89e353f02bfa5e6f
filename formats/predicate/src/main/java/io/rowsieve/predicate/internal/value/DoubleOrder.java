package io.rowsieve.predicate.internal.value;

/** Maps doubles to longs of the same order, so that floating-point columns share the integer code. */
public final class DoubleOrder {
    private DoubleOrder() {}

    /** The lowest rank of a double that SQL holds equal to this one: only the zeros have two. */
    public static long lowest(double value) {
        return flip(Double.doubleToRawLongBits(value == 0 ? -0.0 : value));
    }

    public static long highest(double value) {
        return flip(Double.doubleToRawLongBits(value == 0 ? 0.0 : value));
    }

    static double toDouble(long rank) {
        return Double.longBitsToDouble(flip(rank));
    }

    private static long flip(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }
}
