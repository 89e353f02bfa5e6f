package io.rowsieve.spark.internal.join.route;

/** What a plan is known to give again when it is computed again, from the least to the most. */
public enum Repeats {
    NOTHING,
    /** The same groups of a partial aggregate, with other buffers. No buffer is a join's key. */
    KEYS,
    /** The same rows, in any order. */
    ROWS;

    static Repeats rowsIf(boolean same) {
        return same ? ROWS : NOTHING;
    }

    public Repeats and(Repeats other) {
        return compareTo(other) <= 0 ? this : other;
    }
}
