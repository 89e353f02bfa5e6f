package io.rowsieve.predicate.internal;

import static io.rowsieve.predicate.internal.Junction.always;
import static io.rowsieve.predicate.internal.Junction.never;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.Comparison;
import io.rowsieve.predicate.RowPredicate.InKeys;
import io.rowsieve.predicate.RowPredicate.Operator;
import io.rowsieve.predicate.internal.Term.Check;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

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
        if (condition instanceof RowPredicate.IsNull isNull) {
            return nullness(evidenceOf(isNull.column()), !negated);
        }
        if (condition instanceof RowPredicate.In in) {
            return inLiterals(evidenceOf(in.column()), in.values(), negated);
        }
        if (condition instanceof InKeys in) {
            return inKeys(evidenceOf(in.column()), in, negated);
        }
        return comparison((Comparison) condition, negated);
    }

    private Evidence evidenceOf(ColumnRef name) {
        Column column = columns.find(name);
        return evidenceById.computeIfAbsent(column.id(), id -> {
            Evidence first = new Evidence(column, domains.apply(column), evidence.size(), notes);
            evidence.add(first);
            return first;
        });
    }

    private static Term nullness(Evidence subject, boolean isNull) {
        return new Check(subject, isNull ? s -> s.mayHaveNulls : s -> s.mayHaveValues, /* nanMatches= */ !isNull);
    }

    /** Whatever the value means, comparing it with a null is not true. */
    private Term unjudged(Evidence subject, String value) {
        Column column = subject.column;
        String quoted = value.length() > QUOTED_IN_NOTES ? value.substring(0, QUOTED_IN_NOTES) + "..." : value;
        notes.add(quoted + " cannot be compared with the indexes of " + column.name() + " (" + column.type() + ")");
        return nullness(subject, false);
    }

    private Term comparison(Comparison comparison, boolean negated) {
        Evidence subject = evidenceOf(comparison.column());
        Literal literal = comparison.value();
        Object value = literal.value();
        Operator operator = comparison.operator();
        if (value == null) {
            return operator == Operator.NULL_SAFE_EQUAL ? nullness(subject, !negated) : never();
        }
        if (operator == Operator.EQUAL || operator == Operator.NULL_SAFE_EQUAL) {
            Term term = inLiterals(subject, List.of(literal), negated);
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
        Predicate<Statistics> boundsAllow = below
                ? s -> !s.min.known || point.countBelow(s.min, !inclusive) == 0
                : s -> !s.max.known || point.countBelow(s.max, inclusive) == 1;
        return new Check(subject, s -> s.mayHaveValues && boundsAllow.test(s), nanMatches);
    }

    private Term inLiterals(Evidence subject, List<Literal> literals, boolean negated) {
        Domain domain = subject.domain;
        if (!hasRoomToPad(literals.size(), domain)) {
            return unjudged(subject, PAST_PADDING_LIMIT);
        }
        List<Object> values = new ArrayList<>();
        for (Literal literal : literals) {
            Object value = literal.value();
            if (value == null) {
                if (negated) {
                    return never();
                }
                continue;
            }
            Reading reading = Conversion.ofLiteral(value, domain);
            if (reading == null) {
                return unjudged(subject, literal.toString());
            }
            addEqualValues(reading, negated, values);
        }
        return in(subject, domain.points(values), negated, literals.isEmpty());
    }

    private Term inKeys(Evidence subject, InKeys list, boolean negated) {
        Domain domain = subject.domain;
        Keys keys = list.keys();
        if (!hasRoomToPad(keys.size(), domain)) {
            return unjudged(subject, PAST_PADDING_LIMIT);
        }
        boolean asIs = Conversion.storesKeysAsIs(list, domain);
        long firstAsIs = Conversion.firstStoredAsIs(domain);
        long[] longs = new long[asIs ? keys.size() : 0];
        int longCount = 0;
        List<Object> values = new ArrayList<>();
        for (int row = 0; row < keys.size(); row++) {
            if (keys.isNull(row)) {
                if (negated) {
                    return never();
                }
            } else if (asIs && keys.getLong(row) >= firstAsIs) {
                longs[longCount++] = keys.getLong(row);
            } else {
                Reading reading = Conversion.ofKey(list, row, domain);
                if (reading == null) {
                    return unjudged(subject, "the " + keys.type() + " key in row " + row);
                }
                addEqualValues(reading, negated, values);
            }
        }
        Points points = domain.points(values);
        if (asIs) {
            for (int i = 0; i < points.size(); i++) {
                longs[longCount++] = points.getLong(i);
            }
            points = Points.ofLongs(longs, longCount, domain.bias());
        }
        return in(subject, points, negated, keys.size() == 0);
    }

    /** Claims the room, if there is any. */
    private boolean hasRoomToPad(int count, Domain domain) {
        long needed = paddedBytes + (long) count * domain.paddedLength();
        if (needed <= MAX_PADDED_BYTES) {
            paddedBytes = needed;
        }
        return needed <= MAX_PADDED_BYTES;
    }

    /** IN needs every value that may equal the literal; NOT IN can rely only on those that certainly do. */
    private static void addEqualValues(Reading reading, boolean negated, List<Object> values) {
        if (negated ? reading.isCertainlyEqual() : reading.mayBeEqual()) {
            values.add(reading.atLeast());
            if (Points.OBJECT_ORDER.compare(reading.atLeast(), reading.atMost()) != 0) {
                values.addAll(List.of(reading.atMost(), reading.less(), reading.greater()));
            }
        }
    }

    private Term in(Evidence subject, Points values, boolean negated, boolean emptyList) {
        if (!negated) {
            return values.size() == 0 ? never() : new Membership(subject, values, batch);
        }
        if (emptyList) {
            // Even a null is not in an empty list.
            return always();
        }
        return new Check(subject, s -> s.mayHaveValues && !values.cover(s.min, s.max), /* nanMatches= */ true);
    }
}
