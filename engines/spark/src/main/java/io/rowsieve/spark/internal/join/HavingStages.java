package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.join.safety.Route;
import io.rowsieve.spark.internal.join.safety.Safety;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.ENSURE_REQUIREMENTS$;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import scala.Option;

/**
 * An aggregate that is grouped by a join's key runs in the join's own stage, so no exchange holds the few groups that
 * its {@code HAVING} keeps. This adds one, for a filter to be built from. It shuffles those groups alone.
 */
final class HavingStages {
    /** Spark refuses a new plan that has more shuffles than the last, so only a side that the last plan marked gets one. */
    private static final TreeNodeTag<Boolean> CHOSEN = new TreeNodeTag<>("rowsieve.havingStage");

    private HavingStages() {}

    @SuppressWarnings("ReferenceEquality") // The route must start at this very node.
    static SparkPlan addTo(SparkPlan plan, Safety safety, FilterCap cap) {
        List<SparkPlan> candidates =
                Trees.nodes(plan).stream().filter(HavingStages::isCandidate).toList();
        if (candidates.isEmpty()) {
            return plan;
        }
        boolean isFirstPlan = !Trees.hasStages(plan);
        Estimates estimates = new Estimates();
        Set<SparkPlan> chosen = Trees.newNodeSet();
        for (Route route : safety.allowed(Route.in(plan, HavingStages::isCandidate))) {
            SparkPlan groups = route.sourceSide() instanceof SortExec sort ? sort.child() : route.sourceSide();
            if (groups == route.source()
                    && route.crossesExchange()
                    && (isFirstPlan
                            ? RouteChoice.pays(estimates.of(groups), estimates.rowsRead(route.scan()), cap)
                            : groups.logicalLink().get().getTagValue(CHOSEN).isDefined())) {
                chosen.add(groups);
            }
        }
        // Nodes can share their logical one, so every mark goes before any is made.
        candidates.forEach(groups -> groups.logicalLink().get().unsetTagValue(CHOSEN));
        chosen.forEach(groups -> groups.logicalLink().get().setTagValue(CHOSEN, true));
        return chosen.isEmpty() ? plan : withShuffles(plan, chosen);
    }

    private static boolean isCandidate(SparkPlan node) {
        return isHaving(node) && canBeShuffledInPlace(node);
    }

    private static boolean isHaving(SparkPlan side) {
        boolean selective = false;
        SparkPlan node = side;
        while (node instanceof ProjectExec || node instanceof FilterExec) {
            selective |= Estimates.shareKeptBy(node) < 1;
            node = Trees.children(node).get(0);
        }
        return selective && node instanceof BaseAggregateExec;
    }

    /** The join must find its rows as it would have. */
    private static boolean canBeShuffledInPlace(SparkPlan groups) {
        return groups.outputPartitioning().getClass() == HashPartitioning.class
                && groups.outputOrdering().isEmpty()
                && groups.logicalLink().isDefined();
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
