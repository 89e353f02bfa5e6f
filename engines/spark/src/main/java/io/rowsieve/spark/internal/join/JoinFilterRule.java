package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.catalyst.Settings;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Places join filters. An adaptive plan comes here {@linkplain #beforeStages whenever Spark plans it anew}, for the
 * filters that cross an exchange: those change what a stage holds, so Spark must see them before it reuses one. Each
 * stage then comes {@linkplain #beforeRunning just before it runs}, for the filters within it. Any other plan comes
 * only then, and gets both kinds. Safe for any number of threads.
 */
public final class JoinFilterRule extends Rule<SparkPlan> {
    private final SparkSession session;
    private final boolean beforeStages;

    private JoinFilterRule(SparkSession session, boolean beforeStages) {
        this.session = session;
        this.beforeStages = beforeStages;
    }

    public static JoinFilterRule beforeStages(SparkSession session) {
        return new JoinFilterRule(session, true);
    }

    public static JoinFilterRule beforeRunning(SparkSession session) {
        return new JoinFilterRule(session, false);
    }

    @Override
    public SparkPlan apply(SparkPlan given) {
        SparkPlan plan = WaitExec.removeFrom(given);
        if (!Settings.filtersJoins(session) || EquiJoin.in(plan).isEmpty() || isStreaming(plan)) {
            return plan;
        }
        FilterCap cap = FilterCap.of(session);
        return withFilters(HavingStages.addTo(plan, cap), cap);
    }

    private SparkPlan withFilters(SparkPlan plan, FilterCap cap) {
        List<Route> routes = EquiJoin.in(plan).stream()
                .flatMap(join -> Route.of(join).stream())
                .toList();
        if (routes.stream().anyMatch(Route::crossesExchange)) {
            Sharing sharing = new Sharing(plan);
            routes = routes.stream()
                    .filter(route -> !route.crossesExchange() || (sharing.allows(route) && canWait(route, sharing)))
                    .toList();
        }
        Estimates estimates = new Estimates();
        Placement placement = new Placement(plan, RouteChoice.choose(routes, cap, estimates), estimates, cap);
        return beforeStages ? placement.acrossStages() : placement.everywhere();
    }

    private boolean canWait(Route route, Sharing sharing) {
        if (beforeStages) {
            return Trees.isFinished(route.source()) || sharing.allowsWaiting();
        }
        // Without stages the scan's thread does the waiting, and a broadcast's has a time limit.
        return route.target().crossed().stream().noneMatch(Trees::isBroadcast) || Trees.isBroadcast(route.source());
    }

    private static boolean isStreaming(SparkPlan plan) {
        return Trees.nodesWithin(plan).stream()
                .anyMatch(node -> node.logicalLink().isDefined()
                        && node.logicalLink().get().isStreaming());
    }
}
