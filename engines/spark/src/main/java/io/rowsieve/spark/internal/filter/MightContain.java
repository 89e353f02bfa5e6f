package io.rowsieve.spark.internal.filter;

import io.rowsieve.spark.internal.catalyst.CaseClass;
import io.rowsieve.spark.internal.release.Release;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * Whether a filter may hold a key; NULL if a part of the key is. Spark's own expression takes only a bigint, and would
 * print the whole filter in every plan. Immutable.
 */
public final class MightContain extends Expression implements CaseClass, Serializable {
    private final FilterSource source;
    private final boolean mayPause;
    private final Seq<Expression> key;

    public MightContain(FilterSource source, Seq<Expression> key, boolean mayPause) {
        this.source = source;
        this.key = key;
        this.mayPause = mayPause;
    }

    public FilterSource source() {
        return source;
    }

    /** Whether we added the filter, and nothing before its join depends on which rows it drops. */
    public boolean mayPause() {
        return mayPause;
    }

    @Override
    public Seq<Expression> children() {
        return key;
    }

    @SuppressWarnings("MissingOverride") // See PlanNode.
    public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
        return new MightContain(source, children.toList(), mayPause);
    }

    @SuppressWarnings("MissingOverride")
    public Expression withNewChildrenInternal(scala.collection.immutable.IndexedSeq<Expression> children) {
        return new MightContain(source, children.toList(), mayPause);
    }

    @SuppressWarnings("MissingOverride") // Spark 3.5 has a marker in its place, which Java cannot name.
    public boolean nullIntolerant() {
        return true;
    }

    @Override
    public boolean nullable() {
        return key.exists(Expression::nullable);
    }

    @Override
    public DataType dataType() {
        return DataTypes.BooleanType;
    }

    @Override
    public @Nullable Object eval(InternalRow row) {
        UserFilter filter = rowWise();
        Object value = key.head().eval(row);
        if (value == null) {
            return null;
        }
        if (value instanceof Number integer) {
            return filter.mightContain(integer.longValue());
        }
        return value instanceof UTF8String string ? filter.mightContain(string) : filter.mightContain((byte[]) value);
    }

    @Override
    public ExprCode doGenCode(CodegenContext context, ExprCode result) {
        String reference = context.addReferenceObj("filter", rowWise(), UserFilter.class.getName());
        ExprCode input = key.head().genCode(context);
        String probe = "\nboolean %1$s = %2$s;\nboolean %3$s = !%1$s && %4$s.mightContain(%5$s);"
                .formatted(result.isNull(), input.isNull(), result.value(), reference, input.value());
        // A block's inputs go between its strings: here the key's code comes first, and then the probe.
        CodeBlock code =
                new CodeBlock(Release.toScala(List.of("", probe)), Release.toScala(List.<JavaCode>of(input.code())));
        return new ExprCode(code, result.isNull(), result.value());
    }

    /** A join's filter is only ever put into a probe. */
    private UserFilter rowWise() {
        if (source instanceof UserFilter filter) {
            return filter;
        }
        throw new UnsupportedOperationException(this + " belongs in a probe");
    }

    @Override
    public String prettyName() {
        return source.functionName();
    }

    @Override
    public String toString() {
        return prettyName() + "(" + key.mkString(", ") + " in " + source + ")";
    }

    @Override
    public List<Object> arguments() {
        return List.of(source, key, mayPause);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return hasSameArguments(other);
    }

    @Override
    public int hashCode() {
        return arguments().hashCode();
    }
}
