package io.rowsieve.predicate;

import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.internal.Access;
import io.rowsieve.predicate.internal.sql.SqlParser;
import io.rowsieve.predicate.internal.sql.SqlPrinter;
import io.rowsieve.predicate.internal.value.KeyLiterals;
import io.rowsieve.predicate.internal.value.PredicateLimits;
import io.rowsieve.predicate.internal.value.TermList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A condition on the rows of a file, in SQL's three-valued logic: a row matches when the condition is true, and not
 * when it is false or null. Build one from {@link #column} or {@link #parse}.
 *
 * <p>A predicate belongs to no file: its columns are looked up each time a file is pruned. Predicates and all their
 * parts are immutable and thread-safe. A Java null is refused with a {@link NullPointerException}.
 *
 * <p>{@code toString} gives text that {@link #parse} reads back, within its limits, as a predicate that prunes alike. A
 * predicate that is used on many files sorts and hashes its long lists once, and an OR of equalities is such a list.
 *
 * <p>Later versions may add cases and enum constants, so give a switch over them a default branch.
 */
@SuppressWarnings("exports") // JSpecify is needed only to compile.
public sealed interface RowPredicate {
    /**
     * Starts a condition on a column. Name a field of a struct as {@code column("s", "a")} or {@code column("s.a")}.
     *
     * @throws IllegalArgumentException if no name is given
     */
    static ColumnRef column(String... path) {
        return new ColumnRef(List.of(path));
    }

    /**
     * Starts a condition on the column that has a field id, whatever the file calls it: Parquet's {@code field_id}, or
     * the attribute {@code iceberg.id} or {@code paimon.id} in ORC. In text it is {@code #7}.
     *
     * @throws IllegalArgumentException if the id is negative
     */
    static ColumnRef field(int id) {
        if (id < 0) {
            throw new IllegalArgumentException("a field id must not be negative: " + id);
        }
        return new FieldId(id);
    }

    /**
     * True where the columns together hold a key of a join filter. Each column prunes by its own values, as
     * {@code column.in(filter.column(i))} does; write that out to give a column a unit.
     *
     * @param columns in the order of the filter's
     * @throws IllegalArgumentException if the filter has another number of columns
     */
    static RowPredicate columnsIn(List<ColumnRef> columns, JoinFilter filter) {
        int count = filter.keyTypes().size();
        if (columns.isEmpty() || (count != 0 && count != columns.size())) {
            throw new IllegalArgumentException("the join filter has keys of " + count
                    + (count == 1 ? " column" : " columns") + ", and " + columns.size() + " are named");
        }
        RowPredicate each = columns.get(0).in(filter.column(0));
        for (int index = 1; index < columns.size(); index++) {
            each = each.and(columns.get(index).in(filter.column(index)));
        }
        // That each column holds one of its values does not make the row a key.
        return columns.size() == 1 ? each : each.and(unknown());
    }

    /** {@code TRUE}. It is not for a term that cannot be translated: under NOT it keeps nothing. */
    static RowPredicate alwaysTrue() {
        return new And(List.of());
    }

    /** {@code FALSE}. */
    static RowPredicate alwaysFalse() {
        return new Or(List.of());
    }

    /** Stands for a term that cannot be translated: any row may match it, and any row may match its negation. */
    static RowPredicate unknown() {
        return new Unknown();
    }

    /**
     * Parses SQL text such as {@code id IN (1, 2) AND day >= DATE '2024-01-01'}. It may have {@code --} comments and a
     * closing semicolon.
     *
     * @throws IllegalArgumentException naming the position and the cause, if the text is no predicate or is over a limit
     */
    static RowPredicate parse(String sql) {
        return new SqlParser(sql).parse();
    }

    /** True where both are true. */
    default RowPredicate and(RowPredicate other) {
        return new And(TermList.joined(this, other, And.class));
    }

    /** True where either is true. */
    default RowPredicate or(RowPredicate other) {
        return new Or(TermList.joined(this, other, Or.class));
    }

    /** SQL's NOT: true where this is false, and null where this is null. */
    default RowPredicate negate() {
        return this instanceof Not not ? not.term() : new Not(this);
    }

    /** True where every term is; so always, if there is none. Immutable. */
    record And(List<RowPredicate> terms) implements RowPredicate {
        /** Copies the list. */
        public And {
            terms = TermList.copyOf(terms);
        }

        @Override
        public final boolean equals(@Nullable Object other) {
            return other instanceof RowPredicate that && Trees.equal(this, that);
        }

        @Override
        public final int hashCode() {
            return Trees.hash(this);
        }

        @Override
        public final String toString() {
            return SqlPrinter.print(this);
        }
    }

    /** True where some term is; so never, if there is none. Immutable. */
    record Or(List<RowPredicate> terms) implements RowPredicate {
        /** Copies the list. */
        public Or {
            terms = TermList.copyOf(terms);
        }

        @Override
        public final boolean equals(@Nullable Object other) {
            return other instanceof RowPredicate that && Trees.equal(this, that);
        }

        @Override
        public final int hashCode() {
            return Trees.hash(this);
        }

        @Override
        public final String toString() {
            return SqlPrinter.print(this);
        }
    }

    /** True where the term is false. Immutable. */
    record Not(RowPredicate term) implements RowPredicate {
        /** Refuses a null. */
        public Not {
            Objects.requireNonNull(term, "term");
        }

        @Override
        public final boolean equals(@Nullable Object other) {
            return other instanceof RowPredicate that && Trees.equal(this, that);
        }

        @Override
        public final int hashCode() {
            return Trees.hash(this);
        }

        @Override
        public final String toString() {
            return SqlPrinter.print(this);
        }
    }

    /** See {@link #unknown}. Unlike SQL's null, it may turn out true. Immutable. */
    record Unknown() implements RowPredicate {
        @Override
        public final String toString() {
            return SqlPrinter.print(this);
        }
    }

    /** True where the column is null, and false elsewhere. Immutable. */
    record IsNull(ColumnRef column) implements RowPredicate {
        /** Refuses a Java null. */
        public IsNull {
            Objects.requireNonNull(column, "column");
        }

        @Override
        public final String toString() {
            return SqlPrinter.print(this);
        }
    }

    /** {@code column operator value}. Immutable. */
    record Comparison(ColumnRef column, Operator operator, Literal value) implements RowPredicate {
        /** Refuses a Java null; SQL's is {@link Literal#NULL}. */
        public Comparison {
            Objects.requireNonNull(column, "column");
            Objects.requireNonNull(operator, "operator");
            Objects.requireNonNull(value, "value");
        }

        @Override
        public final String toString() {
            return SqlPrinter.print(this);
        }
    }

    /** True where the column's bytes start with the prefix in UTF-8, and null where the column is. Immutable. */
    record StartsWith(ColumnRef column, String prefix) implements RowPredicate {
        /** Refuses a Java null. */
        public StartsWith {
            Objects.requireNonNull(column, "column");
            Objects.requireNonNull(prefix, "prefix");
        }

        @Override
        public final String toString() {
            return SqlPrinter.print(this);
        }
    }

    /** {@code column IN (values)}. Immutable. */
    record In(ColumnRef column, List<Literal> values) implements RowPredicate {
        /** Copies the list, and refuses one over a million values with an {@link IllegalArgumentException}. */
        public In {
            column = new ListColumn(column);
            PredicateLimits.checkListSize(values.size());
            values = List.copyOf(values);
        }

        @Override
        public final String toString() {
            return SqlPrinter.print(this);
        }
    }

    /**
     * {@code column IN (keys)}, where a null key is SQL's NULL and an {@linkplain Keys#unsigned() unsigned} one counts
     * by its value. It holds a copy of the keys, so the caller may refill or close them. Immutable.
     *
     * @param scale for decimal and timestamp keys, the number of digits that lie after the point
     */
    record InKeys(ColumnRef column, Keys keys, KeyMeaning meaning, int scale) implements RowPredicate {
        /**
         * Copies the keys. Refuses, with an {@link IllegalArgumentException}: more than a million keys or 2 GiB of
         * them, bad offsets or ids, ready hashes, several columns, a scale beyond 100 either way, and keys whose type
         * cannot have the meaning.
         */
        public InKeys {
            column = new ListColumn(column);
            Objects.requireNonNull(meaning, "meaning");
            PredicateLimits.checkListSize(keys.size());
            Keys.Type type = keys.type();
            if (type == Keys.Type.HASH) {
                throw new IllegalArgumentException("an IN list needs values: hashes cannot be compared with bounds");
            }
            if (type == Keys.Type.TUPLE) {
                throw new IllegalArgumentException("an IN list needs keys of one column");
            }
            PredicateLimits.checkUnit(type, meaning, scale);
            keys = Access.get().copyOf(keys);
        }

        @Override
        public final boolean equals(@Nullable Object other) {
            return other instanceof InKeys that
                    && column.equals(that.column)
                    && meaning == that.meaning
                    && scale == that.scale
                    && keys.type() == that.keys.type()
                    && new KeyLiterals(keys).equals(new KeyLiterals(that.keys));
        }

        @Override
        public final int hashCode() {
            return Objects.hash(column, meaning, scale, new KeyLiterals(keys));
        }

        @Override
        public final String toString() {
            return SqlPrinter.print(this);
        }
    }

    /**
     * True where the column holds a key of a join's build side. An exact filter of up to a million keys prunes as a
     * list of them would, and any other by its {@linkplain JoinFilter#summary summary}. Ready hashes rule out only nulls.
     * Its negation prunes nothing, and is evaluated as NOT IN its keys. Immutable.
     *
     * <p>The caller may refill or close the filter's memory. Unless the filter was built with {@code Allocator.heap()}, it
     * is copied to the heap, once for all the predicates that hold it at a time.
     *
     * @param scale as in {@link InKeys}. A filter of decimals knows its own, and is {@link KeyMeaning#PLAIN}
     */
    record InJoinFilter(ColumnRef column, JoinFilter filter, KeyMeaning meaning, int scale) implements RowPredicate {
        /**
         * Refuses, with an {@link IllegalArgumentException}: several columns, a scale beyond 100 either way, and keys
         * whose type cannot have the meaning.
         */
        public InJoinFilter {
            column = new ListColumn(column);
            Objects.requireNonNull(meaning, "meaning");
            List<Keys.Type> types = filter.keyTypes();
            if (types.size() > 1) {
                throw new IllegalArgumentException(
                        "a join filter in a predicate needs keys of one column: use RowPredicate.columnsIn, or filter.column(i)");
            }
            PredicateLimits.checkUnit(types.isEmpty() ? Keys.Type.LONG : types.get(0), meaning, scale);
            filter = Access.get().detached(filter);
        }

        @Override
        public final String toString() {
            return SqlPrinter.print(this);
        }
    }

    /** How a {@link Comparison} compares. The others are negations of these. Immutable. */
    enum Operator {
        /** {@code =} */
        EQUAL,
        /** {@code <=>}, which takes NULL for a value and is never null itself. */
        NULL_SAFE_EQUAL,
        /** {@code <} */
        LESS,
        /** {@code <=} */
        LESS_OR_EQUAL,
        /** {@code >} */
        GREATER,
        /** {@code >=} */
        GREATER_OR_EQUAL
    }

    /** What the keys of an {@link InKeys} or an {@link InJoinFilter} stand for. Immutable. */
    enum KeyMeaning {
        /** Numbers, text or bytes as they are; against a date column, days since 1970-01-01. */
        PLAIN,
        /** Unscaled decimals. */
        DECIMAL,
        /** Fractions of a second since 1970-01-01 00:00 on the column's own clock. */
        TIMESTAMP
    }
}
