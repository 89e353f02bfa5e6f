package io.rowsieve.spark.internal.catalyst;

import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.ReusedSubqueryExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.BroadcastQueryStageExec;
import org.apache.spark.sql.execution.adaptive.LogicalQueryStage;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeLike;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;

/** Ways through a physical plan. A stage of an adaptive plan is a leaf to Spark, but has a plan inside. */
public final class Trees {
    private Trees() {}

    /** Equal plans in two places are two plans in this set. */
    public static Set<SparkPlan> newNodeSet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    /** The leaf of the logical plan that a scan reads. It stays the same object whenever Spark plans anew. */
    public static Optional<LogicalPlan> tableOf(SparkPlan scan) {
        return scan.logicalLink().isDefined()
                ? Optional.of(leafOf(scan.logicalLink().get()))
                : Optional.empty();
    }

    private static LogicalPlan leafOf(LogicalPlan plan) {
        LogicalPlan leaf = plan.collectLeaves().head();
        return leaf instanceof LogicalQueryStage cachedTable ? leafOf(cachedTable.logicalPlan()) : leaf;
    }

    public static List<SparkPlan> children(SparkPlan node) {
        return Release.toJava(node.children());
    }

    /** The children, or the plan that a leaf stands for. Of an adaptive plan that is the first, which lacks no branch. */
    public static List<SparkPlan> inputs(SparkPlan node) {
        if (node instanceof QueryStageExec stage) {
            return List.of(stage.plan());
        }
        if (node instanceof AdaptiveSparkPlanExec adaptive) {
            return List.of(adaptive.initialPlan());
        }
        if (node instanceof ReusedSubqueryExec reused) {
            return List.of(reused.child());
        }
        return node instanceof ReusedExchangeExec reused ? List.of(reused.child()) : children(node);
    }

    /** The plan's nodes, down to its stages. Each comes before its children. */
    public static List<SparkPlan> nodes(SparkPlan plan) {
        List<SparkPlan> nodes = new ArrayList<>(List.of(plan));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(children(nodes.get(i)));
        }
        return nodes;
    }

    public static boolean hasStages(SparkPlan plan) {
        return plan.exists(QueryStageExec.class::isInstance);
    }

    /** Returns the exchange that does the work of a stage, or of a reuse. */
    public static SparkPlan exchangeOf(SparkPlan node) {
        return node instanceof QueryStageExec || node instanceof ReusedExchangeExec
                ? exchangeOf(inputs(node).get(0))
                : node;
    }

    public static boolean isBroadcast(SparkPlan node) {
        return node instanceof BroadcastExchangeLike || node instanceof BroadcastQueryStageExec;
    }

    public static boolean isFinished(SparkPlan node) {
        return node instanceof QueryStageExec stage && stage.isMaterialized();
    }
}
