package io.rowsieve.predicate.internal.index;

import io.rowsieve.predicate.NanOrder;
import java.util.Set;

/**
 * For each way in which an engine may read a NaN, a set of columns, as {@link Evidence#nanBit}.
 *
 * @param high above every number
 * @param low below every number, as a negative NaN is in the total order
 * @param unordered failing every comparison
 */
record NanKinds(long high, long low, long unordered) {
    static final NanKinds NONE = new NanKinds(0, 0, 0);
    static final NanKinds ALL = new NanKinds(-1, -1, -1);

    /** The kinds that these engines have, in every column. */
    static NanKinds of(Set<NanOrder> orders) {
        boolean total = orders.contains(NanOrder.TOTAL);
        return of(total || orders.contains(NanOrder.ABOVE_ALL), total, orders.contains(NanOrder.UNORDERED));
    }

    /** Some kinds, in every column. */
    static NanKinds of(boolean high, boolean low, boolean unordered) {
        return new NanKinds(high ? -1 : 0, low ? -1 : 0, unordered ? -1 : 0);
    }

    NanKinds and(NanKinds other) {
        return new NanKinds(high & other.high, low & other.low, unordered & other.unordered);
    }

    NanKinds or(NanKinds other) {
        return new NanKinds(high | other.high, low | other.low, unordered | other.unordered);
    }

    /** These kinds in some columns, and every kind in the others. */
    NanKinds limitedTo(long columns) {
        return new NanKinds(high | ~columns, low | ~columns, unordered | ~columns);
    }

    /** The columns that have any kind. */
    long columns() {
        return high | low | unordered;
    }
}
