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
 *     unclear, or is never true, as NOT IN with a null is
 * @param unclearValue names the first value that has no certain meaning in the domain
 * @param prepared what was worked out from the points
 */
public record ValueList(@Nullable Points points, @Nullable String unclearValue, Prepared prepared) {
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

    private static ValueList shared(
            ColumnRef holder, int size, Domain domain, boolean negated, Supplier<ValueList> convert) {
        return size < Prepared.LONG_LIST
                ? convert.get()
                : Prepared.of(holder).get(List.of(domain.ordering(), negated), ValueList.class, convert);
    }

    private static ValueList ofKeys(KeyList list, Domain domain, boolean negated) {
        Keys keys = list.keys();
        boolean asIs = Conversion.storesKeysAsIs(list, domain);
        long firstAsIs = Conversion.firstStoredAsIs(keys, domain);
        long[] longs = new long[asIs ? keys.size() : 0];
        int count = 0;
        for (int row = 0; asIs && row < keys.size(); row++) {
            if (keys.isNull(row)) {
                asIs = !negated;
            } else {
                longs[count] = keys.getLong(row);
                asIs = longs[count++] >= firstAsIs;
            }
        }
        if (asIs) {
            return new ValueList(Points.ofLongs(longs, count, domain.bias()), null, new Prepared());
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
        for (int at = 0; at < literals.size(); at++) {
            Object value = literals.get(at).value();
            Reading reading = value == null ? null : conversion.apply(value);
            if (reading != null) {
                reading.addEqualValues(negated, values);
            } else if (value != null || negated) {
                return new ValueList(null, value == null ? null : names.apply(at), new Prepared());
            }
        }
        return new ValueList(domain.points(values), null, new Prepared());
    }
}
