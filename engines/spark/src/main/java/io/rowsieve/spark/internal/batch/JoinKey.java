package io.rowsieve.spark.internal.batch;

import io.rowsieve.spark.internal.catalyst.Formulas;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * How a row or a batch gives the key of a filter. Two are equal if they give the same keys.
 *
 * @param columns where the parts lie: in the row itself, or else in the row of the formulas' values
 * @param formulas none if every part is a column of a type that filters take
 */
public record JoinKey(List<KeyColumn> columns, List<Expression> formulas) implements Serializable {
    /** Returns what stands for one part of a join's key, if a filter can hold it. Filters take integers of any width. */
    public static Optional<Expression> partOf(Expression value) {
        Expression part = KeyColumn.withoutWidening(value);
        return KeyColumn.storageOf(heldAs(part.dataType())) != null
                        && part.references().nonEmpty()
                        && Formulas.isBounded(part)
                ? Optional.of(part)
                : Optional.empty();
    }

    /** Takes {@linkplain #partOf parts} that read these columns. */
    public static JoinKey of(List<Expression> parts, Seq<Attribute> columns) {
        return KeyColumn.matchAll(parts, columns)
                .map(plain -> new JoinKey(plain, List.of()))
                .orElseGet(() -> new JoinKey(
                        IntStream.range(0, parts.size())
                                .mapToObj(
                                        i -> KeyColumn.of(i, heldAs(parts.get(i).dataType())))
                                .toList(),
                        parts.stream().map(part -> Formulas.bind(part, columns)).toList()));
    }

    public static JoinKey of(KeyColumn column) {
        return new JoinKey(List.of(column), List.of());
    }

    public boolean isComputed() {
        return !formulas.isEmpty();
    }

    /** The type in which a filter holds the values of another. */
    public static DataType heldAs(DataType type) {
        return type instanceof FloatType || type instanceof DoubleType || type instanceof BooleanType
                ? DataTypes.LongType
                : type;
    }

    /** Returns a formula's value as a filter holds it. To a join, all NaNs are equal, and so are the two zeros. */
    static @Nullable Object held(@Nullable Object value) {
        if (value instanceof Float || value instanceof Double) {
            return Double.doubleToLongBits(((Number) value).doubleValue() + 0.0);
        }
        return value instanceof Boolean flag ? (Object) (flag ? 1L : 0L) : value;
    }
}
