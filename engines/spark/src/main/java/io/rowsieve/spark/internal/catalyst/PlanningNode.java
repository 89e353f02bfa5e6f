package io.rowsieve.spark.internal.catalyst;

import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;

/** A node that only tells Spark, or a later rule of ours, how to plan its child. It is gone before its stage runs. */
public abstract class PlanningNode extends PassingNode {
    protected PlanningNode(SparkPlan child) {
        super(child);
    }

    public static SparkPlan removeAll(SparkPlan plan) {
        return plan instanceof PlanningNode node ? removeAll(node.child()) : plan.mapChildren(PlanningNode::removeAll);
    }

    /** Spark finds its copies as if this were not there. */
    @Override
    public final SparkPlan doCanonicalize() {
        return super.child().canonicalized();
    }

    @Override
    public final RDD<InternalRow> doExecute() {
        throw new IllegalStateException(nodeName() + " is for planning alone");
    }
}
