package io.rowsieve.spark.internal.join.safety;

import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.release.Release;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.execution.SparkPlan;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one check between a proposed filter and a plan. For one thread.
 *
 * <p>A filter within a stage leaves that stage's rows as they were. It is judged by the stage and what lies below it,
 * and by nothing else, so that all copies of a stage get the same filters and stay alike. One that crosses an exchange
 * needs the {@link Clearance} of the whole query too.
 */
public final class Safety {
    private static final Logger LOG = LoggerFactory.getLogger(Safety.class);

    private final PlanFacts facts;
    private final boolean canWait;
    private final Likeness likeness = new Likeness();
    private final List<SparkPlan> nodes;

    /** How often each likeness occurs in the plan, and how many leaves give each column. Counted on first use. */
    private final Map<Integer, Integer> copies = new HashMap<>();

    private final Map<ExprId, Integer> leavesOfColumn = new HashMap<>();

    private Safety(SparkPlan plan, boolean canWait) {
        this.facts = new PlanFacts(plan);
        this.canWait = canWait;
        this.nodes = Trees.nodes(plan);
    }

    /** For an adaptive plan, whose stages are yet to be cut. Ask it of every first plan, whether that has joins or not. */
    public static Safety beforeStages(SparkPlan plan) {
        Safety safety = new Safety(plan, true);
        if (!Trees.hasStages(plan)) {
            Clearance.decide(plan, safety.facts, safety.likeness);
        }
        return safety;
    }

    /** For a stage that is about to run, or a plan that has no stages. */
    public static Safety beforeRunning(SparkPlan plan) {
        return new Safety(plan, false);
    }

    /** Returns the routes that are safe, and logs why each other is not. */
    public List<Route> allowed(List<Route> proposed) {
        return proposed.stream()
                .filter(route -> passes(check(route), route.scanKey()))
                .toList();
    }

    /** Likewise. A top-N's test never leaves its stage, and has the scan read in another order. */
    public List<TopRoute> allowedTops(List<TopRoute> proposed) {
        return proposed.stream()
                .filter(route -> passes(
                        checkWithinStage(route.top())
                                .or(() -> refuseIf(facts.of(route.top()).counts() > 0, Refusal.OBSERVED))
                                .or(() -> refuseIf(route.scan().outputOrdering().nonEmpty(), Refusal.ORDERED_SCAN)),
                        List.of(route.scanKey())))
                .toList();
    }

    private static boolean passes(Optional<Refusal> refusal, List<Attribute> key) {
        refusal.ifPresent(reason -> LOG.debug("No filter on {}: {}", key, reason));
        return refusal.isEmpty();
    }

    /** Gives nothing if the route is safe. */
    private Optional<Refusal> check(Route route) {
        return refuseIf(!route.side().needsMatch(), Refusal.PRESERVED_SIDE)
                .or(() -> refuseIf(route.origin().inUnion(), Refusal.SOURCE_IS_ONE_BRANCH))
                .or(() -> refuseIf(!canWait && !isReady(route), Refusal.CANNOT_WAIT))
                .or(() -> route.crossesExchange()
                        ? checkAcrossStages(route)
                        : checkWithinStage(route.join().node()))
                .or(() -> refuseIf(maySpoilACount(route), Refusal.OBSERVED))
                .or(() -> refuseIf(mayGiveOtherKeys(route.source()), Refusal.SOURCE_MAY_CHANGE));
    }

    /** Spark itself waits for a join's own broadcast before it starts on the other side. */
    @SuppressWarnings("ReferenceEquality") // An equal broadcast deeper in the side is another.
    private static boolean isReady(Route route) {
        boolean isJoinsBroadcast = Trees.isBroadcast(route.source()) && route.source() == route.sourceSide();
        return !route.crossesExchange() && (Trees.isFinished(route.source()) || isJoinsBroadcast);
    }

    private Optional<Refusal> checkWithinStage(SparkPlan node) {
        PlanFacts.Summary stage = facts.ofStage(node);
        return stage.notUnderstood().or(() -> refuseIf(stage.observedInStage(), Refusal.OBSERVED));
    }

    private Optional<Refusal> checkAcrossStages(Route route) {
        return Clearance.of(route.scan()).or(() -> refuseIf(isShared(route), Refusal.SHARED_EXCHANGE));
    }

    /**
     * A MERGE's counts above the join get the same rows, and those within the source are complete before there is a
     * filter. Any other could lose rows, or its whole branch if the scan's side became empty.
     */
    private boolean maySpoilACount(Route route) {
        return facts.of(route.join().node()).counts() > facts.of(route.source()).counts();
    }

    /** A broadcast is made once. A lost part of a shuffle is computed again, and the filter is not. */
    private boolean mayGiveOtherKeys(SparkPlan source) {
        return !Trees.isBroadcast(source) && facts.of(source).repeats() == Repeats.NOTHING;
    }

    private boolean isShared(Route route) {
        if (copies.isEmpty()) {
            count();
        }
        // Copies of the whole join get the same filter, and so stay alike.
        int joins = copiesOf(route.join().node());
        return route.target().crossed().stream().anyMatch(exchange -> copiesOf(exchange) > joins)
                // Spark may put one stage in the place of both copies of a subtree, if they have the same columns.
                || leavesOfColumn.getOrDefault(route.scanKey().get(0).exprId(), 1) > 1;
    }

    private void count() {
        for (SparkPlan node : nodes) {
            copies.merge(likeness.of(node), 1, Integer::sum);
            if (node.children().isEmpty()) {
                for (Attribute column : Release.toJava(node.output())) {
                    leavesOfColumn.merge(column.exprId(), 1, Integer::sum);
                }
            }
        }
    }

    private int copiesOf(SparkPlan node) {
        return copies.getOrDefault(likeness.of(node), 1);
    }

    private static Optional<Refusal> refuseIf(boolean condition, Refusal reason) {
        return condition ? Optional.of(reason) : Optional.empty();
    }
}
