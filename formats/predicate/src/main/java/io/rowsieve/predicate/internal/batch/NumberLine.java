package io.rowsieve.predicate.internal.batch;

import static java.math.BigInteger.ONE;

import io.rowsieve.internal.compare.Comparisons.Range;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.internal.bind.Bound;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.DoubleOrder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A column's numbers as the integers from {@code first} to {@code last}, so that any condition on them is a list of
 * ranges. A float is its rank. Unless the order is total, the ranks of the negative NaNs are raised by 2^64, which puts
 * all the NaNs last.
 */
final class NumberLine {
    private static final BigInteger TURN = ONE.shiftLeft(Long.SIZE);
    private static final BigInteger LEAST_FLOAT = BigInteger.valueOf(DoubleOrder.rank(Double.NEGATIVE_INFINITY));
    private static final BigInteger GREATEST_FLOAT = BigInteger.valueOf(DoubleOrder.rank(Double.POSITIVE_INFINITY));

    private final Domain domain;
    private final NanOrder order;
    private final boolean hasNansLast;
    private final BigInteger first;
    private final BigInteger last;

    NumberLine(Domain domain, NanOrder order) {
        this.domain = domain;
        this.order = order;
        hasNansLast = domain.isFloatingPoint() && order != NanOrder.TOTAL;
        BigInteger size = isWide() ? TURN.multiply(TURN) : TURN;
        BigInteger least = domain.form() == Domain.Form.UNSIGNED
                ? BigInteger.ZERO
                : size.shiftRight(1).negate();
        first = hasNansLast ? LEAST_FLOAT : least;
        last = first.add(size).subtract(ONE);
    }

    /** Whether the numbers have 128 bits, and not 64. */
    boolean isWide() {
        return domain.form() == Domain.Form.OBJECT;
    }

    /** The place of a value of the domain, which may lie off the line. */
    BigInteger placeOf(BigDecimal value) {
        return (isWide() ? value.movePointRight(domain.scale()) : value).toBigIntegerExact();
    }

    boolean has(BigInteger place) {
        return place.compareTo(first) >= 0 && place.compareTo(last) <= 0;
    }

    /** Where a comparison is true. */
    List<Range> rangesOf(Bound.Comparison comparison) {
        boolean below = comparison.isBelow();
        boolean inclusive = comparison.isInclusive();
        BigInteger limit = placeOf((BigDecimal) comparison.value().limit(below, inclusive));
        boolean failsWithNan = hasNansLast && order == NanOrder.UNORDERED;
        if (isNan(limit)) {
            if (failsWithNan) {
                return comparison.negated() ? List.of(new Range(first, last)) : List.of();
            }
            limit = below == inclusive ? last : nans().low();
        }
        BigInteger top = failsWithNan ? GREATEST_FLOAT : last;
        Range range = below
                ? new Range(first, inclusive ? limit : limit.subtract(ONE))
                : new Range(inclusive ? limit : limit.add(ONE), top);
        return union(failsWithNan && comparison.negated() ? List.of(range, nans()) : List.of(range));
    }

    /** Where the column equals any of these. */
    List<Range> rangesOf(List<BigInteger> places) {
        return union(places.stream()
                .filter(place -> !isNan(place) || order == NanOrder.ABOVE_ALL)
                .map(place -> isNan(place) ? nans() : new Range(place, place))
                .toList());
    }

    /** Returns the fewest ranges, ascending, that hold what these do of the line. */
    List<Range> union(List<Range> ranges) {
        List<Range> joined = new ArrayList<>();
        for (Range range :
                ranges.stream().sorted(Comparator.comparing(Range::low)).toList()) {
            BigInteger low = range.low().max(first);
            BigInteger high = range.high().min(last);
            Range before = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (before != null && low.compareTo(before.high().add(ONE)) <= 0) {
                joined.set(joined.size() - 1, new Range(before.low(), high.max(before.high())));
            } else if (low.compareTo(high) <= 0) {
                joined.add(new Range(low, high));
            }
        }
        return joined;
    }

    /** Of a {@link #union}. */
    List<Range> complement(List<Range> ranges) {
        List<Range> gaps = new ArrayList<>();
        BigInteger next = first;
        for (Range range : ranges) {
            gaps.add(new Range(next, range.low().subtract(ONE)));
            next = range.high().add(ONE);
        }
        gaps.add(new Range(next, last));
        return union(gaps);
    }

    /** Whether it is a NaN that the order tells from no other. */
    private boolean isNan(BigInteger place) {
        return hasNansLast && (place.compareTo(LEAST_FLOAT) < 0 || place.compareTo(GREATEST_FLOAT) > 0);
    }

    private Range nans() {
        return new Range(GREATEST_FLOAT.add(ONE), last);
    }
}
