package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.catalyst.PlannerState;
import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.filter.FilterCap;
import io.rowsieve.spark.internal.join.cost.Estimates;
import io.rowsieve.spark.internal.join.cost.Payoff;
import io.rowsieve.spark.internal.join.route.Route;
import io.rowsieve.spark.internal.join.safety.Permit;
import io.rowsieve.spark.internal.join.safety.Safety;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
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
final class HavingShuffles {
    /**
     * The state of a side's logical node. Spark refuses a new plan that has more shuffles than the last, so a side gets
     * one only if it had one in the last plan.
     */
    private enum LastPlan {
        SHUFFLED,
        LEFT_ALONE
    }

    private HavingShuffles() {}

    @SuppressWarnings("ReferenceEquality") // The route must start at this very node.
    static SparkPlan addTo(SparkPlan plan, Safety safety, FilterCap cap) {
        List<SparkPlan> candidates =
                Trees.nodes(plan).stream().filter(HavingShuffles::isCandidate).toList();
        if (candidates.isEmpty()) {
            return plan;
        }
        boolean isFirstPlan = !Trees.hasStages(plan);
        Estimates estimates = new Estimates();
        Set<SparkPlan> chosen = Trees.newNodeSet();
        List<Route> safe = safety.allowed(Route.in(plan, HavingShuffles::isCandidate)).stream()
                .filter(permit -> !permit.waitsOnly())
                .flatMap(Permit::routes)
                .toList();
        for (Route route : safe) {
            SparkPlan groups = route.sourceSide() instanceof SortExec sort ? sort.child() : route.sourceSide();
            if (groups == route.source()
                    && route.crossesExchange()
                    && (isFirstPlan ? new Payoff(cap, estimates).pays(route) : wasShuffled(groups))) {
                chosen.add(groups);
            }
        }
        // Nodes can share their logical one, and then any that was chosen decides.
        candidates.forEach(groups -> PlannerState.put(groups.logicalLink().get(), LastPlan.LEFT_ALONE));
        chosen.forEach(groups -> PlannerState.put(groups.logicalLink().get(), LastPlan.SHUFFLED));
        return chosen.isEmpty() ? plan : withShuffles(plan, chosen);
    }

    private static boolean wasShuffled(SparkPlan groups) {
        return PlannerState.of(groups.logicalLink().get(), LastPlan.class).equals(Optional.of(LastPlan.SHUFFLED));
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
