package io.rowsieve.spark.internal.join.route;

import static io.rowsieve.spark.internal.join.route.Operators.Passage.BRANCHES;
import static io.rowsieve.spark.internal.join.route.Operators.Passage.EXPANSION;
import static io.rowsieve.spark.internal.join.route.Operators.Passage.GROUPING;
import static io.rowsieve.spark.internal.join.route.Operators.Passage.JOIN;
import static io.rowsieve.spark.internal.join.route.Operators.Passage.NONE;
import static io.rowsieve.spark.internal.join.route.Operators.Passage.PROJECTION;
import static io.rowsieve.spark.internal.join.route.Operators.Passage.SAME_COLUMNS;
import static io.rowsieve.spark.internal.join.route.Operators.Passage.SCAN;
import static io.rowsieve.spark.internal.join.route.Operators.Passage.WINDOW;

import io.rowsieve.spark.internal.release.Release;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * All that is known of each class of node. One that is not listed, a subclass included, is not known to be safe. The
 * classes are named, since no Spark has them all.
 */
public final class Operators {
    /** Which keys pass down through a node: dropping all input rows with such a key drops just the output rows with it. */
    enum Passage {
        NONE,
        /** The key ends here, where it can be probed. */
        SCAN,
        /** Each row is a row of the one child, perhaps with more columns, whatever other rows there are. */
        SAME_COLUMNS,
        PROJECTION,
        GROUPING,
        WINDOW,
        EXPANSION,
        BRANCHES,
        JOIN
    }

    /**
     * @param repeats what it gives again, if its inputs give the same rows in another order
     * @param observes whether it records which rows reach it, or draws on a seed by their order and partitions
     */
    private record Operator(Passage passage, Function<SparkPlan, Repeats> repeats, boolean observes) {}

    private static final String SPARK = "org.apache.spark.sql.execution.";
    private static final String OURS = "io.rowsieve.spark.internal.";
    private static final Function<SparkPlan, Repeats> ALWAYS = fixed(Repeats.ROWS);
    private static final Function<SparkPlan, Repeats> NEVER = fixed(Repeats.NOTHING);
    private static final Operator UNKNOWN = new Operator(NONE, NEVER, true);
    private static final Map<String, Operator> TABLE = new HashMap<>();

