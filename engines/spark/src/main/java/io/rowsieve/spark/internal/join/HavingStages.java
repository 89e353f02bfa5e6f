package io.rowsieve.spark.internal.join;

import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.ENSURE_REQUIREMENTS$;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import scala.Option;

/**
 * An aggregate that is grouped by a join's key runs in the join's own stage, so no exchange holds the few groups that
 * its {@code HAVING} keeps. This adds one, for a filter to be built from. It shuffles those groups alone.
 */
final class HavingStages {
    /** Spark refuses a new plan that has more shuffles than the last, so the first plan decides, and marks the side. */
    private static final TreeNodeTag<Boolean> CHOSEN = new TreeNodeTag<>("rowsieve.havingStage");

    private HavingStages() {}

    static SparkPlan addTo(SparkPlan plan, FilterCap cap) {
        boolean isFirstPlan = Trees.nodes(plan).stream().noneMatch(QueryStageExec.class::isInstance);
        Set<SparkPlan> chosen = Trees.newNodeSet();
        for (EquiJoin join : EquiJoin.in(plan)) {
            for (EquiJoin.Side side : join.sides()) {
                SparkPlan groups = side.plan() instanceof SortExec sort ? sort.child() : side.plan();
                if (isHaving(groups) && canBeShuffledInPlace(groups)) {
                    LogicalPlan logical = groups.logicalLink().get();
                    if (isFirstPlan && pays(groups, join.other(side), cap)) {
                        logical.setTagValue(CHOSEN, true);
                    }
                    if (logical.getTagValue(CHOSEN).isDefined()) {
                        chosen.add(groups);
                    }
                }
            }
        }
        return chosen.isEmpty() ? plan : withShuffles(plan, chosen);
    }

    private static boolean isHaving(SparkPlan side) {
        boolean selective = false;
        SparkPlan node = side;
        while (node instanceof ProjectExec || node instanceof FilterExec) {
            selective |= Estimates.shareKeptBy(node) < 1;
            node = Trees.children(node).get(0);
        }
        return selective && KeyTrace.isAggregate(node);
    }

    /** The join must find its rows as it would have. */
    private static boolean canBeShuffledInPlace(SparkPlan groups) {
        return groups.outputPartitioning().getClass() == HashPartitioning.class
                && groups.outputOrdering().isEmpty()
                && groups.logicalLink().isDefined();
    }

    private static boolean pays(SparkPlan groups, EquiJoin.Side other, FilterCap cap) {
        Estimates estimates = new Estimates();
        return Route.scansOf(other).stream()
                .anyMatch(scan -> RouteChoice.pays(estimates.of(groups), estimates.rowsRead(scan.node()), cap));
    }

    private static SparkPlan withShuffles(SparkPlan node, Set<SparkPlan> chosen) {
        SparkPlan rewritten = node.mapChildren(child -> withShuffles(child, chosen));
        return chosen.contains(node) ? shuffle(rewritten) : rewritten;
    }

    private static SparkPlan shuffle(SparkPlan rows) {
        // Spark 4.3 added the last parameter, for pipelined shuffles.
        Object[] arguments = {rows.outputPartitioning(), rows, ENSURE_REQUIREMENTS$.MODULE$, Option.empty(), false};
        Constructor<?> constructor = ShuffleExchangeExec.class.getConstructors()[0];
        try {
            return (SparkPlan) constructor.newInstance(Arrays.copyOf(arguments, constructor.getParameterCount()));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Spark's shuffle is not as expected", e);
        }
    }
}
