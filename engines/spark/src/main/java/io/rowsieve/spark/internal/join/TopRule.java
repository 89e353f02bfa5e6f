package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.catalyst.Settings;
import io.rowsieve.spark.internal.join.route.TopRoute;
import io.rowsieve.spark.internal.join.safety.Safety;
import io.rowsieve.spark.internal.probe.RowsieveProbeExec;
import io.rowsieve.spark.internal.skip.MayEnterTop;
import io.rowsieve.spark.internal.skip.TopRows;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;

/**
 * Joins each top-N to the scans of its stage, which then drop what cannot beat the rows that their task has found. Safe
 * for any number of threads.
 */
public record TopRule(SparkSession session) {
    /** A task keeps this many keys beside Spark's rows, and a larger limit seldom lets it skip. */
    private static final int MAX_LIMIT = 100_000;

    public SparkPlan apply(SparkPlan plan) {
        boolean hasTop = Settings.skips(session) && plan.exists(TakeOrderedAndProjectExec.class::isInstance);
        return hasTop ? rewrite(plan, Safety.beforeRunning(plan)) : plan;
    }

    private static SparkPlan rewrite(SparkPlan node, Safety safety) {
        List<TopRoute> routes = safety.allowedTops(TopRoute.of(node));
        if (routes.isEmpty() || routes.get(0).top().limit() > MAX_LIMIT) {
            return node.mapChildren(child -> rewrite(child, safety));
        }
        TopRows top = new TopRows(orderOf(routes.get(0).top()));
        return node.mapChildren(child -> new RowsieveTopExec(top, routes.get(0).key(), withTerms(child, routes, top)));
    }

    private static TopRows.Order orderOf(TakeOrderedAndProjectExec top) {
        SortOrder first = top.sortOrder().head();
        // Spark's limit includes the offset.
        return new TopRows.Order(
                top.limit(),
                !first.isAscending(),
                first.nullOrdering() instanceof NullsFirst$,
                top.sortOrder().size() > 1,
                givesEveryRow(top.child()));
    }

    private static boolean givesEveryRow(SparkPlan node) {
        return node instanceof ProjectExec project
                ? givesEveryRow(project.child())
                : node.children().isEmpty();
    }

    @SuppressWarnings("ReferenceEquality") // An equal scan elsewhere is another.
    private static SparkPlan withTerms(SparkPlan node, List<TopRoute> routes, TopRows top) {
        SparkPlan scan = node instanceof RowsieveProbeExec probe ? probe.child() : node;
        return routes.stream()
                .filter(route -> route.scan() == scan)
                .findFirst()
                .<SparkPlan>map(route -> RowsieveProbeExec.over(node, List.of(new MayEnterTop(top, route.scanKey()))))
                .orElseGet(() -> node.mapChildren(child -> withTerms(child, routes, top)));
    }
}