    static {
        add(SCAN, Repeatability::ofFileScan, SPARK, "FileSourceScanExec");
        add(SCAN, Repeatability::ofBatchScan, SPARK, "datasources.v2.BatchScanExec");
        add(SCAN, ALWAYS, SPARK, "columnar.InMemoryTableScanExec adaptive.TableCacheQueryStageExec");
        add(NONE, ALWAYS, SPARK, "RangeExec LocalTableScanExec OneRowRelationExec EmptyRelationExec");
        // A database, an RDD or a storage handler can give anything the next time.
        add(NONE, NEVER, SPARK, "RowDataSourceScanExec ExternalRDDScanExec");
        add(NONE, Repeatability::ofRddScan, SPARK, "RDDScanExec");
        add(NONE, NEVER, "org.apache.spark.sql.hive.execution.", "HiveTableScanExec");

        add(SAME_COLUMNS, ALWAYS, SPARK, "FilterExec SortExec");
        add(SAME_COLUMNS, ALWAYS, SPARK, "exchange.BroadcastExchangeExec adaptive.AQEShuffleReadExec");
        add(SAME_COLUMNS, Repeatability::ofShuffle, SPARK, "exchange.ShuffleExchangeExec");
        add(SAME_COLUMNS, ALWAYS, OURS, "probe.RowsieveProbeExec probe.MergeableProbeExec");
        add(PROJECTION, ALWAYS, SPARK, "ProjectExec");
        add(GROUPING, Repeatability::ofAggregate, SPARK + "aggregate.", "HashAggregateExec ObjectHashAggregateExec");
        add(GROUPING, Repeatability::ofAggregate, SPARK + "aggregate.", "SortAggregateExec");
        add(BRANCHES, ALWAYS, SPARK, "UnionExec");
        add(JOIN, ALWAYS, SPARK + "joins.", "BroadcastHashJoinExec ShuffledHashJoinExec SortMergeJoinExec");
        add(NONE, ALWAYS, SPARK + "joins.", "BroadcastNestedLoopJoinExec CartesianProductExec");
        add(EXPANSION, ALWAYS, SPARK, "ExpandExec");
        add(SAME_COLUMNS, ALWAYS, SPARK, "GenerateExec");
        add(NONE, ALWAYS, SPARK, "CoalesceExec datasources.v2.GroupPartitionsExec");

        // Rows that tie can come either way.
        add(NONE, NEVER, SPARK, "LocalLimitExec GlobalLimitExec CollectLimitExec CollectTailExec");
        add(NONE, NEVER, SPARK, "TakeOrderedAndProjectExec");
        add(WINDOW, NEVER, SPARK + "window.", "WindowExec WindowGroupLimitExec");
        add(NONE, NEVER, SPARK + "aggregate.", "MergingSessionsExec UpdatingSessionsExec");

        // The user's code, for each row or group. Code that sees a whole partition could depend on what lies in it.
        add(NONE, NEVER, SPARK, "DeserializeToObjectExec SerializeFromObjectExec MapElementsExec");
        add(NONE, NEVER, SPARK, "AppendColumnsExec AppendColumnsWithObjectExec MapGroupsExec CoGroupExec");
        add(SAME_COLUMNS, NEVER, SPARK + "python.", "BatchEvalPythonExec ArrowEvalPythonExec");
        add(NONE, NEVER, SPARK + "python.", "FlatMapGroupsInPandasExec FlatMapCoGroupsInPandasExec");
        add(NONE, NEVER, SPARK + "python.", "FlatMapGroupsInArrowExec FlatMapCoGroupsInArrowExec");
        add(NONE, NEVER, SPARK + "python.", "AggregateInPandasExec ArrowAggregatePythonExec");
        add(NONE, NEVER, SPARK + "python.", "WindowInPandasExec ArrowWindowPythonExec");

        add(NONE, NEVER, SPARK, "command.DataWritingCommandExec datasources.WriteFilesExec");
        add(NONE, NEVER, SPARK + "datasources.v2.", "AppendDataExec ReplaceDataExec WriteDeltaExec");
        add(NONE, NEVER, SPARK + "datasources.v2.", "OverwriteByExpressionExec OverwritePartitionsDynamicExec");
        add(NONE, NEVER, SPARK + "datasources.v2.", "MergeRowsExec");

        // These only hand on what a plan inside them gives.
        add(NONE, ALWAYS, SPARK + "adaptive.", "AdaptiveSparkPlanExec ShuffleQueryStageExec BroadcastQueryStageExec");
        add(NONE, ALWAYS, SPARK, "WholeStageCodegenExec InputAdapter ColumnarToRowExec RowToColumnarExec");
        add(NONE, ALWAYS, SPARK, "SubqueryExec SubqueryBroadcastExec SubqueryAdaptiveBroadcastExec");
        add(NONE, ALWAYS, SPARK, "ReusedSubqueryExec exchange.ReusedExchangeExec");
        add(NONE, ALWAYS, OURS, "filter.RowsieveSourceExec join.RowsieveTopExec");

        // The observers.
        add(new Operator(NONE, NEVER, true), SPARK, "CollectMetricsExec SampleExec");
    }

    private Operators() {}

    private static Function<SparkPlan, Repeats> fixed(Repeats repeats) {
        return node -> repeats;
    }

    private static void add(Passage passage, Function<SparkPlan, Repeats> repeats, String prefix, String names) {
        add(new Operator(passage, repeats, false), prefix, names);
    }

    private static void add(Operator operator, String prefix, String names) {
        for (String name : names.split(" ", -1)) {
            TABLE.put(prefix + name, operator);
        }
    }

    static Set<String> classNames() {
        return Set.copyOf(TABLE.keySet());
    }

    public static boolean isKnown(SparkPlan node) {
        return TABLE.containsKey(node.getClass().getName());
    }

    static Passage passage(SparkPlan node) {
        // A user's generator may keep state from row to row, as Hive's do.
        boolean keepsState = node instanceof GenerateExec rows && !Repeatability.isPure((Expression) rows.generator());
        return observes(node) || Merges.counts(node) || keepsState ? NONE : of(node).passage;
    }

    public static boolean isScan(SparkPlan node) {
        return passage(node) == SCAN;
    }

    /** A term that records rows or draws on a seed says that it is not deterministic. So do those of {@link Merges}. */
    public static boolean observes(SparkPlan node) {
        return of(node).observes
                || !node.expressions()
                        .forall(root -> Merges.withoutCounts(root).deterministic() || Merges.labelsTarget(root, node));
    }

    /** Of the node alone, whatever its inputs and subqueries are. */
    public static Repeats repeats(SparkPlan node) {
        return Release.toJava(node.expressions()).stream()
                        .map(Merges::withoutCounts)
                        .allMatch(Repeatability::isPure)
                ? of(node).repeats.apply(node)
                : Repeats.NOTHING;
    }

    private static Operator of(SparkPlan node) {
        return TABLE.getOrDefault(node.getClass().getName(), UNKNOWN);
    }
}
