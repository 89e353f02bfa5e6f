package io.rowsieve.spark.internal;

import io.rowsieve.spark.internal.release.Bases;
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
 * Whether a filter may hold a key; NULL for a null key. Spark's own expression takes only a bigint, and would print the
 * whole filter in every plan. Java cannot extend {@code UnaryExpression}. Immutable.
 */
public final class MightContainKey extends Bases.StrictFunction implements CaseClass, Serializable {
    private static final long serialVersionUID = 1;

    private final SharedFilter filter;

    @SuppressWarnings("serial") // Each concrete expression is serializable, although the base class is not.
    private final Expression key;

    public MightContainKey(SharedFilter filter, Expression key) {
        this.filter = filter;
        this.key = key;
    }

    SharedFilter filter() {
        return filter;
    }

    Expression key() {
        return key;
    }

    @Override
    public Seq<Expression> children() {
        return Release.toScala(List.of(key));
    }

    @Override
    protected Expression withChildren(List<Expression> children) {
        return new MightContainKey(filter, children.get(0));
    }

    @Override
    public boolean nullable() {
        return key.nullable();
    }

    @Override
    public DataType dataType() {
        return DataTypes.BooleanType;
    }

    @Override
    public @Nullable Object eval(InternalRow row) {
        Object value = key.eval(row);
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
        String reference = context.addReferenceObj("filter", filter, SharedFilter.class.getName());
        ExprCode input = key.genCode(context);
        String probe = "\nboolean %1$s = %2$s;\nboolean %3$s = !%1$s && %4$s.mightContain(%5$s);"
                .formatted(result.isNull(), input.isNull(), result.value(), reference, input.value());
        // A block's inputs go between its strings: here the key's code comes first, and then the probe.
        CodeBlock code =
                new CodeBlock(Release.toScala(List.of("", probe)), Release.toScala(List.<JavaCode>of(input.code())));
        return new ExprCode(code, result.isNull(), result.value());
    }

    @Override
    public String prettyName() {
        return "rowsieve_might_contain";
    }

    @Override
    public List<Object> arguments() {
        return List.of(filter, key);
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
