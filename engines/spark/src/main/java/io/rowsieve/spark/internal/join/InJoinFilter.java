package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.CaseClass;
import io.rowsieve.spark.internal.release.Bases;
import io.rowsieve.spark.internal.release.Release;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** A {@link JoinTerm} as an expression, which is how a probe node holds its terms. Spark never evaluates it. */
public final class InJoinFilter extends Bases.StrictFunction implements CaseClass, Serializable {
    private static final long serialVersionUID = 1;

    final FilterSource source;
    final boolean mayPause;

    @SuppressWarnings("serial") // Scala's lists are serializable, and so is each concrete expression.
    private final Seq<Expression> key;

    public InJoinFilter(FilterSource source, Seq<Expression> key, boolean mayPause) {
        this.source = source;
        this.key = key;
        this.mayPause = mayPause;
    }

    @Override
    public Seq<Expression> children() {
        return key;
    }

    @Override
    protected Expression withChildren(List<Expression> children) {
        return new InJoinFilter(source, Release.toScala(children), mayPause);
    }

    @Override
    public boolean nullable() {
        return true;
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
    public String toString() {
        return "join_filter(" + key.mkString(", ") + " in " + source + ")";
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
