package io.rowsieve.spark.internal.catalyst;

import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.StringLPad;
import org.apache.spark.sql.catalyst.expressions.StringRPad;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.apache.spark.sql.catalyst.util.CharVarcharCodegenUtils;
import scala.collection.Seq;

/** Expressions that we may work out ourselves, earlier than Spark would and on rows that it might have spared. */
public final class Formulas {
    /**
     * Each gives the same value for the same row, in time and memory that the row's size bounds. Regular expressions and
     * {@code repeat} do not, and could hang on a row that the query's own predicate drops. They are named, since no Spark
     * has them all.
     */
    private static final Set<String> BOUNDED = Stream.of(("AttributeReference Literal Cast Coalesce IsNull IsNotNull If"
                            + " CaseWhen And Or Not EqualTo EqualNullSafe LessThan LessThanOrEqual GreaterThan"
                            + " GreaterThanOrEqual GetStructField GetArrayItem GetMapValue ElementAt Add Subtract"
                            + " Multiply Divide IntegralDivide Remainder Pmod UnaryMinus Abs Floor Ceil BitwiseAnd"
                            + " BitwiseOr BitwiseXor ShiftLeft ShiftRight Lower Upper StringTrim StringTrimLeft"
                            + " StringTrimRight Substring SubstringIndex Concat ConcatWs Length Hex Md5 Sha1 Sha2 Crc32"
                            + " Murmur3Hash XxHash64 Year Quarter Month DayOfMonth DateAdd DateSub TruncDate"
                            + " TruncTimestamp KnownFloatingPointNormalized")
                    .split(" ", -1))
            .map("org.apache.spark.sql.catalyst.expressions."::concat)
            .collect(Collectors.toUnmodifiableSet());

    /** A column that is used twice in each of a chain of projections doubles its formula each time. */
    private static final int MAX_PARTS = 32;

    private Formulas() {}

    public static boolean isBounded(Expression formula) {
        return formula.map(part -> part).size() <= MAX_PARTS && !formula.exists(part -> !isBoundedAlone(part));
    }

    private static boolean isBoundedAlone(Expression part) {
        if (part instanceof StringRPad || part instanceof StringLPad) {
            return part.children().apply(1).foldable();
        }
        return isCharPadding(part)
                || part instanceof NormalizeNaNAndZero
                || BOUNDED.contains(part.getClass().getName());
    }

    /** Spark pads each {@code char} column by a Java call. Not all its other calls are pure. */
    public static boolean isCharPadding(Expression part) {
        return part instanceof StaticInvoke call && call.staticObject().equals(CharVarcharCodegenUtils.class);
    }

    /** Replaces each column by its definition. Gives nothing if one has none. */
    public static Optional<Expression> inline(
            Expression formula, Function<Attribute, Optional<Expression>> definition) {
        if (formula instanceof Attribute column) {
            return definition.apply(column);
        }
        List<Expression> children = new ArrayList<>();
        for (Expression child : Release.toJava(formula.children())) {
            Optional<Expression> inlined = inline(child, definition);
            if (inlined.isEmpty()) {
                return inlined;
            }
            children.add(inlined.get());
        }
        return Optional.of(formula.withNewChildren(Release.toScala(children)));
    }

    public static int ordinalOf(Attribute column, Seq<Attribute> columns) {
        return columns.indexWhere(other -> other.exprId().equals(column.exprId()));
    }

    /** Has a formula read rows of these columns. Any may be null, whatever a predicate further up has told the plan. */
    public static Expression bind(Expression formula, Seq<Attribute> columns) {
        return inline(
                        formula,
                        column -> Optional.of(ordinalOf(column, columns))
                                .filter(ordinal -> ordinal >= 0)
                                .map(ordinal -> new BoundReference(ordinal, column.dataType(), true)))
                .orElseThrow(() -> new IllegalStateException(formula + " reads more than " + columns));
    }
}
