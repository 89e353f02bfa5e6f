package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.catalyst.PlanningNode;
import io.rowsieve.spark.internal.catalyst.Settings;
import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.filter.FilterCap;
import io.rowsieve.spark.internal.join.cost.Choice;
import io.rowsieve.spark.internal.join.route.Route;
import io.rowsieve.spark.internal.join.safety.Permit;
import io.rowsieve.spark.internal.join.safety.RowsieveDraftExec;
import io.rowsieve.spark.internal.join.safety.Safety;
import io.rowsieve.spark.internal.join.schedule.Waits;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;

/**
 * Places the join filters that cross an exchange, whenever Spark plans an adaptive query anew. They change what a stage
 * holds, so Spark must see them before it reuses one. A scan gets each once its source has finished, and waits till
 * then. Safe for any number of threads.
 */
public final class FiltersAcrossStages extends Rule<SparkPlan> {
    private final SparkSession session;

    public FiltersAcrossStages(SparkSession session) {
        this.session = session;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A plan that nothing changed is the same object.
    public SparkPlan apply(SparkPlan given) {
        SparkPlan stock = PlanningNode.removeAll(given);
        if (!Settings.filtersJoins(session)) {
            return stock;
        }
        FilterCap cap = FilterCap.of(session);
        Safety safety = Safety.beforeStages(stock);
        SparkPlan plan = HavingShuffles.addTo(stock, safety, cap);
        List<Permit> safe = (plan == stock ? safety : Safety.beforeStages(plan)).allowed(Route.in(plan));
        SparkPlan changed = rewrite(plan, new Placement(safe, cap), new Waits(plan));
        return changed == stock || Trees.hasStages(stock) ? changed : RowsieveDraftExec.over(stock, changed, safe);
    }

    private static SparkPlan rewrite(SparkPlan node, Placement placement, Waits waits) {
        // A cached table first becomes a stage of its own, and Spark then keeps whatever lay on top of it.
        if (placement.choicesOf(node).isEmpty() || node instanceof InMemoryTableScanExec) {
            return node.mapChildren(child -> rewrite(child, placement, waits));
        }
        List<Choice> crossing = placement.choicesOf(node).stream()
                .filter(Choice::crossesExchange)
                .toList();
        List<Choice> ready = crossing.stream().filter(Choice::isReady).toList();
        SparkPlan probed = placement.probed(node, node, ready, UnaryOperator.identity());
        return ready.size() == crossing.size() ? probed : waits.holdBack(probed, node);
    }
}
