package io.rowsieve.predicate.internal;

import static io.rowsieve.predicate.internal.Junction.always;
import static io.rowsieve.predicate.internal.Junction.never;

import io.rowsieve.Selection;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.Comparison;
import io.rowsieve.predicate.RowPredicate.In;
import io.rowsieve.predicate.RowPredicate.InJoinFilter;
import io.rowsieve.predicate.RowPredicate.InKeys;
import io.rowsieve.predicate.RowPredicate.IsNull;
import io.rowsieve.predicate.RowPredicate.Operator;
import io.rowsieve.predicate.RowPredicate.StartsWith;
import io.rowsieve.predicate.internal.Term.Check;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the conditions of a predicate into {@link Term}s for one file: finds their columns and converts literals. */
final class Leaves {
    /** The file says how long a padded value is, and must not turn a modest predicate into gigabytes. */
    private static final int MAX_PADDED_BYTES = 32 << 20;

    private static final String PAST_PADDING_LIMIT = "values beyond the limit of 32 MiB of padded values";

    private static final int QUOTED_IN_NOTES = 60;

    /** The columns met so far, by slot. */
    final List<Evidence> evidence = new ArrayList<>();

    private final ColumnLookup columns;
    private final Function<Column, Domain> domains;
    private final Notes notes;
    private final Map<Integer, Evidence> evidenceById = new HashMap<>();

    /** Serves every IN list, since each would otherwise hold working space of its own. */
    private final Selection batch = new Selection();

    private long paddedBytes;

    Leaves(ColumnLookup columns, Function<Column, Domain> domains, Notes notes) {
        this.columns = columns;
        this.domains = domains;
        this.notes = notes;
    }

    /** Returns a term that may be true wherever the condition is true, or with {@code negated} wherever it is false. */
    Term bind(RowPredicate condition, boolean negated) {
        if (condition instanceof IsNull isNull) {
            return on(isNull.column(), !negated, subject -> nullness(subject, !negated));
        }
        if (condition instanceof Comparison comparison) {
            boolean nullMatches = comparison.operator() == Operator.NULL_SAFE_EQUAL
                    && comparison.value().equals(Literal.NULL) != negated;
            return on(comparison.column(), nullMatches, subject -> comparison(subject, comparison, negated));
        }
        if (condition instanceof In in) {
            return on(in.column(), negated && in.values().isEmpty(), subject -> inLiterals(subject, in, negated));
        }
        if (condition instanceof InKeys in) {
            return on(in.column(), negated && in.keys().size() == 0, subject -> inKeys(subject, in, negated));
        }
        if (condition instanceof StartsWith starts) {
            return on(starts.column(), false, subject -> prefix(subject, starts.prefix(), negated));
        }
        if (condition instanceof InJoinFilter in) {
            if (negated) {
                // Whether a null or a false positive passes an anti-join is for the engine to say.
                return on(in.column(), true, subject -> always());
            }
            JoinKeys join = JoinKeys.of(in);
            return on(in.column(), join.matchesNull(), subject -> inJoin(subject, join));
        }
        return always();
    }

    /**
     * Returns a term that two neighbours in an AND imply, or null. A BETWEEN that leaves room for just one of a timestamp
     * column's values is an equality, which a Bloom filter can deny. That is how a time in a coarser unit is asked for.
     */
    @Nullable
    Term impliedBy(RowPredicate first, RowPredicate second) {
        if (!(first instanceof Comparison low && low.operator() == Operator.GREATER_OR_EQUAL)
                || !(second instanceof Comparison high && high.operator() == Operator.LESS_OR_EQUAL)
                || !low.column().equals(high.column())) {
            return null;
        }
        Evidence subject = columns.find(low.column()).map(this::evidenceOf).orElse(null);
        Object from = low.value().value();
        Object to = high.value().value();
        if (subject == null || from == null || to == null || !Conversion.isTimestamp(subject.domain)) {
            return null;
        }
        Reading least = Conversion.ofLiteral(from, subject.domain);
        Reading greatest = Conversion.ofLiteral(to, subject.domain);
        if (least == null || greatest == null) {
            return null;
        }
        int order = Points.OBJECT_ORDER.compare(least.atLeast(), greatest.atMost());
        if (order != 0) {
            return order > 0 ? never() : null;
        }
        return in(subject, 1, false, () -> ValueList.ofStored(least.atLeast(), subject.domain));
    }

