package io.rowsieve.spark.internal.join;

import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;

/**
 * Marks the scans whose rows meet one another, as in an aggregate or a window, on their way to a join. Spark's runtime
 * filter must not pause there, for the reason that {@link KeyTrace#grouped} gives. A stage alone does not show that.
 */
public final class GroupedScans {
    private static final TreeNodeTag<Boolean> GROUPED = new TreeNodeTag<>("rowsieve.grouped");

    private GroupedScans() {}

    public static boolean includes(SparkPlan scan) {
        return scan.getTagValue(GROUPED).isDefined();
    }

    static void mark(SparkPlan plan) {
        mark(plan, false, false);
    }

    private static void mark(SparkPlan node, boolean belowJoin, boolean grouped) {
        if (grouped && node.children().isEmpty()) {
            node.setTagValue(GROUPED, true);
        }
        boolean isJoin = node instanceof BaseJoinExec;
        boolean rowByRow =
                isJoin || node instanceof ProjectExec || node instanceof UnionExec || KeyTrace.passesEachRow(node);
        Trees.children(node).forEach(child -> mark(child, belowJoin || isJoin, grouped || (belowJoin && !rowByRow)));
    }
}
