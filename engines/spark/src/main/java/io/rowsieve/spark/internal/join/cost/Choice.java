package io.rowsieve.spark.internal.join.cost;

import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.join.route.Refusal;
import io.rowsieve.spark.internal.join.route.Route;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * A filter that is likely to pay.
 *
 * @param routes one for each copy of the scan, which all get the union of these routes' filters
 * @param waitsOnly as for a {@link Permit}
 */
public record Choice(List<Route> routes, boolean waitsOnly) {
    public boolean crossesExchange() {
        return routes.get(0).crossesExchange();
    }

    public boolean isReady() {
        return !waitsOnly && routes.stream().allMatch(route -> Trees.isFinished(route.source()));
    }

    @SuppressWarnings("ReferenceEquality") // The copies of a scan can be equal.
    public Route into(SparkPlan scan) {
        return routes.stream().filter(route -> route.scan() == scan).findFirst().orElseThrow();
    }

    /** Tells the joins' reports. A filter that was never allowed keeps that as its reason. */
    void note(Optional<Refusal> refusal) {
        for (Route route : waitsOnly ? List.<Route>of() : routes) {
            refusal.ifPresentOrElse(route::refuse, route::choose);
        }
    }
}
