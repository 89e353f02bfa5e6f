package io.rowsieve.predicate;

/** What a column means when a predicate names it and the file lacks it, as an older file may. Immutable. */
public enum MissingColumns {
    /** Pruning throws an {@link IllegalArgumentException}. */
    ERROR,
    /** Every row is null there. Where a file cannot show that it lacks the column, this is {@link #UNKNOWN}. */
    NULL,
    /** The rows may hold anything, such as a default or a partition's value. */
    UNKNOWN
}
