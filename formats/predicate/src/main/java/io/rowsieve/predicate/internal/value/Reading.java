package io.rowsieve.predicate.internal.value;

import java.util.List;

/**
 * A literal {@code v} as four values of a column's domain: for a stored {@code x}, {@code x < v} implies {@code x <
 * less}, {@code x <= v} implies {@code x <= atMost}, and so on. They differ when the domain cannot hold the literal, or
 * engines read it in more than one way. The values are {@code BigDecimal} or {@code byte[]}.
 */
public record Reading(Object less, Object atMost, Object greater, Object atLeast) {
    public static Reading exactly(Object value) {
        return new Reading(value, value, value, value);
    }

    static Reading between(Object floor, Object ceiling) {
        return new Reading(ceiling, floor, floor, ceiling);
    }

    /** The limit of the values on one side of the literal. */
    public Object limit(boolean below, boolean inclusive) {
        return below ? (inclusive ? atMost : less) : (inclusive ? atLeast : greater);
    }

    /** Whether some stored value may equal the literal. If so, it is one of the four. */
    private boolean mayBeEqual() {
        return Points.OBJECT_ORDER.compare(atLeast, atMost) <= 0;
    }

    /** Whether {@code less} and {@code greater} equal the literal, however it is read. */
    private boolean isCertainlyEqual() {
        return Points.OBJECT_ORDER.compare(less, greater) <= 0;
    }

    /** Adds the stored values that may equal the literal, or with {@code certainly} only those that do. */
    void addEqualValues(boolean certainly, List<Object> values) {
        if (certainly ? isCertainlyEqual() : mayBeEqual()) {
            values.add(less);
            if (Points.OBJECT_ORDER.compare(atLeast, atMost) != 0) {
                values.addAll(certainly ? List.of(greater) : List.of(greater, atMost, atLeast));
            }
        }
    }
}
