package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.PassingNode;
import io.rowsieve.spark.internal.release.Release;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;

/** A scan behind one of the {@link Gates}. It shows as {@code RowsieveWait}, and is removed before its stage runs. */
public final class WaitExec extends PassingNode {
    private static final long serialVersionUID = 1;

    private final SparkPlan gate;

    public WaitExec(SparkPlan child, SparkPlan gate) {
        super(child);
        this.gate = gate;
    }

    @Override
    public String nodeName() {
        return "RowsieveWait";
    }

    @Override
    public SparkPlan doCanonicalize() {
        return child().canonicalized();
    }

    @Override
    public boolean supportsColumnar() {
        return true;
    }

    @Override
    public RDD<InternalRow> doExecute() {
        throw new IllegalStateException("this node is for planning alone");
    }

    @Override
    public Seq<SparkPlan> children() {
        return Release.toScala(List.of(child(), gate));
    }

    @Override
    protected SparkPlan withChildren(List<SparkPlan> children) {
        return new WaitExec(children.get(0), children.get(1));
    }

    @Override
    public List<Object> arguments() {
        return List.of(child(), gate);
    }
}
