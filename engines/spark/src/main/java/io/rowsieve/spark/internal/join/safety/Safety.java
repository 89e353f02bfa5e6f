package io.rowsieve.spark.internal.join.safety;

import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.join.route.Refusal;
import io.rowsieve.spark.internal.join.route.Repeats;
import io.rowsieve.spark.internal.join.route.Route;
import io.rowsieve.spark.internal.join.route.TopRoute;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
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
    private final SparkPlan plan;
    private @Nullable Sharing sharing;

    private Safety(SparkPlan plan, boolean canWait) {
        this.facts = new PlanFacts(plan);
        this.canWait = canWait;
        this.plan = plan;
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

    /** Returns the filters that are safe, and notes why each other route gives none. */
    public List<Permit> allowed(List<Route> proposed) {
        List<Permit> permits = new ArrayList<>();
        List<Route> shared = new ArrayList<>();
        for (Route route : proposed) {
            Optional<Refusal> refusal = check(route);
            boolean hasOtherReaders =
                    refusal.isEmpty() && route.crossesExchange() && sharing().hasOtherReaders(route);
            if (refusal.isPresent()) {
                route.refuse(refusal.get());
            } else if (mayGiveOtherKeys(route.source())) {
                route.refuse(Refusal.SOURCE_MAY_CHANGE);
                if (canWait && !hasOtherReaders && route.crossesExchange() && !Trees.isFinished(route.source())) {
                    permits.add(Permit.of(route, /* waitsOnly= */ true));
                }
            } else if (hasOtherReaders) {
                shared.add(route);
            } else {
                permits.add(Permit.of(route, /* waitsOnly= */ false));
            }
        }
        if (!shared.isEmpty()) {
            permits.addAll(sharing().unions(shared));
        }
        return permits;
    }

    /** A top-N's test never leaves its stage, and has the scan read in another order. Logs why a route is not safe. */
    public List<TopRoute> allowedTops(List<TopRoute> proposed) {
        List<TopRoute> safe = new ArrayList<>();
        for (TopRoute route : proposed) {
            checkWithinStage(route.top())
                    .or(() -> refuseIf(facts.of(route.top()).counts() > 0, Refusal.OBSERVED))
                    .or(() -> refuseIf(route.scan().outputOrdering().nonEmpty(), Refusal.ORDERED_SCAN))
                    .ifPresentOrElse(
                            reason -> LOG.debug("No filter on {}: {}", route.scanKey(), reason), () -> safe.add(route));
        }
        return safe;
    }

    /** Gives nothing if the route is safe, given a source that repeats and no other reader. */
    private Optional<Refusal> check(Route route) {
        return refuseIf(!route.side().needsMatch(), Refusal.PRESERVED_SIDE)
                .or(() -> refuseIf(route.origin().inUnion(), Refusal.SOURCE_IS_ONE_BRANCH))
                .or(() -> refuseIf(!canWait && !isReady(route), Refusal.CANNOT_WAIT))
                .or(() -> route.crossesExchange()
                        ? checkAcrossStages(route)
                        : checkWithinStage(route.join().node()))
                .or(() -> refuseIf(maySpoilACount(route), Refusal.OBSERVED));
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
        return Clearance.of(route.scan()).or(() -> refuseIf(sharing().hasDouble(route), Refusal.SHARED_EXCHANGE));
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

    private Sharing sharing() {
        if (sharing == null) {
            sharing = new Sharing(plan, likeness);
        }
        return sharing;
    }

    private static Optional<Refusal> refuseIf(boolean condition, Refusal reason) {
        return condition ? Optional.of(reason) : Optional.empty();
    }
}
