package io.rowsieve.spark.internal.join.schedule;

import io.rowsieve.spark.internal.catalyst.PlannerState;
import io.rowsieve.spark.internal.catalyst.Trees;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.ExchangeQueryStageExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;

/**
 * Holds scans of an adaptive plan back until Spark next plans it, which it does whenever a stage ends. Spark starts a
 * stage once all the stages below it have finished, so a scan is given one more of those to wait for.
 *
 * <p>That is always a stage that is running or that ends at once, and never one that is yet to start. So a query
 * cannot hang, whatever Spark reuses and whichever plans it refuses. At worst a scan runs without its filter.
 */
public final class Waits {
    /** The state of a scan's table: the newest stage that there was when the scan last had Spark plan again. */
    private record LastReplan(int newestStage) {}

    private final Optional<ExchangeQueryStageExec> running;
    private final int newestStage;
    private final SparkPlan replan = RowsieveReplanExec.newExchange();

    public Waits(SparkPlan plan) {
        List<SparkPlan> nodes = Trees.nodes(plan);
        running = nodes.stream()
                .filter(node -> node instanceof ExchangeQueryStageExec && !Trees.isFinished(node))
                .map(ExchangeQueryStageExec.class::cast)
                .findFirst();
        newestStage = nodes.stream()
                .mapToInt(node -> node instanceof QueryStageExec stage ? stage.id() : -1)
                .max()
                .orElseThrow();
    }

    /** Returns {@code batches}, which are those of {@code scan}, made to wait if there is any use in that. */
    public SparkPlan holdBack(SparkPlan batches, SparkPlan scan) {
        if (running.isPresent()) {
            // The stage itself is linked to the logical plan, and Spark must find it only in its own place.
            ExchangeQueryStageExec stage = running.get();
            return new RowsieveWaitExec(batches, stage.newReuseInstance(stage.id(), stage.output()));
        }
        // If planning again started no stage, the source was taken from a finished one, and will never show as such.
        LogicalPlan table = Trees.tableOf(scan).orElse(null);
        LastReplan now = new LastReplan(newestStage);
        if (table == null || PlannerState.of(table, LastReplan.class).equals(Optional.of(now))) {
            return batches;
        }
        PlannerState.put(table, now);
        return new RowsieveWaitExec(batches, replan);
    }
}
