package io.rowsieve.spark.internal.join.safety;

import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.join.route.Merges;
import io.rowsieve.spark.internal.join.route.Operators;
import io.rowsieve.spark.internal.join.route.Refusal;
import io.rowsieve.spark.internal.join.route.Repeats;
import io.rowsieve.spark.internal.release.Release;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.execution.exchange.Exchange;

/** Sums up the {@link Operators} of a plan, with its stages, subqueries and cached plans. Each node is judged once. */
final class PlanFacts {
    /**
     * What holds of a node and of all that it reads.
     *
     * @param observedInStage whether an observer lies above the exchanges below the node
     * @param counts how many nodes count their rows for a MERGE
     */
    record Summary(
            boolean known, boolean streaming, boolean observed, boolean observedInStage, int counts, Repeats repeats) {
        /** Gives the reason why no filter at all is safe in this part of a plan, if there is one. */
        Optional<Refusal> notUnderstood() {
            if (streaming) {
                return Optional.of(Refusal.STREAMING);
            }
            return known ? Optional.empty() : Optional.of(Refusal.UNKNOWN_OPERATOR);
        }

        private Summary reading(Summary input, boolean inSameStage) {
            return new Summary(
                    known && input.known,
                    streaming || input.streaming,
                    observed || input.observed,
                    observedInStage || (inSameStage && input.observedInStage),
                    counts + input.counts,
                    repeats.and(input.repeats));
        }
    }

    private final IdentityHashMap<SparkPlan, Summary> summaries = new IdentityHashMap<>();
    private final IdentityHashMap<SparkPlan, SparkPlan> topOfStage = new IdentityHashMap<>();

    PlanFacts(SparkPlan plan) {
        topOfStage.put(plan, plan);
        for (SparkPlan node : Trees.nodes(plan)) {
            for (SparkPlan child : Trees.children(node)) {
                topOfStage.put(child, child instanceof Exchange ? child : topOfStage.get(node));
            }
        }
    }

    Summary of(SparkPlan node) {
        Summary summary = summaries.get(node);
        if (summary == null) {
            summary = summarize(node);
            summaries.put(node, summary);
        }
        return summary;
    }

    /** Of the exchange that ends a node's stage, or else of the whole plan. */
    Summary ofStage(SparkPlan node) {
        return of(Objects.requireNonNull(topOfStage.get(node)));
    }

    private Summary summarize(SparkPlan node) {
        boolean observes = Operators.observes(node);
        boolean streaming = node.logicalLink().exists(logical -> logical.isStreaming());
        Summary summary = new Summary(
                Operators.isKnown(node),
                streaming,
                observes,
                observes,
                Merges.counts(node) ? 1 : 0,
                Operators.repeats(node));
        boolean isLeaf = node.children().isEmpty();
        for (SparkPlan input : inputs(node)) {
            summary = summary.reading(of(input), !isLeaf && !(input instanceof Exchange));
        }
        for (SparkPlan subquery : Release.toJava(node.subqueries())) {
            summary = summary.reading(of(subquery), false);
        }
        return summary;
    }

    /** What a node reads, as Spark planned it: a cached plan too, and never our draft. */
    static List<SparkPlan> inputs(SparkPlan node) {
        if (node instanceof InMemoryTableScanExec scan) {
            return List.of(scan.relation().cachedPlan());
        }
        return Trees.inputs(node).stream()
                .map(input -> input instanceof RowsieveDraftExec draft ? draft.stock() : input)
                .toList();
    }
}
