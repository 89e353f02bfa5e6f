package io.rowsieve.internal.memory;

/** Doubles as longs of the same order: IEEE's total one, with -0.0 below 0.0, and NaNs at both ends by their signs. */
public final class DoubleRank {
    private DoubleRank() {}

    /** Turns a double's bits into its rank, and back. */
    public static long flip(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }
}
