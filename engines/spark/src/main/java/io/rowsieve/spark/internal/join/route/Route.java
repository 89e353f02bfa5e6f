package io.rowsieve.spark.internal.join.route;

import io.rowsieve.spark.internal.catalyst.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.physical.RoundRobinPartitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.HashedRelationBroadcastMode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A proposed filter: from an exchange on one side of a join to a scan on the other. An exchange keeps its rows, so the
 * filter is made of the very rows that the join gets, and nothing is computed twice. It has yet to be found safe.
 *
 * @param side the join's side that the scan lies in
 * @param sourceKey formulas of the source's columns
 * @param scanKey formulas of the scan's columns, in the order of the source's
 */
public record Route(
        EquiJoin join,
        EquiJoin.Side side,
        KeyTrace origin,
        KeyTrace target,
        List<Expression> sourceKey,
        List<Expression> scanKey) {
    private static final Logger LOG = LoggerFactory.getLogger(Route.class);

    /** A longer key would cost more to probe, and seldom drop more. */
    private static final int MAX_COLUMNS = 8;

    private static Route of(EquiJoin join, EquiJoin.Side side, KeyTrace origin, KeyTrace target) {
        List<Expression> sourceKey = new ArrayList<>();
        List<Expression> scanKey = new ArrayList<>();
        origin.key().forEach((place, part) -> {
            Expression probed = target.key().get(place);
            if (probed != null && scanKey.size() < MAX_COLUMNS) {
                sourceKey.add(part);
                scanKey.add(probed);
            }
        });
        return new Route(join, side, origin, target, sourceKey, scanKey);
    }

    /** Returns the routes from the exchanges of a plan. */
    public static List<Route> in(SparkPlan plan) {
        return in(plan, Route::keepsItsRows);
    }

    /** Returns the routes from some nodes. One that is no broadcast is judged as if it were shuffled. */
    public static List<Route> in(SparkPlan plan, Predicate<SparkPlan> isSource) {
        List<Route> routes = new ArrayList<>();
        for (SparkPlan node : Trees.nodes(plan)) {
            if (node instanceof BaseJoinExec) {
                JoinNote.of(node);
            }
            EquiJoin.match(node).ifPresent(join -> {
                List<KeyTrace> left =
                        KeyTrace.below(join.left().plan(), join.left().key());
                List<KeyTrace> right =
                        KeyTrace.below(join.right().plan(), join.right().key());
                routes.addAll(between(join, join.left(), right, left, isSource));
                routes.addAll(between(join, join.right(), left, right, isSource));
            });
        }
        return routes;
    }

    private static List<Route> between(
            EquiJoin join,
            EquiJoin.Side side,
            List<KeyTrace> origins,
            List<KeyTrace> targets,
            Predicate<SparkPlan> isSource) {
        List<KeyTrace> scans = targets.stream().filter(KeyTrace::isScan).toList();
        List<Route> routes = origins.stream()
                .filter(origin -> isSource.test(origin.node()))
                .flatMap(origin -> scans.stream().map(scan -> of(join, side, origin, scan)))
                .filter(route -> !route.scanKey.isEmpty())
                .toList();
        if (!side.needsMatch()) {
            join.refuse(side, Refusal.PRESERVED_SIDE);
        } else if (side.key().isEmpty() || origins.isEmpty()) {
            join.refuse(side, Refusal.UNKNOWN_KEY);
        } else if (routes.isEmpty()) {
            join.refuse(side, scans.isEmpty() ? Refusal.NO_WAY_TO_A_SCAN : Refusal.NO_SOURCE);
        }
        return routes;
    }

    private static boolean keepsItsRows(SparkPlan node) {
        SparkPlan exchange = Trees.exchangeOf(node);
        return exchange instanceof BroadcastExchangeExec broadcast
                ? broadcast.mode() instanceof HashedRelationBroadcastMode
                : exchange instanceof ShuffleExchangeExec;
    }

    /** Logs the reason, and leaves it with the join for its report. */
    public void refuse(Refusal reason) {
        LOG.debug("No filter on {}: {}", scanKey, reason);
        join.refuse(side, reason);
    }

    /** If the scan then runs without the filter, it did not wait long enough. */
    public void choose() {
        join.refuse(side, Refusal.NOT_READY);
    }

    public SparkPlan source() {
        return origin.node();
    }

    /** The join's child that the source lies in. */
    public SparkPlan sourceSide() {
        return join.other(side).plan();
    }

    public SparkPlan scan() {
        return target.node();
    }

    public boolean crossesExchange() {
        return target.passed().stream().anyMatch(Exchange.class::isInstance);
    }

    /**
     * Which rows a pause lets by depends on their order. Below an aggregate that would split {@linkplain KeyTrace#grouped
     * a group}. Below a shuffle that deals rows in turn, a retry would send the matching ones to other partitions.
     */
    public boolean mayPause() {
        return !target.grouped()
                && target.crossed().stream()
                        .noneMatch(exchange -> exchange.outputPartitioning() instanceof RoundRobinPartitioning);
    }
}
