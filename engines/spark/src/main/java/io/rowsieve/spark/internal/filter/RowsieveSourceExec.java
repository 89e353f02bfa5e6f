package io.rowsieve.spark.internal.filter;

import io.rowsieve.spark.internal.catalyst.PassingNode;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Lies on a broadcast that a filter is built from, in a plan that has no stages. Spark's later rules copy the exchange,
 * or put a reuse in its place, and only the last copy runs. This keeps track of it.
 */
public final class RowsieveSourceExec extends PassingNode {
    /** Shared by all the copies of this node. */
    private final AtomicReference<SparkPlan> latest;

    public RowsieveSourceExec(AtomicReference<SparkPlan> latest, SparkPlan exchange) {
        super(exchange);
        this.latest = latest;
        latest.set(exchange);
    }

    SparkPlan latestExchange() {
        return Objects.requireNonNull(latest.get());
    }

    @Override
    public SparkPlan doCanonicalize() {
        return child().canonicalized();
    }

    @Override
    public RDD<InternalRow> doExecute() {
        return child().execute();
    }

    @Override
    public <T> Broadcast<T> doExecuteBroadcast() {
        return child().executeBroadcast();
    }

    @Override
    protected SparkPlan withChildren(List<SparkPlan> children) {
        return new RowsieveSourceExec(latest, children.get(0));
    }

    @Override
    public List<Object> arguments() {
        return List.of(latest, child());
    }
}
