package io.rowsieve.predicate.internal;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one column in some rows. It is handed to a reader knowing nothing, and the reader adds what it can
 * vouch for. Bounds need not be values that occur. They are set in the form that the column's {@link Domain} names, and
 * bounds that run backwards are ignored. Reused, by one thread.
 */
public final class Statistics {
    /** One end of the values: a number, or an object for bytes and wide numbers. */
    static final class Bound {
        boolean known;
        long number;

        @Nullable
        Object object;

        void set(long value) {
            known = true;
            number = value;
        }

        void set(@Nullable Object value) {
            known = value != null;
            object = value;
        }
    }

    final Bound min = new Bound();
    final Bound max = new Bound();
    boolean mayHaveNulls = true;
    boolean mayHaveValues = true;
    boolean mayHaveNaN = true;
    private boolean allowsFilter = true;

    /** Forgets everything, as a reader must when it meets damage half way. */
    public void clear() {
        clearBounds();
        mayHaveNulls = true;
        mayHaveValues = true;
        mayHaveNaN = true;
        allowsFilter = true;
    }

    /** Forgets everything, and disowns the rows' filter too: the writer saw other values than a reader will. */
    public void discredit() {
        clear();
        allowsFilter = false;
    }

    /** Whether some row may be other than null. */
    public boolean mayHaveValues() {
        return mayHaveValues;
    }

    /** Whether the rows' filter may be asked. */
    public boolean allowsFilter() {
        return allowsFilter;
    }

    void clearBounds() {
        min.known = false;
        max.known = false;
    }

    /** No row is null. */
    public void noNulls() {
        mayHaveNulls = false;
    }

    /** Every row is null. */
    public void noValues() {
        mayHaveValues = false;
    }

    /** No row is NaN. Without this, floating-point bounds are taken to cover only the other values. */
    public void noNaN() {
        mayHaveNaN = false;
    }

    /** Bounds of a domain of longs; the raw bits for an unsigned one. */
    public void longBounds(long lower, long upper) {
        min.set(lower);
        max.set(upper);
    }

    /** Bounds of a floating-point domain. A zero stands for both zeros, and a NaN voids both bounds. */
    public void doubleBounds(double lower, double upper) {
        if (!Double.isNaN(lower) && !Double.isNaN(upper)) {
            longBounds(DoubleOrder.lowest(lower), DoubleOrder.highest(upper));
        }
    }

    /** Bounds of a wide domain; null for a side that is unknown. */
    public void wideBounds(@Nullable BigDecimal lower, @Nullable BigDecimal upper) {
        min.set(lower);
        max.set(upper);
    }

    /** Bounds in unsigned byte order; null for a side that is unknown. */
    public void byteBounds(byte @Nullable [] lower, byte @Nullable [] upper) {
        min.set(lower);
        max.set(upper);
    }
}
