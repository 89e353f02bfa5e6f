package io.rowsieve.predicate.table;

import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.internal.index.Statistics;
import io.rowsieve.predicate.internal.value.Conversion;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.Reading;
import java.util.Objects;

/**
 * What the caller knows of one column in some rows, such as a file's. Start from {@link #UNKNOWN}, and add only what is
 * certain: it is all believed. Immutable and thread-safe.
 */
public final class ColumnStatistics {
    /** Any row may hold anything. */
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(Literal.NULL, Literal.NULL, true, true, true);

    private final Literal lower;
    private final Literal upper;
    private final boolean mayHaveNulls;
    private final boolean mayHaveValues;
    private final boolean mayHaveNans;

    private ColumnStatistics(
            Literal lower, Literal upper, boolean mayHaveNulls, boolean mayHaveValues, boolean mayHaveNans) {
        this.lower = Objects.requireNonNull(lower, "lower");
        this.upper = Objects.requireNonNull(upper, "upper");
        this.mayHaveNulls = mayHaveNulls;
        this.mayHaveValues = mayHaveValues;
        this.mayHaveNans = mayHaveNans;
    }

    /** Every row holds this value, as in a partition. It may be {@link Literal#NULL}. */
    public static ColumnStatistics of(Literal value) {
        boolean isNull = value.equals(Literal.NULL);
        return new ColumnStatistics(value, value, isNull, !isNull, isNan(value));
    }

    /**
     * Adds bounds of the values that are neither null nor NaN. They need not occur, but <b>no value may lie outside
     * them</b>: raise a maximum that was cut short or rounded down. Both are ignored if they run backwards or one is
     * NaN, and one is if it has no certain meaning for the column.
     *
     * @param lower the least value, or {@link Literal#NULL} if it is not known
     * @param upper the greatest value, or {@link Literal#NULL} if it is not known
     */
    public ColumnStatistics withBounds(Literal lower, Literal upper) {
        return new ColumnStatistics(lower, upper, mayHaveNulls, mayHaveValues, mayHaveNans);
    }

    /**
     * Adds how many of the rows are null.
     *
     * @throws IllegalArgumentException if the count is negative, or more than the rows
     */
    public ColumnStatistics withNulls(long nulls, long rows) {
        if (nulls < 0 || nulls > rows) {
            throw new IllegalArgumentException(nulls + " of " + rows + " rows cannot be null");
        }
        return new ColumnStatistics(lower, upper, nulls > 0, nulls < rows, mayHaveNans);
    }

    /** Adds that no row is NaN. Without this, a column of floats may hold one whatever its bounds are. */
    public ColumnStatistics withoutNans() {
        return new ColumnStatistics(lower, upper, mayHaveNulls, mayHaveValues, false);
    }

    void addTo(Statistics statistics, Domain domain) {
        if (!mayHaveNulls) {
            statistics.noNulls();
        }
        if (!mayHaveValues) {
            statistics.noValues();
        }
        if (isNan(lower) || isNan(upper)) {
            return;
        }
        if (!mayHaveNans) {
            statistics.noNaN();
        }
        addBound(false, lower, statistics, domain);
        addBound(true, upper, statistics, domain);
    }

    private static void addBound(boolean isUpper, Literal bound, Statistics statistics, Domain domain) {
        Object value = bound.value();
        Reading reading = value == null ? null : Conversion.ofLiteral(value, domain);
        if (reading != null) {
            statistics.bound(isUpper, reading, domain);
        }
    }

    private static boolean isNan(Literal value) {
        return value.value() instanceof Double real && real.isNaN();
    }
}
