package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.PassingNode;
import io.rowsieve.spark.internal.catalyst.Settings;
import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.join.safety.DraftExec;
import io.rowsieve.spark.internal.join.safety.Route;
import io.rowsieve.spark.internal.join.safety.Safety;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Places join filters. An adaptive plan comes here {@linkplain #beforeStages whenever Spark plans it anew}, for the
 * filters that cross an exchange: those change what a stage holds, so Spark must see them before it reuses one. Each
 * stage then comes {@linkplain #beforeRunning just before it runs}, for the filters within it. Any other plan comes
 * only then, and so gets no filter that crosses an exchange. Safe for any number of threads.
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
        SparkPlan plan = withoutPlanningNodes(given);
        if (!Settings.filtersJoins(session)) {
            return plan;
        }
        FilterCap cap = FilterCap.of(session);
        return beforeStages ? withFiltersAcrossStages(plan, cap) : withFiltersWithinStages(plan, cap);
    }

    private static SparkPlan withoutPlanningNodes(SparkPlan plan) {
        return plan instanceof WaitExec || plan instanceof DraftExec
                ? withoutPlanningNodes(((PassingNode) plan).child())
                : plan.mapChildren(JoinFilterRule::withoutPlanningNodes);
    }

    private static SparkPlan withFiltersWithinStages(SparkPlan plan, FilterCap cap) {
        List<Route> proposed = Route.in(plan);
        return proposed.isEmpty()
                ? plan
                : Placement.choose(plan, Safety.beforeRunning(plan).allowed(proposed), cap)
                        .withinStages();
    }

    @SuppressWarnings("ReferenceEquality") // A plan that nothing changed is the same object.
    private static SparkPlan withFiltersAcrossStages(SparkPlan stock, FilterCap cap) {
        Safety safety = Safety.beforeStages(stock);
        SparkPlan plan = HavingStages.addTo(stock, safety, cap);
        List<Route> safe = (plan == stock ? safety : Safety.beforeStages(plan)).allowed(Route.in(plan));
        SparkPlan changed = Placement.choose(plan, safe, cap).acrossStages();
        return changed == stock || Trees.hasStages(stock) ? changed : DraftExec.over(stock, changed, safe);
    }
}
