package io.rowsieve.spark.internal.join.route;

import io.rowsieve.spark.internal.batch.ValueColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.python.EvalPythonExec;

/** A proposed way from a top-N to a scan of its stage that has its first sort key. It has yet to be found safe. */
public record TopRoute(TakeOrderedAndProjectExec top, Attribute key, SparkPlan scan, Attribute scanKey) {
    public static List<TopRoute> of(SparkPlan node) {
        if (!(node instanceof TakeOrderedAndProjectExec top)
                || !(top.sortOrder().head().child() instanceof Attribute key)
                || top.limit() < 1
                || ValueColumn.of(0, key.dataType()).isEmpty()) {
            return List.of();
        }
        List<TopRoute> routes = new ArrayList<>();
        for (KeyTrace trace : KeyTrace.below(top.child(), Map.of(0, key))) {
            if (trace.isScan()
                    && trace.node().supportsColumnar()
                    && (trace.node() instanceof FileSourceScanExec || trace.node() instanceof BatchScanExec)
                    && trace.key().get(0) instanceof Attribute column
                    && trace.passed().stream().noneMatch(TopRoute::readsAhead)) {
                routes.add(new TopRoute(top, key, trace.node(), column));
            }
        }
        return routes;
    }

    /** What lies below these is read before any row comes, or by other tasks, or by a thread that feeds Python. */
    private static boolean readsAhead(SparkPlan node) {
        return node instanceof Exchange
                || node instanceof BaseAggregateExec
                || node instanceof EvalPythonExec
                || Operators.passage(node) == Operators.Passage.WINDOW;
    }
}
