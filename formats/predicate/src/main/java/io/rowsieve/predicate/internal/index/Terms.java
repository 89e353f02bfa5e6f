package io.rowsieve.predicate.internal.index;

import io.rowsieve.Selection;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate.Operator;
import io.rowsieve.predicate.internal.bind.Bound;
import io.rowsieve.predicate.internal.index.Term.Check;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.PaddedText;
import io.rowsieve.predicate.internal.value.Points;
import io.rowsieve.predicate.internal.value.Prepared;
import io.rowsieve.predicate.internal.value.Reading;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Bound} tree as questions to an index. Each {@link Term} may be true wherever its part is true. */
final class Terms {
    private final Evidence[] evidence;

    /** The NaNs that the engine may have. */
    private final NanKinds nans;

    private final IdentityHashMap<Bound, Term> known = new IdentityHashMap<>(4);

    /** Serves every IN list, since each would otherwise hold working space of its own. */
    private final Selection batch = new Selection();

    Terms(Evidence[] evidence, Set<NanOrder> orders) {
        this.evidence = evidence;
        nans = NanKinds.of(orders);
    }

    /** It does little but recurse, since each level of the tree has its frame on the stack. */
    Term of(Bound bound) {
        Term term = known.get(bound);
        if (term == null) {
            List<Bound> inner = bound instanceof Bound.Junction junction ? junction.parts() : List.of();
            Term[] parts = new Term[inner.size()];
            for (int i = 0; i < parts.length; i++) {
                parts[i] = of(inner.get(i));
            }
            term = bound instanceof Bound.Junction junction ? junction(junction, parts) : leaf(bound);
            known.put(bound, term);
        }
        return term;
    }

    private Term junction(Bound.Junction junction, Term[] inner) {
        Set<Term> parts = new LinkedHashSet<>(List.of(inner));
        for (int i = 1; junction.all() && i < junction.parts().size(); i++) {
            Term implied =
                    impliedBy(junction.parts().get(i - 1), junction.parts().get(i));
            if (implied != null) {
                parts.add(implied);
            }
        }
        return junction(junction.all(), Cluster.gather(junction.all(), List.copyOf(parts)));
    }

    static Term junction(boolean all, List<Term> parts) {
        return new Junction(all, parts, Term.Verdict.MAYBE);
    }

    private static Term constant(boolean value) {
        return junction(value, List.of());
    }

    private Term leaf(Bound leaf) {
        if (leaf instanceof Bound.Comparison comparison) {
            boolean below = comparison.isBelow();
            NanKinds matching = NanKinds.of(!below, below, comparison.negated()).and(nans);
            return range(on(comparison.subject()), comparison.value(), below, comparison.isInclusive(), matching);
        }
        if (leaf instanceof Bound.In in) {
            Points values = Objects.requireNonNull(in.list().points());
            return in.negated()
                    ? notIn(on(in.subject()), values)
                    : new Membership(on(in.subject()), values, in.list().prepared(), batch);
        }
        if (leaf instanceof Bound.StartsWith starts) {
            return prefix(on(starts.subject()), starts.prefix(), starts.negated());
        }
        if (leaf instanceof Bound.IsNull isNull) {
            return nullness(on(isNull.subject()), !isNull.negated());
        }
        if (leaf instanceof Bound.Unclear unclear) {
            return nullness(on(unclear.subject()), false);
        }
        return leaf instanceof Bound.InJoin join ? of(join.implied()) : constant(true);
    }

    private Evidence on(Bound.Subject subject) {
        return evidence[subject.slot()];
    }

    /**
     * Returns a term that two neighbours in an AND imply, or null. A BETWEEN that leaves room for just one of a timestamp
     * column's values is an equality, which a Bloom filter can deny. That is how a time in a coarser unit is asked for.
     */
    private @Nullable Term impliedBy(Bound first, Bound second) {
        if (!(first instanceof Bound.Comparison low && low.operator() == Operator.GREATER_OR_EQUAL && !low.negated())
                || !(second instanceof Bound.Comparison high
                        && high.operator() == Operator.LESS_OR_EQUAL
                        && !high.negated())
                || low.subject().slot() != high.subject().slot()
                || !low.subject().domain().isTimestamp()) {
            return null;
        }
        int order =
                Points.OBJECT_ORDER.compare(low.value().atLeast(), high.value().atMost());
        if (order < 0) {
            return null;
        }
        Points only = low.subject().domain().points(List.of(low.value().atLeast()));
        return order > 0 || only.size() == 0
                ? constant(false)
                : new Membership(on(low.subject()), only, new Prepared(), batch);
    }

    private static Term nullness(Evidence column, boolean isNull) {
        Predicate<Statistics> nulls = s -> s.mayHaveNulls;
        Predicate<Statistics> values = s -> s.mayHaveValues;
        return new Check(
                column, isNull ? nulls : values, isNull ? values : nulls, isNull ? NanKinds.NONE : NanKinds.ALL);
    }

    private static Term range(Evidence column, Reading reading, boolean below, boolean inclusive, NanKinds matching) {
        Domain domain = column.domain;
        Object limit = reading.limit(below, inclusive);
        if (domain.paddedLength() > 0 && limit instanceof byte[] text) {
            limit = below ? PaddedText.upperLimit(text) : PaddedText.trim(text);
        }
        int outside = domain.outside(limit);
        if (outside != 0) {
            return below == (outside > 0) ? nullness(column, false) : constant(false);
        }
        Points point = domain.points(List.of(limit));
        Predicate<Statistics> mayFail = s -> s.mayHaveNulls || s.reach(!below, point, !inclusive);
        Term range = new Check(column, s -> s.mayHaveValues && s.reach(below, point, inclusive), mayFail, matching);
        List<Extent> upTo = List.of(new Extent(column, null, point));
        List<Extent> from = List.of(new Extent(column, point, null));
        range.spans = below ? upTo : from;
        range.holes = below ? from : upTo;
        return range;
    }

    /** The values with a prefix are those from it up to the first that lacks it. */
    private static Term prefix(Evidence column, byte[] first, boolean negated) {
        if (negated && column.domain.paddedLength() > 0) {
            // The bounds may have the prefix only by their padding, which some engines take off.
            return nullness(column, false);
        }
        byte[] past = Points.aboveExtensions(first);
        Term lower = range(column, Reading.exactly(first), negated, !negated, NanKinds.NONE);
        if (past == null) {
            return negated ? constant(false) : lower;
        }
        return junction(
                !negated, List.of(lower, range(column, Reading.exactly(past), !negated, negated, NanKinds.NONE)));
    }

    private static Term notIn(Evidence column, Points values) {
        Term notIn = new Check(
                column,
                s -> s.mayHaveValues && !s.areCoveredBy(values, column.domain),
                s -> s.mayHaveNulls || s.startIn(values) < s.endIn(values),
                NanKinds.ALL);
        notIn.holes = Extent.around(column, values);
        return notIn;
    }
}
