package io.rowsieve.predicate.internal.bind;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.RowPredicate.InJoinFilter;
import io.rowsieve.predicate.RowPredicate.Operator;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.Reading;
import io.rowsieve.predicate.internal.value.ValueList;
import java.util.List;

/**
 * A predicate whose columns are found in a file, and whose literals are converted to their domains. NOT is pushed into
 * the leaves, so it does not matter whether a part that is not true is false or null. Immutable.
 *
 * <p>Junctions may share a part. A reader must know the parts by identity, and visit each once.
 */
public sealed interface Bound {
    Bound ALWAYS = new Junction(true, List.of());
    Bound NEVER = new Junction(false, List.of());

    /** A column. Its {@code slot} is its place among those that the predicate names. */
    record Subject(Column column, Domain domain, int slot) {}

    /** A condition on one column. */
    sealed interface Leaf extends Bound {
        Subject subject();
    }

    /** AND if {@code all}, and else OR. */
    record Junction(boolean all, List<Bound> parts) implements Bound {}

    /** It may be true in any row. */
    record Unknown() implements Bound {}

    /** A comparison with a value that has no certain meaning: it may be true in any row that is not null. */
    record Unclear(Subject subject, String value) implements Leaf {}

    record IsNull(Subject subject, boolean negated) implements Leaf {}

    /** One of the four operators of order. Negated, it differs from its opposite where a NaN fails both. */
    record Comparison(Subject subject, Operator operator, Reading value, boolean negated) implements Leaf {
        /** Whether it is true of the numbers below the value, and not of those above. */
        public boolean isBelow() {
            return (operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL) != negated;
        }

        /** Whether it is true of the value itself. */
        public boolean isInclusive() {
            return (operator == Operator.LESS_OR_EQUAL || operator == Operator.GREATER_OR_EQUAL) != negated;
        }
    }

    /** Equality too. The list has points. */
    record In(Subject subject, ValueList list, boolean negated) implements Leaf {}

    /** The bytes must not be changed. */
    @SuppressWarnings("ArrayRecordComponent") // Parts are known by identity.
    record StartsWith(Subject subject, byte[] prefix, boolean negated) implements Leaf {}

    /** A join filter, in the rows that are not null. {@code implied} is true wherever the column holds one of its keys. */
    record InJoin(Subject subject, InJoinFilter source, boolean negated, Bound implied) implements Leaf {}
}
