package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.filter.ExchangeFilter;
import io.rowsieve.spark.internal.filter.FilterCap;
import io.rowsieve.spark.internal.filter.FilterSource;
import io.rowsieve.spark.internal.filter.MightContain;
import io.rowsieve.spark.internal.join.cost.Estimates;
import io.rowsieve.spark.internal.join.cost.RouteChoice;
import io.rowsieve.spark.internal.join.safety.Route;
import io.rowsieve.spark.internal.join.safety.Safety;
import io.rowsieve.spark.internal.probe.RowsieveProbeExec;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;

/** The routes that were chosen in one plan, and the probes that they become. */
final class Placement {
    private final Estimates estimates = new Estimates();
    private final FilterCap cap;
    private final IdentityHashMap<SparkPlan, List<Route>> routesIntoScan;

    /** Takes the routes that {@link Safety} allowed. */
    Placement(List<Route> safe, FilterCap cap) {
        this.cap = cap;
        this.routesIntoScan = RouteChoice.choose(safe, cap, estimates);
    }

    List<Route> routesInto(SparkPlan node) {
        return routesIntoScan.getOrDefault(node, List.of());
    }

    Set<SparkPlan> sources() {
        Set<SparkPlan> sources = Trees.newNodeSet();
        routesIntoScan.values().forEach(routes -> routes.forEach(route -> sources.add(route.source())));
        return sources;
    }

    /** {@code asItWillRun} gives a route's source as it is in the new plan. */
    SparkPlan probed(SparkPlan batches, List<Route> routes, UnaryOperator<SparkPlan> asItWillRun) {
        List<Expression> terms = new ArrayList<>();
        for (Route route : routes) {
            FilterSource filter = ExchangeFilter.of(
                    asItWillRun.apply(route.source()), route.sourceKey(), estimates.rowsGiven(route.source()), cap);
            terms.add(new MightContain(
                    filter, Release.toScala(List.<Expression>copyOf(route.scanKey())), route.mayPause()));
        }
        return terms.isEmpty() ? batches : RowsieveProbeExec.over(batches, terms);
    }
}
