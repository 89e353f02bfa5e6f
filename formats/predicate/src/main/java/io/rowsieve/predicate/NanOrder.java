package io.rowsieve.predicate;

/** How an engine compares floating-point numbers. Engines differ only in NaNs and in the two zeros. Immutable. */
public enum NanOrder {
    /** Every NaN equals every other, and is above all numbers. The zeros are equal. So do Spark, PostgreSQL and DuckDB. */
    ABOVE_ALL,
    /** IEEE 754's comparisons, as Java's operators make them: each is false with a NaN. The zeros are equal. */
    UNORDERED,
    /**
     * IEEE 754's total order: a NaN lies above all numbers, or below them all if its sign bit is set, and equals only the
     * NaN of the same bits. -0.0 is below 0.0.
     */
    TOTAL
}
