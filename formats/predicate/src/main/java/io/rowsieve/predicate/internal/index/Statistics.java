package io.rowsieve.predicate.internal.index;

import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.DoubleOrder;
import io.rowsieve.predicate.internal.value.Points;
import io.rowsieve.predicate.internal.value.Reading;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one column in some rows. It is handed to a reader knowing nothing, and the reader adds what it can
 * vouch for. Bounds need not be values that occur. They are set in the form that the column's {@link Domain} names, and
 * bounds that run backwards are ignored. Reused, by one thread.
 */
public final class Statistics {
    /** One end of the values: a number, or an object for bytes and wide numbers. */
    static final class End {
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

        /** How many values lie below this known end, or with {@code orEqual} also at it. */
        int countBelow(Points values, boolean orEqual) {
            int found = values.search(number, object);
            return found < 0 ? -found - 1 : orEqual ? found + 1 : found;
        }
    }

    final End min = new End();
    final End max = new End();
    boolean mayHaveNulls = true;
    boolean mayHaveValues = true;
    boolean mayHaveNaN = true;
    boolean boundsAreWhole;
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
        boundsAreWhole = false;
    }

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

    /** Neither bound of bytes was cut short. This only spares reading a dictionary. */
    public void wholeBounds() {
        boundsAreWhole = true;
    }

    /** One bound, as a caller gives it. A value that the domain's form cannot hold says nothing. */
    public void bound(boolean upper, Reading value, Domain domain) {
        Object limit = value.limit(upper, true);
        // The greatest value may be the one above a literal that the domain cannot hold.
        Object outer = value.limit(upper, false);
        Object chosen = (Points.OBJECT_ORDER.compare(limit, outer) > 0) == upper ? limit : outer;
        End end = upper ? max : min;
        if (domain.form() == Domain.Form.OBJECT) {
            end.set(chosen);
        } else if (domain.outside(chosen) == 0) {
            end.set(((BigDecimal) chosen).longValue());
        }
    }

    /** Every row holds this value. */
    void holdOnly(End value) {
        for (End end : new End[] {min, max}) {
            end.set(value.object);
            end.set(value.number);
        }
        noNulls();
        noNaN();
    }

    boolean runBackwards(Domain domain) {
        if (!min.known || !max.known) {
            return false;
        }
        return domain.form() == Domain.Form.OBJECT
                ? Points.OBJECT_ORDER.compare(min.object, max.object) > 0
                : (min.number ^ domain.bias()) > (max.number ^ domain.bias());
    }

    /** Whether the bounds allow a value on one side of a single point, or with {@code inclusive} at it. */
    boolean reach(boolean below, Points point, boolean inclusive) {
        return below
                ? !min.known || min.countBelow(point, !inclusive) == 0
                : !max.known || max.countBelow(point, inclusive) == 1;
    }

    /** The index of the first value that the bounds allow. */
    int startIn(Points values) {
        return min.known ? min.countBelow(values, false) : 0;
    }

    /** The index after the last. */
    int endIn(Points values) {
        return max.known ? max.countBelow(values, true) : values.size();
    }

    /** Whether the list has every value that the bounds allow. */
    boolean areCoveredBy(Points values, Domain domain) {
        if (!min.known || !max.known) {
            return false;
        }
        int first = values.search(min.number, min.object);
        int last = values.search(max.number, max.object);
        boolean countable = domain.form() != Domain.Form.OBJECT;
        return first >= 0 && (first == last || (last > 0 && countable && last - first == max.number - min.number));
    }
}
