package io.rowsieve.predicate.internal.bind;

import static io.rowsieve.predicate.internal.bind.Bound.ALWAYS;
import static io.rowsieve.predicate.internal.bind.Bound.NEVER;

import io.rowsieve.Keys;
import io.rowsieve.internal.Access;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.Comparison;
import io.rowsieve.predicate.RowPredicate.InJoinFilter;
import io.rowsieve.predicate.RowPredicate.InKeys;
import io.rowsieve.predicate.RowPredicate.Operator;
import io.rowsieve.predicate.internal.bind.Bound.Subject;
import io.rowsieve.predicate.internal.value.Conversion;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.JoinKeys;
import io.rowsieve.predicate.internal.value.KeyList;
import io.rowsieve.predicate.internal.value.KeyLiterals;
import io.rowsieve.predicate.internal.value.Reading;
import io.rowsieve.predicate.internal.value.ValueList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Binds the conditions of a predicate to one file: finds their columns and converts their literals. */
final class Leaves {
    /** The file says how long a padded value is, and must not turn a modest predicate into gigabytes. */
    private static final int MAX_PADDED_BYTES = 32 << 20;

    private static final String PAST_PADDING_LIMIT = "values beyond the limit of 32 MiB of padded values";

    private static final int QUOTED_IN_NOTES = 60;

    /** The columns met so far, by their id, in the order of their slots. */
    final Map<Integer, Subject> subjects = new LinkedHashMap<>();

    private final Map<ColumnRef, Optional<Subject>> byName = new HashMap<>();
    private final ColumnLookup columns;
    private final Function<Column, Domain> domains;
    private final Notes notes;

    /** Whether the tree is for rows, and not for indexes. */
    private final boolean evaluates;

    private long paddedBytes;

    Leaves(ColumnLookup columns, Function<Column, Domain> domains, Notes notes, boolean evaluates) {
        this.evaluates = evaluates;
        this.columns = columns;
        this.domains = domains;
        this.notes = notes;
    }

    /** Returns what is true where the condition is true, or with {@code negated} where it is false. */
    Bound bind(RowPredicate condition, boolean negated) {
        if (condition instanceof RowPredicate.IsNull isNull) {
            return on(isNull.column(), constant(!negated), subject -> new Bound.IsNull(subject, negated));
        }
        if (condition instanceof Comparison comparison) {
            boolean nullMatches = comparison.operator() == Operator.NULL_SAFE_EQUAL
                    && comparison.value().equals(Literal.NULL) != negated;
            return on(comparison.column(), constant(nullMatches), subject -> comparison(subject, comparison, negated));
        }
        if (condition instanceof RowPredicate.In in) {
            int size = in.values().size();
            return on(
                    in.column(),
                    constant(negated && size == 0),
                    subject -> in(subject, size, negated, () -> ValueList.of(in, subject.domain(), negated)));
        }
        if (condition instanceof InKeys in) {
            return on(
                    in.column(),
                    constant(negated && in.keys().size() == 0),
                    subject -> inKeys(subject, KeyList.of(in), negated));
        }
        if (condition instanceof RowPredicate.StartsWith starts) {
            return on(starts.column(), NEVER, subject -> prefix(subject, starts.prefix(), negated));
        }
        if (condition instanceof InJoinFilter in && negated && !evaluates) {
            // Whether a null or a false positive passes an anti-join is for the engine to say.
            return on(in.column(), new Bound.Unknown(), subject -> new Bound.Unknown());
        }
        if (condition instanceof InJoinFilter in) {
            JoinKeys join = JoinKeys.of(in);
            // As in SQL a null is neither in a list nor out of it, unless the list is empty or nulls are compared.
            boolean nullIsOut = !join.matchesNull()
                    && (in.filter().isEmpty() || Access.get().isNullSafe(in.filter()));
            boolean nullPasses = negated ? nullIsOut : join.matchesNull();
            return on(
                    in.column(),
                    constant(nullPasses),
                    subject -> orNull(
                            subject, nullPasses, new Bound.InJoin(subject, in, negated, impliedBy(join, subject))));
        }
        return new Bound.Unknown();
    }

    /** Returns what is true wherever {@link #bind} may not be: where the opposite holds, and where both are null. */
    Bound bindFailure(RowPredicate condition, boolean negated) {
        boolean isNeverNull = condition instanceof RowPredicate.IsNull
                || (condition instanceof Comparison it && it.operator() == Operator.NULL_SAFE_EQUAL);
        if (isNeverNull) {
            return bind(condition, !negated);
        }
        Bound whereFalse = condition instanceof InJoinFilter ? ALWAYS : bind(condition, true);
        // Otherwise its value or the whole column is NULL, its list is empty, or nothing is known.
        return whereFalse instanceof Bound.Leaf leaf
                ? orNull(leaf.subject(), true, negated ? bind(condition, false) : whereFalse)
                : ALWAYS;
    }

    /** {@code ofNull} is the whole answer where the file lacks the column, and that means nulls. */
    private Bound on(ColumnRef name, Bound ofNull, Function<Subject, Bound> leaf) {
        Optional<Subject> subject =
                byName.computeIfAbsent(name, first -> columns.find(name).map(this::subjectOf));
        if (subject.isPresent()) {
            return leaf.apply(subject.get());
        }
        boolean allNull = columns.isAllNull(name);
        notes.add("the file has no column " + name + ", which is taken as " + (allNull ? "null" : "unknown"));
        return allNull ? ofNull : new Bound.Unknown();
    }

