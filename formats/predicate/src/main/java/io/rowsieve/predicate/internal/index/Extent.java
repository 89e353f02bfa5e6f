package io.rowsieve.predicate.internal.index;

import io.rowsieve.predicate.internal.value.Points;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A range of one column's values. Each end is a single point, which is included, or null if it is open. */
record Extent(
        Evidence column, @Nullable Points low, @Nullable Points high) {
    private static final Comparator<@Nullable Points> LOWS = Comparator.nullsFirst(Points::compareFirst);
    private static final Comparator<@Nullable Points> HIGHS = Comparator.nullsLast(Points::compareFirst);

    static final Comparator<Extent> ORDER =
            Comparator.comparing(Extent::low, LOWS).thenComparing(Extent::high, HIGHS);

    /** Enough to tell the parts of a junction apart. Leaving a column out only says less. */
    private static final int MAX_COLUMNS = 4;

    static List<Extent> around(Evidence column, Points values) {
        return values.size() == 0
                ? List.of()
                : List.of(new Extent(column, values.only(0), values.only(values.size() - 1)));
    }

    /** Returns the intersections, for the columns of either list; or else the hulls, for the columns of both. */
    static List<Extent> combine(List<Extent> ours, List<Extent> theirs, boolean intersect) {
        List<Extent> combined = new ArrayList<>(intersect ? ours : List.of());
        for (Extent other : theirs) {
            int at = 0;
            while (at < ours.size() && ours.get(at).column != other.column) {
                at++;
            }
            if (at < ours.size() && intersect) {
                combined.set(at, ours.get(at).combine(other, true));
            } else if (at < ours.size()) {
                combined.add(ours.get(at).combine(other, false));
            } else if (intersect && combined.size() < MAX_COLUMNS) {
                combined.add(other);
            }
        }
        return List.copyOf(combined);
    }

    private Extent combine(Extent other, boolean intersect) {
        boolean ourLow = (LOWS.compare(low, other.low) > 0) == intersect;
        boolean ourHigh = (HIGHS.compare(high, other.high) < 0) == intersect;
        return new Extent(column, ourLow ? low : other.low, ourHigh ? high : other.high);
    }

    /** Whether the bounds allow a value within this. */
    boolean overlaps(Statistics bounds) {
        return (low == null || bounds.reach(false, low, true)) && (high == null || bounds.reach(true, high, true));
    }

    /** Whether they allow none outside it. */
    boolean contains(Statistics bounds) {
        return (low == null || !bounds.reach(true, low, false)) && (high == null || !bounds.reach(false, high, false));
    }
}
