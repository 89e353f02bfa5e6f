package io.rowsieve.spark.internal.join.cost;

import io.rowsieve.spark.internal.catalyst.Conjunction;
import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.probe.RowsieveProbeExec;
import io.rowsieve.spark.internal.scan.delta.DeltaScans;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.execution.ExternalRDDScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.RDDScanExec;
import org.apache.spark.sql.execution.RowDataSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;

/**
 * Guesses how many rows a node gives. At Spark's default settings there are only the sizes of files to go by, and its
 * own estimates ignore predicates. A finished stage is counted. A wrong guess costs time, and never a row.
 */
public final class Estimates {
    /** The textbook shares of rows that pass. */
    private static final double EQUALITY_KEEPS = 0.1;

    private static final double OTHER_TERM_KEEPS = 1.0 / 3;
    private static final double GROUPING_KEEPS = 0.5;

    /** How much smaller a row is in a columnar file than Spark takes it to be. */
    private static final double COMPRESSION = 4;

    /** A side of unknown size is most often a list of keys. If it is not, its count says so once the scan has waited. */
    private static final double ROWS_OF_A_LIST = 100;

    /**
     * @param ungrouped the rows that there would be without the aggregates that are yet to run and have no {@code HAVING}
     * @param filtered whether a predicate or a filter has been at the rows, so that keys are likely to be missing
     */
    record Estimate(double rows, double ungrouped, boolean filtered) {
        Estimate(double rows, boolean filtered) {
            this(rows, rows, filtered);
        }

        Estimate keeping(double share) {
            return new Estimate(rows * share, ungrouped * share, filtered || share < 1);
        }
    }

    private final IdentityHashMap<SparkPlan, Estimate> ofLeaves = new IdentityHashMap<>();
    private final IdentityHashMap<SparkPlan, Estimate> ofOthers = new IdentityHashMap<>();
    private final Set<SparkPlan> filteredScans = Trees.newNodeSet();

    /** Takes note that a scan will get a selective filter. Returns whether that is news. */
    boolean expectFilterOn(SparkPlan scan) {
        boolean isNew = filteredScans.add(scan);
        if (isNew) {
            ofOthers.clear();
        }
        return isNew;
    }

    /** The rows that a scan reads, before any filter. */
    double rowsRead(SparkPlan scan) {
        return remembered(scan).rows;
    }

    public double rowsGiven(SparkPlan node) {
        return of(node).rows;
    }

    Estimate of(SparkPlan node) {
        return remembered(node).keeping(filteredScans.contains(node) ? OTHER_TERM_KEEPS : 1);
    }

    private Estimate remembered(SparkPlan node) {
        IdentityHashMap<SparkPlan, Estimate> known = node.children().isEmpty() ? ofLeaves : ofOthers;
        Estimate estimate = known.get(node);
        if (estimate == null) {
            estimate = guess(node);
            known.put(node, estimate);
        }
        return estimate;
    }

    private Estimate guess(SparkPlan node) {
        List<Estimate> inputs = Trees.inputs(node).stream().map(this::of).toList();
        if (inputs.isEmpty() && hasNoSize(node)) {
            return new Estimate(ROWS_OF_A_LIST, true);
        }
        if (inputs.isEmpty()) {
            return new Estimate(Trees.tableOf(node).map(Estimates::rowsOf).orElse(Double.POSITIVE_INFINITY), false);
        }
        boolean filtered = inputs.stream().anyMatch(Estimate::filtered);
        if (node instanceof QueryStageExec stage && stage.isMaterialized()) {
            Statistics counted = stage.getRuntimeStatistics();
            if (counted.rowCount().isDefined()) {
                return new Estimate(counted.rowCount().get().toDouble(), filtered);
            }
        }
        // A join is taken to look up each row of its larger side in the smaller.
        DoubleBinaryOperator both = node instanceof UnionExec ? Double::sum : Math::max;
        double rows = inputs.stream().mapToDouble(Estimate::rows).reduce(0, both);
        boolean mayBeHaving = node instanceof FilterExec && shareKeptBy(node) < 1;
        double ungrouped = mayBeHaving
                ? rows
                : inputs.stream().mapToDouble(Estimate::ungrouped).reduce(0, both);
        return new Estimate(node instanceof BaseAggregateExec ? rows * GROUPING_KEEPS : rows, ungrouped, filtered)
                .keeping(shareKeptBy(node));
    }

    /** Spark takes an RDD or a database's table for the largest there is. */
    private static boolean hasNoSize(SparkPlan leaf) {
        return (leaf instanceof RDDScanExec
                        || leaf instanceof ExternalRDDScanExec
                        || leaf instanceof RowDataSourceScanExec)
                && Trees.tableOf(leaf).stream()
                        .allMatch(table -> table.stats().sizeInBytes().toDouble()
                                >= (double) leaf.conf().defaultSizeInBytes());
    }

    public static double shareKeptBy(SparkPlan node) {
        if (node instanceof RowsieveProbeExec probe && probe.filterCount() > 0) {
            return OTHER_TERM_KEEPS;
        }
        double share = 1;
        if (node instanceof FilterExec filter) {
            for (Expression term : Conjunction.split(filter.condition())) {
                if (!isAddedUnasked(term)) {
                    share *= term instanceof EqualTo ? EQUALITY_KEEPS : OTHER_TERM_KEEPS;
                }
            }
        }
        return share;
    }

    /** Spark and Delta add these by themselves, so they tell nothing of which side the query narrows. */
    private static boolean isAddedUnasked(Expression term) {
        return term instanceof IsNotNull || term instanceof BloomFilterMightContain || DeltaScans.testsDeletion(term);
    }

    private static double rowsOf(LogicalPlan table) {
        Statistics size = table.stats();
        return size.rowCount().isDefined()
                ? size.rowCount().get().toDouble()
                : size.sizeInBytes().toDouble()
                        * COMPRESSION
                        / Math.max(1, table.schema().defaultSize());
    }
}