    /** {@code nullMatches} is the whole answer where the file lacks the column, and that means nulls. */
    private Term on(ColumnRef name, boolean nullMatches, Function<Evidence, Term> term) {
        Optional<Column> column = columns.find(name);
        if (column.isPresent()) {
            return term.apply(evidenceOf(column.get()));
        }
        boolean allNull = columns.isAllNull(name);
        notes.add("the file has no column " + name + ", which is taken as " + (allNull ? "null" : "unknown"));
        return nullMatches || !allNull ? always() : never();
    }

    private Evidence evidenceOf(Column column) {
        return evidenceById.computeIfAbsent(column.id(), id -> {
            Evidence first = new Evidence(column, domains.apply(column), evidence.size(), notes);
            evidence.add(first);
            return first;
        });
    }

    private static Term nullness(Evidence subject, boolean isNull) {
        Predicate<Statistics> nulls = s -> s.mayHaveNulls;
        Predicate<Statistics> values = s -> s.mayHaveValues;
        return new Check(subject, isNull ? nulls : values, isNull ? values : nulls, /* nanMatches= */ !isNull);
    }

    /** Whatever the value means, comparing it with a null is not true. */
    private Term unjudged(Evidence subject, String value) {
        Column column = subject.column;
        String quoted = value.length() > QUOTED_IN_NOTES ? value.substring(0, QUOTED_IN_NOTES) + "..." : value;
        notes.add(quoted + " cannot be compared with the indexes of " + column.name() + " (" + column.type() + ")");
        return nullness(subject, false);
    }

    private Term comparison(Evidence subject, Comparison comparison, boolean negated) {
        Literal literal = comparison.value();
        Object value = literal.value();
        Operator operator = comparison.operator();
        if (value == null) {
            return operator == Operator.NULL_SAFE_EQUAL ? nullness(subject, !negated) : never();
        }
        if (operator == Operator.EQUAL || operator == Operator.NULL_SAFE_EQUAL) {
            Term term = inLiterals(subject, new In(comparison.column(), List.of(literal)), negated);
            boolean nullMatches = negated && operator == Operator.NULL_SAFE_EQUAL;
            return nullMatches ? new Junction(false, List.of(nullness(subject, true), term)) : term;
        }
        if (!hasRoomToPad(1, subject.domain)) {
            return unjudged(subject, PAST_PADDING_LIMIT);
        }
        Reading reading = Conversion.ofLiteral(value, subject.domain);
        if (reading == null) {
            return unjudged(subject, literal.toString());
        }
        boolean writtenAsBelow = operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL;
        boolean writtenInclusive = operator == Operator.LESS_OR_EQUAL || operator == Operator.GREATER_OR_EQUAL;
        // NaN is above every number in SQL engines, and fails every comparison in IEEE 754.
        boolean nanMatches = negated || !writtenAsBelow;
        return range(subject, reading, writtenAsBelow != negated, writtenInclusive != negated, nanMatches);
    }

