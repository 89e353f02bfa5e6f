package io.rowsieve.predicate.internal;

import io.rowsieve.Keys;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.InKeys;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An IN list, converted to a column's domain and sorted. A long one is shared between files and threads. */
final class ValueList {
    /** A shorter list is converted faster than it is looked up and kept. */
    private static final int MIN_SHARED = 64;

    /** A table has a format or two, and a column a width or two. */
    private static final int MAX_ENCODINGS = 4;

    private static final ValueList NEVER_TRUE = new ValueList(null, null);

    private record Purpose(Object ordering, boolean negated) {}

    /** Null if the list cannot be judged, or is never true, as NOT IN with a null is. */
    final @Nullable Points points;

    /** Names the first value that has no certain meaning in the domain. */
    final @Nullable String unclearValue;

    private final Map<Object, FilterKeys> keysByEncoding = new LinkedHashMap<>(2);

    private ValueList(@Nullable Points points, @Nullable String unclearValue) {
        this.points = points;
        this.unclearValue = unclearValue;
    }

    static ValueList of(RowPredicate.In list, Domain domain, boolean negated) {
        return shared(list, list.values().size(), domain, negated, () -> ofLiterals(list.values(), domain, negated));
    }

    static ValueList of(InKeys list, Domain domain, boolean negated) {
        return shared(list, list.keys().size(), domain, negated, () -> ofKeys(list, domain, negated));
    }

    /** The list of one value of a {@link Reading}. */
    static ValueList ofStored(Object value, Domain domain) {
        return new ValueList(domain.points(List.of(value)), null);
    }

    /** Returns these points as the domain's filters hold them. */
    synchronized FilterKeys filterKeys(Domain domain, Points values) {
        Object encoding = Objects.requireNonNull(domain.encoding());
        if (keysByEncoding.size() == MAX_ENCODINGS && !keysByEncoding.containsKey(encoding)) {
            keysByEncoding.remove(keysByEncoding.keySet().iterator().next());
        }
        return keysByEncoding.computeIfAbsent(encoding, first -> new FilterKeys(domain.filterKeys(values)));
    }

    private static ValueList shared(
            RowPredicate list, int size, Domain domain, boolean negated, Supplier<ValueList> convert) {
        return size < MIN_SHARED
                ? convert.get()
                : Prepared.get(list, new Purpose(domain.ordering(), negated), ValueList.class, convert);
    }

    private static ValueList ofLiterals(List<Literal> literals, Domain domain, boolean negated) {
        List<Object> values = new ArrayList<>();
        for (Literal literal : literals) {
            Object value = literal.value();
            if (value == null) {
                if (negated) {
                    return NEVER_TRUE;
                }
                continue;
            }
            Reading reading = Conversion.ofLiteral(value, domain);
            if (reading == null) {
                return new ValueList(null, literal.toString());
            }
            addEqualValues(reading, negated, values);
        }
        return new ValueList(domain.points(values), null);
    }

    private static ValueList ofKeys(InKeys list, Domain domain, boolean negated) {
        Keys keys = list.keys();
        boolean asIs = Conversion.storesKeysAsIs(list, domain);
        long firstAsIs = Conversion.firstStoredAsIs(keys, domain);
        long[] longs = new long[asIs ? keys.size() : 0];
        int longCount = 0;
        List<Object> values = new ArrayList<>();
        for (int row = 0; row < keys.size(); row++) {
            if (keys.isNull(row)) {
                if (negated) {
                    return NEVER_TRUE;
                }
            } else if (asIs && keys.getLong(row) >= firstAsIs) {
                longs[longCount++] = keys.getLong(row);
            } else {
                Reading reading = Conversion.ofKey(list, row, domain);
                if (reading == null) {
                    return new ValueList(null, "the " + keys.type() + " key in row " + row);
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
        return new ValueList(points, null);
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
}
