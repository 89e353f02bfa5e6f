package io.rowsieve.spark.internal.skip;

import io.rowsieve.spark.internal.catalyst.CaseClass;
import io.rowsieve.spark.internal.release.Release;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Whether a row's key can beat those that its task has found for a top-N. It is only ever a term of a probe. */
public final class MayEnterTop extends Expression implements CaseClass, Serializable {
    private final TopRows top;
    private final Expression key;

    public MayEnterTop(TopRows top, Expression key) {
        this.top = top;
        this.key = key;
    }

    public TopNeed need() {
        return new TopNeed(Needs.fieldOf((Attribute) key), top);
    }

    @Override
    public scala.collection.immutable.List<Expression> children() {
        return Release.toScala(List.of(key));
    }

    @SuppressWarnings("MissingOverride") // See PlanNode.
    public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
        return new MayEnterTop(top, children.head());
    }

    @SuppressWarnings("MissingOverride")
    public Expression withNewChildrenInternal(scala.collection.immutable.IndexedSeq<Expression> children) {
        return new MayEnterTop(top, children.head());
    }

    @Override
    public boolean nullable() {
        return false;
    }

    @Override
    public DataType dataType() {
        return DataTypes.BooleanType;
    }

    @Override
    public Object eval(InternalRow row) {
        throw new UnsupportedOperationException(this + " takes batches, not rows");
    }

    @Override
    public ExprCode doGenCode(CodegenContext context, ExprCode result) {
        throw new UnsupportedOperationException(this + " takes batches, not rows");
    }

    @Override
    public String prettyName() {
        return "top_n";
    }

    @Override
    public String toString() {
        return prettyName() + "(" + key + " among " + top + ")";
    }

    @Override
    public List<Object> arguments() {
        return List.of(top, key);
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
