package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.RowsieveProbeExec;
import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.join.safety.Route;
import io.rowsieve.spark.internal.join.safety.Safety;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;

/** Rewrites one plan for the routes that were chosen in it. */
final class Placement {
    private final SparkPlan plan;
    private final IdentityHashMap<SparkPlan, List<Route>> routesIntoScan;
    private final Estimates estimates;
    private final FilterCap cap;

    /** A source may have filters of its own, so it is rewritten before the scans that it serves, and only once. */
    private final IdentityHashMap<SparkPlan, SparkPlan> rewritten = new IdentityHashMap<>();

    private final Set<SparkPlan> sources = Trees.newNodeSet();

    private Placement(
            SparkPlan plan,
            IdentityHashMap<SparkPlan, List<Route>> routesIntoScan,
            Estimates estimates,
            FilterCap cap) {
        this.plan = plan;
        this.routesIntoScan = routesIntoScan;
        this.estimates = estimates;
        this.cap = cap;
        routesIntoScan.values().forEach(routes -> routes.forEach(route -> sources.add(route.source())));
    }

    /** Takes the routes that {@link Safety} allowed. */
    static Placement choose(SparkPlan plan, List<Route> safe, FilterCap cap) {
        Estimates estimates = new Estimates();
        return new Placement(plan, RouteChoice.choose(safe, cap, estimates), estimates, cap);
    }

    /** For an adaptive plan: a scan gets its filters from other stages once they have finished, and waits till then. */
    SparkPlan acrossStages() {
        return acrossStages(plan, new Gates(plan));
    }

    private SparkPlan acrossStages(SparkPlan node, Gates gates) {
        // A cached table first becomes a stage of its own, and Spark then keeps whatever lay on top of it.
        if (!routesIntoScan.containsKey(node) || node instanceof InMemoryTableScanExec) {
            return node.mapChildren(child -> acrossStages(child, gates));
        }
        List<Route> crossing =
                routesInto(node).stream().filter(Route::crossesExchange).toList();
        List<Route> ready = crossing.stream()
                .filter(route -> Trees.isFinished(route.source()))
                .toList();
        SparkPlan probed = probed(node, ready);
        return ready.size() == crossing.size() ? probed : gates.holdBack(probed, node);
    }

    /** For a plan that is about to run: each source has finished, or is the broadcast that its join waits for. */
    SparkPlan withinStages() {
        return rewrite(plan);
    }

    private SparkPlan rewrite(SparkPlan node) {
        SparkPlan result = rewritten.get(node);
        if (result == null) {
            result = node instanceof RowsieveProbeExec probe && routesIntoScan.containsKey(probe.child())
                    ? probed(probe, routesInto(probe.child()))
                    : probed(node.mapChildren(this::rewrite), routesInto(node));
            if (sources.contains(node) && !(node instanceof QueryStageExec)) {
                result = new SourceExec(new AtomicReference<>(), result);
            }
            rewritten.put(node, result);
        }
        return result;
    }

    private List<Route> routesInto(SparkPlan node) {
        return routesIntoScan.getOrDefault(node, List.of());
    }

    private SparkPlan probed(SparkPlan batches, List<Route> routes) {
        List<Expression> terms = new ArrayList<>();
        for (Route route : routes) {
            SparkPlan source = route.source() instanceof QueryStageExec ? route.source() : rewrite(route.source());
            terms.add(new InJoinFilter(
                    FilterSource.of(
                            source,
                            route.sourceKey(),
                            estimates.of(route.source()).rows(),
                            cap),
                    Release.toScala(List.<Expression>copyOf(route.scanKey())),
                    /* mayPause= */ route.mayPause()));
        }
        return terms.isEmpty() ? batches : RowsieveProbeExec.over(batches, terms);
    }
}
