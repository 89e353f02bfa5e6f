package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.BroadcastQueryStageExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeLike;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;

/** Ways through a physical plan. A stage of an adaptive plan is a leaf to Spark, but has a plan inside. */
final class Trees {
    private Trees() {}

    /** Equal plans in two places are two plans in this set. */
    static Set<SparkPlan> newNodeSet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    /** The leaf of the logical plan that a scan reads. It stays the same object whenever Spark plans anew. */
    static Optional<LogicalPlan> tableOf(SparkPlan scan) {
        return scan.logicalLink().isDefined()
                ? Optional.of(scan.logicalLink().get().collectLeaves().head())
                : Optional.empty();
    }

    static List<SparkPlan> children(SparkPlan node) {
        return Release.toJava(node.children());
    }

    /** The children, or the plan that a leaf stands for. */
    static List<SparkPlan> inputs(SparkPlan node) {
        if (node instanceof QueryStageExec stage) {
            return List.of(stage.plan());
        }
        if (node instanceof AdaptiveSparkPlanExec adaptive) {
            return List.of(adaptive.executedPlan());
        }
        return node instanceof ReusedExchangeExec reused ? List.of(reused.child()) : children(node);
    }

    /** The plan's nodes, down to its stages. */
    static List<SparkPlan> nodes(SparkPlan plan) {
        List<SparkPlan> nodes = new ArrayList<>(List.of(plan));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(children(nodes.get(i)));
        }
        return nodes;
    }

    /** The plan's nodes, and those within its stages. */
    static List<SparkPlan> nodesWithin(SparkPlan plan) {
        List<SparkPlan> nodes = new ArrayList<>(List.of(plan));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(inputs(nodes.get(i)));
        }
        return nodes;
    }

    /** Returns the exchange that does the work of a stage, or of a reuse. */
    static SparkPlan exchangeOf(SparkPlan node) {
        return node instanceof QueryStageExec || node instanceof ReusedExchangeExec
                ? exchangeOf(inputs(node).get(0))
                : node;
    }

    static boolean isBroadcast(SparkPlan node) {
        return node instanceof BroadcastExchangeLike || node instanceof BroadcastQueryStageExec;
    }

    static boolean isFinished(SparkPlan node) {
        return node instanceof QueryStageExec stage && stage.isMaterialized();
    }

    /** Of the node alone, whatever its children are. */
    static boolean isDeterministic(SparkPlan node) {
        return Release.toJava(node.expressions()).stream().allMatch(Expression::deterministic);
    }
}