    private Subject subjectOf(Column column) {
        return subjects.computeIfAbsent(column.id(), id -> new Subject(column, domains.apply(column), subjects.size()));
    }

    private static Bound constant(boolean value) {
        return value ? ALWAYS : NEVER;
    }

    private static Bound orNull(Subject subject, boolean nullMatches, Bound values) {
        return nullMatches ? new Bound.Junction(false, List.of(new Bound.IsNull(subject, false), values)) : values;
    }

    private Bound unclear(Subject subject, String value) {
        Column column = subject.column();
        String quoted = value.length() > QUOTED_IN_NOTES ? value.substring(0, QUOTED_IN_NOTES) + "..." : value;
        notes.add(quoted + " cannot be compared with the indexes of " + column.name() + " (" + column.type() + ")");
        return new Bound.Unclear(subject, quoted);
    }

    private Bound comparison(Subject subject, Comparison comparison, boolean negated) {
        Literal literal = comparison.value();
        Object value = literal.value();
        Operator operator = comparison.operator();
        if (value == null) {
            return operator == Operator.NULL_SAFE_EQUAL ? new Bound.IsNull(subject, negated) : NEVER;
        }
        if (operator == Operator.EQUAL || operator == Operator.NULL_SAFE_EQUAL) {
            Bound in = in(subject, 1, negated, () -> ValueList.of(List.of(literal), subject.domain(), negated));
            return orNull(subject, negated && operator == Operator.NULL_SAFE_EQUAL, in);
        }
        if (!hasRoomToPad(1, subject.domain())) {
            return unclear(subject, PAST_PADDING_LIMIT);
        }
        Reading reading = Conversion.ofLiteral(value, subject.domain());
        return reading == null
                ? unclear(subject, literal.toString())
                : new Bound.Comparison(subject, operator, reading, negated);
    }

    private Bound prefix(Subject subject, String prefix, boolean negated) {
        byte[] bytes = subject.domain().kind() == Domain.Kind.BYTES ? Conversion.utf8(prefix) : null;
        return bytes == null
                ? unclear(subject, "the prefix " + Literal.of(prefix))
                : new Bound.StartsWith(subject, bytes, negated);
    }

    private Bound impliedBy(JoinKeys join, Subject subject) {
        KeyList keys = join.keys();
        KeyList highs = join.highs();
        return keys == null
                ? unclear(subject, "a join filter without bounds")
                : highs == null ? inKeys(subject, keys, false) : within(subject, keys, highs);
    }

    private Bound within(Subject subject, KeyList lows, KeyList highs) {
        Domain domain = subject.domain();
        // Padding, and the parsing of a UUID, do not keep the order of bytes.
        boolean keepsOrder = lows.keys().type() != Keys.Type.BYTES
                || (domain.kind() == Domain.Kind.BYTES && domain.paddedLength() == 0);
        List<Bound> ranges = new ArrayList<>();
        for (int range = 0; range < lows.keys().size(); range++) {
            Reading low = Conversion.ofKey(endOf(lows, range), lows, domain);
            Object last = endOf(highs, range);
            Reading high = Conversion.ofKey(last, highs, domain);
            boolean reachesNan = last instanceof Double real && real.isNaN();
            if (!keepsOrder || low == null || (high == null && !reachesNan)) {
                return unclear(subject, "the bounds of a join filter");
            }
            Bound from = new Bound.Comparison(subject, Operator.GREATER_OR_EQUAL, low, false);
            Bound to = high == null ? ALWAYS : new Bound.Comparison(subject, Operator.LESS_OR_EQUAL, high, false);
            ranges.add(new Bound.Junction(true, List.of(from, to)));
            if (reachesNan && domain.isFloatingPoint()) {
                ranges.addAll(anyNan(subject));
            }
        }
        return new Bound.Junction(false, ranges);
    }

    /** A join matches a NaN wherever the engine's order puts it: below all numbers, above them, or nowhere. */
    private static List<Bound> anyNan(Subject subject) {
        Reading least = Objects.requireNonNull(Conversion.ofLiteral(Double.NEGATIVE_INFINITY, subject.domain()));
        Reading greatest = Objects.requireNonNull(Conversion.ofLiteral(Double.POSITIVE_INFINITY, subject.domain()));
        return List.of(
                new Bound.Comparison(subject, Operator.LESS, least, false),
                new Bound.Comparison(subject, Operator.LESS_OR_EQUAL, greatest, true));
    }

    private static Object endOf(KeyList ends, int range) {
        return Objects.requireNonNull(new KeyLiterals(ends.keys()).get(range).value());
    }

    private Bound inKeys(Subject subject, KeyList list, boolean negated) {
        return in(subject, list.keys().size(), negated, () -> ValueList.of(list, subject.domain(), negated));
    }

    private Bound in(Subject subject, int size, boolean negated, Supplier<ValueList> conversion) {
        if (size == 0) {
            // Even a null is not in an empty list.
            return constant(negated);
        }
        if (!hasRoomToPad(size, subject.domain())) {
            return unclear(subject, PAST_PADDING_LIMIT);
        }
        ValueList list = conversion.get();
        if (negated && list.hasNull()) {
            return NEVER;
        }
        if (list.points() == null) {
            return unclear(subject, Objects.requireNonNull(list.unclearValue()));
        }
        return !negated && list.points().size() == 0 ? NEVER : new Bound.In(subject, list, negated);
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
