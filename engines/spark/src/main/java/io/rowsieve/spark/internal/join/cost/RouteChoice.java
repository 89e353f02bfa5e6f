package io.rowsieve.spark.internal.join.cost;

import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.filter.FilterCap;
import io.rowsieve.spark.internal.join.cost.Estimates.Estimate;
import io.rowsieve.spark.internal.join.safety.Route;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Chooses the routes that are likely to pay. It starts from the smallest filtered source, and the scans that this filters
 * make their own exchanges into such sources, so that one predicate travels along a chain of joins.
 */
@SuppressWarnings("ReferenceEquality") // Equal plans in two places are two plans here.
public final class RouteChoice {
    /** How many rows a scan must read for each row of the source. A whole table usually has every key. */
    private static final int ROWS_FOR_A_FILTERED_KEY = 2;

    private static final int ROWS_FOR_ANOTHER_KEY = 8;

    private static final int MAX_FILTERS_OF_A_SCAN = 8;

    private final FilterCap cap;
    private final Estimates estimates;
    private final IdentityHashMap<SparkPlan, List<Route>> routesIntoScan = new IdentityHashMap<>();

    private RouteChoice(FilterCap cap, Estimates estimates) {
        this.cap = cap;
        this.estimates = estimates;
    }

    /** Returns the routes into each scan, by the scan's identity. No scan waits for itself, even through others. */
    public static IdentityHashMap<SparkPlan, List<Route>> choose(List<Route> safe, FilterCap cap, Estimates estimates) {
        RouteChoice choice = new RouteChoice(cap, estimates);
        Comparator<Route> mostPromising = Comparator.comparing(
                route -> estimates.of(route.source()),
                Comparator.comparing((Estimate source) -> !source.filtered()).thenComparingDouble(Estimate::rows));
        List<Route> open = new ArrayList<>(safe);
        open.sort(mostPromising);
        for (int next = 0; next < open.size(); next++) {
            if (choice.consider(open.get(next))) {
                open.subList(next + 1, open.size()).sort(mostPromising);
            }
        }
        return choice.routesIntoScan;
    }

    /** Whether a route would pay if it were the only one. */
    public static boolean pays(Route route, FilterCap cap, Estimates estimates) {
        Estimate source = estimates.of(route.source());
        int rowsForAKey = source.filtered() ? ROWS_FOR_A_FILTERED_KEY : ROWS_FOR_ANOTHER_KEY;
        return source.rows() <= cap.keys() && source.rows() * rowsForAKey <= estimates.rowsRead(route.scan());
    }

    /** Returns whether that changed the estimates. */
    private boolean consider(Route route) {
        List<Route> chosen = routesInto(route.scan());
        if (pays(route, cap, estimates)
                && chosen.size() < MAX_FILTERS_OF_A_SCAN
                && chosen.stream().noneMatch(earlier -> covers(earlier, route))
                && !needs(route.source(), route.scan(), Trees.newNodeSet())) {
            routesIntoScan
                    .computeIfAbsent(route.scan(), scan -> new ArrayList<>())
                    .add(route);
            return estimates.of(route.source()).filtered() && estimates.expectFilterOn(route.scan());
        }
        return false;
    }

    private List<Route> routesInto(SparkPlan scan) {
        return routesIntoScan.getOrDefault(scan, List.of());
    }

    /** Exchanges on one path have much the same keys, and the earlier was the more promising. */
    private static boolean covers(Route earlier, Route later) {
        return earlier.scanKey().containsAll(later.scanKey())
                && (contains(earlier.source(), later.source()) || contains(later.source(), earlier.source()));
    }

    /** Whether a source cannot be finished until a scan has run. */
    private boolean needs(SparkPlan source, SparkPlan scan, Set<SparkPlan> visited) {
        return visited.add(source)
                && Trees.nodes(source).stream()
                        .anyMatch(node -> node == scan
                                || routesInto(node).stream().anyMatch(route -> needs(route.source(), scan, visited)));
    }

    private static boolean contains(SparkPlan plan, SparkPlan part) {
        return Trees.nodes(plan).stream().anyMatch(node -> node == part);
    }
}
