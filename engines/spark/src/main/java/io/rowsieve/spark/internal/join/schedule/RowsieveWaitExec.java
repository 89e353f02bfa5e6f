package io.rowsieve.spark.internal.join.schedule;

import io.rowsieve.spark.internal.catalyst.PlanningNode;
import io.rowsieve.spark.internal.release.Release;
import java.util.List;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.Seq;

/** A scan that {@link Waits} for its second child, a stage. */
public final class RowsieveWaitExec extends PlanningNode {
    private final SparkPlan awaited;

    public RowsieveWaitExec(SparkPlan child, SparkPlan awaited) {
        super(child);
        this.awaited = awaited;
    }

    @Override
    public boolean supportsColumnar() {
        return child().supportsColumnar();
    }

    @Override
    public Seq<SparkPlan> children() {
        return Release.toScala(List.of(child(), awaited));
    }

    @Override
    protected SparkPlan withChildren(List<SparkPlan> children) {
        return new RowsieveWaitExec(children.get(0), children.get(1));
    }

    @Override
    public List<Object> arguments() {
        return List.of(child(), awaited);
    }
}
