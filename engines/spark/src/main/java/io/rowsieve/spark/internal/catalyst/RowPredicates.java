package io.rowsieve.spark.internal.catalyst;

import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.Operator;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Translates Spark's conditions where the answer is surely the same, with NaN above all numbers. Text is its bytes. */
public final class RowPredicates {
    /** How a comparison reads with the column on its left, and on its right. */
    private record Sides(Operator left, Operator right) {}

    private static final Map<Class<?>, Sides> OPERATORS = Map.of(
            EqualTo.class, new Sides(Operator.EQUAL, Operator.EQUAL),
            EqualNullSafe.class, new Sides(Operator.NULL_SAFE_EQUAL, Operator.NULL_SAFE_EQUAL),
            LessThan.class, new Sides(Operator.LESS, Operator.GREATER),
            LessThanOrEqual.class, new Sides(Operator.LESS_OR_EQUAL, Operator.GREATER_OR_EQUAL),
            GreaterThan.class, new Sides(Operator.GREATER, Operator.LESS),
            GreaterThanOrEqual.class, new Sides(Operator.GREATER_OR_EQUAL, Operator.LESS_OR_EQUAL));

    private final Function<Expression, Optional<ColumnRef>> columns;

    /** {@code columns} names an expression if it is a column whose values compare as their keys do. */
    public RowPredicates(Function<Expression, Optional<ColumnRef>> columns) {
        this.columns = columns;
    }

    /**
     * Gives nothing unless the whole condition can be translated.
     *
     * @throws IllegalArgumentException if a list is over a predicate's limit
     */
    public Optional<RowPredicate> of(Expression condition) {
        if (condition instanceof And and) {
            return of(and.left()).flatMap(left -> of(and.right()).map(left::and));
        } else if (condition instanceof Or or) {
            return of(or.left()).flatMap(left -> of(or.right()).map(left::or));
        } else if (condition instanceof Not not) {
            return of(not.child()).map(RowPredicate::negate);
        } else if (condition instanceof IsNull isNull) {
            return columns.apply(isNull.child()).map(ColumnRef::isNull);
        } else if (condition instanceof IsNotNull isNotNull) {
            return columns.apply(isNotNull.child()).map(ColumnRef::isNotNull);
        } else if (condition instanceof BinaryComparison comparison && OPERATORS.containsKey(condition.getClass())) {
            Sides sides = OPERATORS.get(condition.getClass());
            return comparison(comparison.left(), sides.left(), comparison.right())
                    .or(() -> comparison(comparison.right(), sides.right(), comparison.left()));
        } else if (condition instanceof In in) {
            List<Optional<Literal>> values = Release.toJava(in.list()).stream()
                    .map(value -> literalFor(in.value(), value))
                    .toList();
            return list(in.value(), values);
        } else if (condition instanceof InSet in) {
            return set(in);
        } else if (condition instanceof StartsWith starts) {
            return prefix(starts);
        }
        return condition.dataType().equals(DataTypes.BooleanType)
                ? columns.apply(condition).map(flag -> flag.equalTo(Literal.of(true)))
                : Optional.empty();
    }

    private Optional<RowPredicate> comparison(Expression column, Operator operator, Expression value) {
        return literalFor(column, value)
                .flatMap(literal ->
                        columns.apply(column).map(name -> new RowPredicate.Comparison(name, operator, literal)));
    }

    /** Spark's sets tell -0.0 from 0.0 in generated code and not otherwise, and its releases differ on NaN. */
    private Optional<RowPredicate> set(InSet in) {
        List<Optional<Literal>> values = new ArrayList<>();
        in.hset()
                .foreach(value -> values.add(
                        isZeroOrNan(value)
                                ? Optional.empty()
                                : literalOf(value, in.child().dataType())));
        return list(in.child(), values);
    }

    /** Whether a null is in an empty list depends on a setting. */
    private Optional<RowPredicate> list(Expression column, List<Optional<Literal>> values) {
        List<Literal> literals = values.stream().flatMap(Optional::stream).toList();
        return literals.isEmpty() || literals.size() < values.size()
                ? Optional.empty()
                : columns.apply(column).map(name -> name.in(literals));
    }

    /** Bytes that are no UTF-8 have no text to be the prefix. */
    private Optional<RowPredicate> prefix(StartsWith starts) {
        if (literalFor(starts.left(), starts.right()).isPresent()
                && starts.right().eval(null) instanceof UTF8String prefix
                && UTF8String.fromString(prefix.toString()).equals(prefix)) {
            return columns.apply(starts.left()).map(name -> name.startsWith(prefix.toString()));
        }
        return Optional.empty();
    }

    private static Optional<Literal> literalFor(Expression column, Expression value) {
        return value instanceof org.apache.spark.sql.catalyst.expressions.Literal constant
                        && constant.dataType().equals(column.dataType())
                ? literalOf(constant.value(), constant.dataType())
                : Optional.empty();
    }

    private static Optional<Literal> literalOf(@Nullable Object value, DataType type) {
        return value == null
                ? Optional.of(Literal.NULL)
                : Values.plain(value).map(plain -> Values.literal(plain, type));
    }

    private static boolean isZeroOrNan(@Nullable Object value) {
        return (value instanceof Double || value instanceof Float) && !(Math.abs(((Number) value).doubleValue()) > 0);
    }
}
