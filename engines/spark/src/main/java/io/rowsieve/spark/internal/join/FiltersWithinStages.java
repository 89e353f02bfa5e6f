package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.catalyst.PlanningNode;
import io.rowsieve.spark.internal.catalyst.Settings;
import io.rowsieve.spark.internal.filter.FilterCap;
import io.rowsieve.spark.internal.filter.RowsieveSourceExec;
import io.rowsieve.spark.internal.join.route.Route;
import io.rowsieve.spark.internal.join.safety.Safety;
import io.rowsieve.spark.internal.probe.RowsieveProbeExec;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;

/**
 * Places the join filters of a stage that is about to run, or of a plan that is not adaptive. Each source has finished,
 * or is the broadcast that its join waits for anyway. Safe for any number of threads.
 */
public record FiltersWithinStages(SparkSession session) {
    public SparkPlan apply(SparkPlan given) {
        SparkPlan plan = PlanningNode.removeAll(given);
        List<Route> proposed = Settings.filtersJoins(session) ? Route.in(plan) : List.of();
        if (proposed.isEmpty()) {
            return plan;
        }
        Placement placement = new Placement(Safety.beforeRunning(plan).allowed(proposed), FilterCap.of(session));
        return new Rewriting(placement, placement.sources(), new IdentityHashMap<>()).of(plan);
    }

    /** A source may have filters of its own, so it is rewritten before the scans that it serves, and only once. */
    private record Rewriting(Placement placement, Set<SparkPlan> sources, IdentityHashMap<SparkPlan, SparkPlan> done) {
        SparkPlan of(SparkPlan node) {
            SparkPlan result = done.get(node);
            if (result == null) {
                result = node instanceof RowsieveProbeExec probe
                                && !placement.choicesOf(probe.child()).isEmpty()
                        ? probed(probe, probe.child())
                        : probed(node.mapChildren(this::of), node);
                if (sources.contains(node) && !(node instanceof QueryStageExec)) {
                    result = new RowsieveSourceExec(new AtomicReference<>(), result);
                }
                done.put(node, result);
            }
            return result;
        }

        private SparkPlan probed(SparkPlan batches, SparkPlan scan) {
            return placement.probed(
                    batches,
                    scan,
                    placement.choicesOf(scan),
                    source -> source instanceof QueryStageExec ? source : of(source));
        }
    }
}
