package io.rowsieve.spark.internal.catalyst;

import io.rowsieve.spark.internal.release.Release;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;

/** A plan node whose rows are all or some of its child's, in their order and their partitions. */
public abstract class PassingNode extends PlanNode {
    private final SparkPlan child;

    protected PassingNode(SparkPlan child) {
        this.child = child;
    }

    public SparkPlan child() {
        return child;
    }

    @Override
    public Seq<SparkPlan> children() {
        return Release.toScala(List.of(child()));
    }

    @Override
    public final Seq<Attribute> output() {
        return child().output().toList();
    }

    @Override
    public final Partitioning outputPartitioning() {
        return child().outputPartitioning();
    }

    @Override
    public final Seq<SortOrder> outputOrdering() {
        return child().outputOrdering().toList();
    }
}
