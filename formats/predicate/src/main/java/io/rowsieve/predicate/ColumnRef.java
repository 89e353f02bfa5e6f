package io.rowsieve.predicate;

import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.predicate.RowPredicate.Comparison;
import io.rowsieve.predicate.RowPredicate.InJoinFilter;
import io.rowsieve.predicate.RowPredicate.InKeys;
import io.rowsieve.predicate.RowPredicate.KeyMeaning;
import io.rowsieve.predicate.RowPredicate.Operator;
import io.rowsieve.predicate.internal.value.Domain;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A column's name or field id in a predicate, and the builder of conditions on it. A name matches a file's column
 * exactly, or else regardless of case when only one column does. Immutable and thread-safe.
 */
@SuppressWarnings("exports") // JSpecify is needed only to compile.
public sealed class ColumnRef permits FieldId, ListColumn {
    private final List<String> path;

    /** Copies the names, and refuses an empty list with an {@link IllegalArgumentException}. */
    public ColumnRef(List<String> path) {
        this.path = List.copyOf(path);
        if (this.path.isEmpty()) {
            throw new IllegalArgumentException("a column needs a name");
        }
    }

    /** Returns the names from the outermost struct to the field; for a field id, a label such as {@code #7}. */
    public List<String> path() {
        return path;
    }

    /** Returns the id, if this came from {@link RowPredicate#field}. */
    public OptionalInt fieldId() {
        return OptionalInt.empty();
    }

    /** {@code column = value} */
    public RowPredicate equalTo(Literal value) {
        return new Comparison(this, Operator.EQUAL, value);
    }

    /** {@code column <> value}, which no null matches. */
    public RowPredicate notEqualTo(Literal value) {
        return equalTo(value).negate();
    }

    /** {@code column IS DISTINCT FROM value}: the "not equal" of engines in which a null differs from every value. */
    public RowPredicate isDistinctFrom(Literal value) {
        return nullSafeEqualTo(value).negate();
    }

    /** {@code column <=> value}, also written {@code IS NOT DISTINCT FROM}. */
    public RowPredicate nullSafeEqualTo(Literal value) {
        return new Comparison(this, Operator.NULL_SAFE_EQUAL, value);
    }

    /** {@code column < value} */
    public RowPredicate lessThan(Literal value) {
        return new Comparison(this, Operator.LESS, value);
    }

    /** {@code column <= value} */
    public RowPredicate atMost(Literal value) {
        return new Comparison(this, Operator.LESS_OR_EQUAL, value);
    }

    /** {@code column > value} */
    public RowPredicate greaterThan(Literal value) {
        return new Comparison(this, Operator.GREATER, value);
    }

    /** {@code column >= value} */
    public RowPredicate atLeast(Literal value) {
        return new Comparison(this, Operator.GREATER_OR_EQUAL, value);
    }

    /** {@code column BETWEEN low AND high}, both included. */
    public RowPredicate between(Literal low, Literal high) {
        return atLeast(low).and(atMost(high));
    }

    /** {@code column LIKE 'prefix%'}, where every character of the prefix stands for itself. */
    public RowPredicate startsWith(String prefix) {
        return new RowPredicate.StartsWith(this, prefix);
    }

    /** {@code column IS NULL} */
    public RowPredicate isNull() {
        return new RowPredicate.IsNull(this);
    }

    /** {@code column IS NOT NULL} */
    public RowPredicate isNotNull() {
        return isNull().negate();
    }

    /** {@code column IN (values)} */
    public RowPredicate in(Literal... values) {
        return in(List.of(values));
    }

    /** {@code column IN (values)}; see {@link RowPredicate.In} for the limit. */
    public RowPredicate in(List<Literal> values) {
        return new RowPredicate.In(this, values);
    }

    /**
     * {@code column IN (keys)}, for a join's key column: numbers, text or bytes, or days since 1970-01-01 against a date
     * column. Integers rule nothing out in a timestamp column, or a decimal column that can hold fractions, since their
     * unit is unknown. The keys are copied; see {@link InKeys} for the limits.
     *
     * <p>As in SQL, a null key matches no row. For a null-safe join take {@link #in(JoinFilter)}, or add
     * {@code .or(column.isNull())}.
     */
    public RowPredicate in(Keys keys) {
        return new InKeys(this, keys, KeyMeaning.PLAIN, 0);
    }

    /** As {@link #in(Keys)}, for the keys that a join filter holds. See {@link InJoinFilter} for what prunes. */
    public RowPredicate in(JoinFilter filter) {
        return new InJoinFilter(this, filter, KeyMeaning.PLAIN, 0);
    }

    /** As {@link #in(Keys)}, for decimals given as unscaled integers: 1050 at scale 2 is 10.50. */
    public RowPredicate inDecimals(Keys unscaled, int scale) {
        return new InKeys(this, unscaled, KeyMeaning.DECIMAL, scale);
    }

    /** As {@link #inDecimals(Keys, int)}, for a join filter of unscaled integers. */
    public RowPredicate inDecimals(JoinFilter unscaled, int scale) {
        return new InJoinFilter(this, unscaled, KeyMeaning.DECIMAL, scale);
    }

    /**
     * As {@link #in(Keys)}, for timestamps counted from 1970-01-01 00:00: in UTC for a column of instants, and on the
     * wall clock otherwise.
     *
     * @throws IllegalArgumentException if the unit is longer than a second
     */
    public RowPredicate inTimestamps(Keys sinceEpoch, TimeUnit unit) {
        return new InKeys(this, sinceEpoch, KeyMeaning.TIMESTAMP, Domain.digitsOf(unit));
    }

    /** As {@link #inTimestamps(Keys, TimeUnit)}, for a join filter of such counts. */
    public RowPredicate inTimestamps(JoinFilter sinceEpoch, TimeUnit unit) {
        return new InJoinFilter(this, sinceEpoch, KeyMeaning.TIMESTAMP, Domain.digitsOf(unit));
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof ColumnRef that
                && path.equals(that.path)
                && fieldId().equals(that.fieldId());
    }

    @Override
    public final int hashCode() {
        return path.hashCode();
    }

    /** Returns the dotted name. */
    @Override
    public String toString() {
        return String.join(".", path);
    }
}
