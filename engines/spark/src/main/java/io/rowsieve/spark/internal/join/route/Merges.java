package io.rowsieve.spark.internal.join.route;

import io.rowsieve.spark.internal.catalyst.Trees;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InputFileName;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;

/**
 * Recognises what a MERGE adds to its queries. All of it says that it is not deterministic, but is known to be harmless.
 * A count is right as long as the same rows reach it, in any order. A row's number serves only to tell it from others.
 */
public final class Merges {
    private static final String DELTA = "org.apache.spark.sql.delta.";

    /** The columns in which Delta and Spark number the target's rows, to find one that has two matches. */
    private static final Set<String> ROW_NUMBERS = Set.of("_row_id_", "_target_row_index_", "__row_id");

    /** The column in which Delta notes the file of each row of the target. */
    private static final String FILE_NAME = "_file_name_";

    private Merges() {}

    /** Whether a node counts its rows for a MERGE's metrics, or notes the files that they touch. */
    public static boolean counts(SparkPlan node) {
        return node.getClass().getName().equals("org.apache.spark.sql.execution.datasources.v2.MergeRowsExec")
                || node.expressions().exists(root -> !root.deterministic() && root.exists(Merges::isCount));
    }

    /** Returns an expression with its counts taken out. They give the value of their first child. */
    static Expression withoutCounts(Expression expression) {
        if (expression.deterministic()) {
            return expression;
        }
        Expression inside = expression.mapChildren(Merges::withoutCounts);
        return isCount(expression) && inside.children().forall(Expression::deterministic)
                ? inside.children().head()
                : inside;
    }

    private static boolean isCount(Expression part) {
        return part instanceof ScalaUDF call
                ? call.function().getClass().getName().startsWith(DELTA + "commands.merge.ClassicMergeExecutor")
                : part.getClass().getName().startsWith(DELTA + "metric.");
    }

    /** Whether an expression of a node is such a number or name. A user's column may be called the same. */
    static boolean labelsTarget(Expression expression, SparkPlan node) {
        return expression instanceof Alias column
                && (column.child() instanceof MonotonicallyIncreasingID
                        ? ROW_NUMBERS.contains(column.name())
                        : column.child() instanceof InputFileName
                                && column.name().equals(FILE_NAME))
                && node.collectLeaves().forall(Merges::isTarget);
    }

    /** Only the commands that change a table's rows read it in these ways. */
    private static boolean isTarget(SparkPlan leaf) {
        return Trees.tableOf(leaf).stream()
                .map(table ->
                        table instanceof LogicalRelation files && files.relation() instanceof HadoopFsRelation relation
                                ? relation.location()
                                : leaf instanceof BatchScanExec scan ? scan.table() : table)
                .map(source -> source.getClass().getName())
                .anyMatch(name -> name.equals(DELTA + "files.TahoeBatchFileIndex")
                        || name.equals("org.apache.spark.sql.connector.write.RowLevelOperationTable"));
    }
}
