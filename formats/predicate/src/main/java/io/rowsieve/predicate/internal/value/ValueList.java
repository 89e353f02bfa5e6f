package io.rowsieve.predicate.internal.value;

import io.rowsieve.Keys;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate.In;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An IN list, converted to a column's domain and sorted. A long one is shared between files and threads.
 *
 * @param points for IN every value that may equal a literal, and for NOT IN those that certainly do. Null if the list is
 *     unclear
 * @param unclearValue names the first value that has no certain meaning in the domain
 * @param hasNull whether a literal is NULL
 * @param prepared what was worked out from the points
 */
public record ValueList(@Nullable Points points, @Nullable String unclearValue, boolean hasNull, Prepared prepared) {
    public static ValueList of(List<Literal> literals, Domain domain, boolean negated) {
        IntFunction<String> names = at -> literals.get(at).toString();
        return convert(literals, value -> Conversion.ofLiteral(value, domain), names, domain, negated);
    }

    public static ValueList of(In list, Domain domain, boolean negated) {
        return shared(list.column(), list.values().size(), domain, negated, () -> of(list.values(), domain, negated));
    }

    public static ValueList of(KeyList list, Domain domain, boolean negated) {
        return shared(list.holder(), list.keys().size(), domain, negated, () -> ofKeys(list, domain, negated));
    }

    /** Only floats have values that may equal a literal and need not, so any other list serves its negation too. */
    private static ValueList shared(
            ColumnRef holder, int size, Domain domain, boolean negated, Supplier<ValueList> convert) {
        if (size < Prepared.LONG_LIST) {
            return convert.get();
        }
        Object purpose = List.of(domain.ordering(), negated && domain.isFloatingPoint());
        return Prepared.of(holder).get(purpose, ValueList.class, convert);
    }

    private static ValueList ofKeys(KeyList list, Domain domain, boolean negated) {
        Keys keys = list.keys();
        boolean asIs = Conversion.storesKeysAsIs(list, domain);
        long firstAsIs = Conversion.firstStoredAsIs(keys, domain);
        long[] longs = new long[asIs ? keys.size() : 0];
        int count = 0;
        for (int row = 0; asIs && row < keys.size(); row++) {
            if (!keys.isNull(row)) {
                longs[count] = keys.getLong(row);
                asIs = longs[count++] >= firstAsIs;
            }
        }
        if (asIs) {
            return new ValueList(
                    Points.ofLongs(longs, count, domain.bias()), null, count < keys.size(), new Prepared());
        }
        IntFunction<String> names = row -> "the " + keys.type() + " key in row " + row;
        return convert(new KeyLiterals(keys), key -> Conversion.ofKey(key, list, domain), names, domain, negated);
    }

    private static ValueList convert(
            List<Literal> literals,
            Function<Object, @Nullable Reading> conversion,
            IntFunction<String> names,
            Domain domain,
            boolean negated) {
        List<Object> values = new ArrayList<>();
        boolean hasNull = false;
        for (int at = 0; at < literals.size(); at++) {
            Object value = literals.get(at).value();
            Reading reading = value == null ? null : conversion.apply(value);
            if (reading != null) {
                reading.addEqualValues(negated, values);
            } else if (value != null) {
                return new ValueList(null, names.apply(at), hasNull, new Prepared());
            }
            hasNull |= value == null;
        }
        return new ValueList(domain.points(values), null, hasNull, new Prepared());
    }
}