    private Term range(Evidence subject, Reading reading, boolean below, boolean inclusive, boolean nanMatches) {
        Domain domain = subject.domain;
        Object limit = below
                ? (inclusive ? reading.atMost() : reading.less())
                : (inclusive ? reading.atLeast() : reading.greater());
        if (domain.paddedLength() > 0 && limit instanceof byte[] text) {
            limit = below ? PaddedText.upperLimit(text) : PaddedText.trim(text);
        }
        int outside = domain.outside(limit);
        if (outside != 0) {
            return below == (outside > 0) ? nullness(subject, false) : never();
        }
        Points point = domain.points(List.of(limit));
        Predicate<Statistics> reachBelow = s -> !s.min.known || point.countBelow(s.min, below != inclusive) == 0;
        Predicate<Statistics> reachAbove = s -> !s.max.known || point.countBelow(s.max, below != inclusive) == 1;
        Predicate<Statistics> inside = below ? reachBelow : reachAbove;
        Predicate<Statistics> beyond = below ? reachAbove : reachBelow;
        return new Check(
                subject, s -> s.mayHaveValues && inside.test(s), s -> s.mayHaveNulls || beyond.test(s), nanMatches);
    }

    /** The values with a prefix are those from it up to the first that lacks it. */
    private Term prefix(Evidence subject, String prefix, boolean negated) {
        byte[] first = subject.domain.kind == Domain.Kind.BYTES ? Conversion.utf8(prefix) : null;
        if (first == null) {
            return unjudged(subject, "the prefix " + Literal.of(prefix));
        }
        if (negated && subject.domain.paddedLength() > 0) {
            // The bounds may have the prefix only by their padding, which some engines take off.
            return nullness(subject, false);
        }
        byte[] past = Points.aboveExtensions(first);
        Term lower = range(subject, Reading.exactly(first), negated, !negated, false);
        if (past == null) {
            return negated ? never() : lower;
        }
        return new Junction(!negated, List.of(lower, range(subject, Reading.exactly(past), !negated, negated, false)));
    }

    private Term inJoin(Evidence subject, JoinKeys join) {
        InKeys keys = join.keys();
        Term values = keys == null
                ? unjudged(subject, "a join filter without bounds")
                : join.listed() ? inKeys(subject, keys, false) : within(subject, keys);
        return join.matchesNull() ? new Junction(false, List.of(nullness(subject, true), values)) : values;
    }

    private Term within(Evidence subject, InKeys bounds) {
        Reading min = Conversion.ofKey(bounds, 0, subject.domain);
        Reading max = Conversion.ofKey(bounds, 1, subject.domain);
        if (min == null || max == null) {
            return unjudged(subject, "the bounds of a join filter");
        }
        return new Junction(
                true, List.of(range(subject, min, false, true, false), range(subject, max, true, true, false)));
    }

    private Term inLiterals(Evidence subject, In list, boolean negated) {
        return in(subject, list.values().size(), negated, () -> ValueList.of(list, subject.domain, negated));
    }

    private Term inKeys(Evidence subject, InKeys list, boolean negated) {
        return in(subject, list.keys().size(), negated, () -> ValueList.of(list, subject.domain, negated));
    }

    private Term in(Evidence subject, int size, boolean negated, Supplier<ValueList> conversion) {
        if (size == 0) {
            // Even a null is not in an empty list.
            return negated ? always() : never();
        }
        if (!hasRoomToPad(size, subject.domain)) {
            return unjudged(subject, PAST_PADDING_LIMIT);
        }
        ValueList list = conversion.get();
        Points values = list.points;
        if (values == null) {
            return list.unclearValue == null ? never() : unjudged(subject, list.unclearValue);
        }
        if (!negated) {
            return values.size() == 0 ? never() : new Membership(subject, list, values, batch);
        }
        return new Check(
                subject,
                s -> s.mayHaveValues && !values.cover(s.min, s.max),
                s -> s.mayHaveNulls || values.startWithin(s) < values.endWithin(s),
                /* nanMatches= */ true);
    }

    /** Claims the room, if there is any. */
    private boolean hasRoomToPad(int count, Domain domain) {
        long needed = paddedBytes + (long) count * domain.paddedLength();
        if (needed <= MAX_PADDED_BYTES) {
            paddedBytes = needed;
        }
        return needed <= MAX_PADDED_BYTES;
    }
}
