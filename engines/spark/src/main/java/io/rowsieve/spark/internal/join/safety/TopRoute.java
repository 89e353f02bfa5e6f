package io.rowsieve.spark.internal.join.safety;

import io.rowsieve.spark.internal.batch.ValueColumn;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;

/** A proposed way from a top-N to a scan of its stage that has its first sort key. {@link Safety} has yet to allow it. */
public record TopRoute(TakeOrderedAndProjectExec top, Attribute key, SparkPlan scan, Attribute scanKey) {
    public static List<TopRoute> of(SparkPlan node) {
        if (!(node instanceof TakeOrderedAndProjectExec top)
                || !(top.sortOrder().head().child() instanceof Attribute key)
                || top.limit() < 1
                || ValueColumn.of(0, key.dataType()).isEmpty()) {
            return List.of();
        }
        // What lies behind an exchange is read by other tasks, and what lies below an aggregate before any row comes.
        return KeyTrace.below(top.child(), Map.of(0, key)).stream()
                .filter(trace -> trace.crossed().isEmpty() && !trace.grouped())
                .filter(trace -> trace.isColumnarScan()
                        && (trace.node() instanceof FileSourceScanExec || trace.node() instanceof BatchScanExec))
                .map(trace -> new TopRoute(
                        top,
                        key,
                        trace.node(),
                        Objects.requireNonNull(trace.key().get(0))))
                .toList();
    }
}
