package io.rowsieve.spark.internal.join.safety;

import io.rowsieve.spark.internal.catalyst.PlanningNode;
import io.rowsieve.spark.internal.join.route.Route;
import java.util.List;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Lies on a first adaptive plan that we changed. If that is a subquery's, the query around it may yet take back a scan's
 * {@link Clearance}, and Spark has by then stored the plan for good. So this keeps Spark's own plan too, and gives that
 * as its child from then on. It goes when the first stage starts.
 */
public final class RowsieveDraftExec extends PlanningNode {
    private final SparkPlan changed;
    private final List<SparkPlan> clearedScans;

    public RowsieveDraftExec(SparkPlan stock, SparkPlan changed, List<SparkPlan> clearedScans) {
        super(stock);
        this.changed = changed;
        this.clearedScans = clearedScans;
    }

    /** Takes the filters that {@link Safety} allowed in Spark's plan, and on which the changes rest. */
    public static SparkPlan over(SparkPlan stock, SparkPlan changed, List<Permit> safe) {
        List<SparkPlan> scans = safe.stream()
                .flatMap(Permit::routes)
                .filter(Route::crossesExchange)
                .map(Route::scan)
                .toList();
        SparkPlan draft = new RowsieveDraftExec(stock, changed, scans);
        draft.copyTagsFrom(stock);
        return draft;
    }

    SparkPlan stock() {
        return super.child();
    }

    @Override
    public SparkPlan child() {
        return clearedScans.stream().allMatch(scan -> Clearance.of(scan).isEmpty()) ? changed : stock();
    }

    @Override
    protected SparkPlan withChildren(List<SparkPlan> children) {
        return children.get(0);
    }

    @Override
    public List<Object> arguments() {
        return List.of(stock(), changed, clearedScans);
    }
}
