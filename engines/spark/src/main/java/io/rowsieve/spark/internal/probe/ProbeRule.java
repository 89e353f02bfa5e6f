package io.rowsieve.spark.internal.probe;

import io.rowsieve.spark.internal.catalyst.Conjunction;
import io.rowsieve.spark.internal.catalyst.Settings;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Moves each {@link Term} of a filter below the transition from batches to rows. The other terms stay in the filter,
 * where whole-stage code generation still covers them. Safe for any number of threads.
 */
public final class ProbeRule extends Rule<SparkPlan> {
    private final SparkSession session;

    public ProbeRule(SparkSession session) {
        this.session = session;
    }

    @Override
    public SparkPlan apply(SparkPlan plan) {
        return Settings.isOn(session) ? rewriteTree(plan) : plan;
    }

    private static SparkPlan rewriteTree(SparkPlan plan) {
        SparkPlan node = plan.mapChildren(ProbeRule::rewriteTree);
        // A term such as rand() < 0.5 would choose other rows if it saw fewer of them.
        return node instanceof FilterExec filter && filter.condition().deterministic() ? rewriteFilter(filter) : node;
    }

    private static SparkPlan rewriteFilter(FilterExec filter) {
        List<Expression> terms = Conjunction.split(filter.condition());
        List<Expression> others = new ArrayList<>();
        SparkPlan rows = filter.child();
        for (Expression term : terms) {
            Optional<SparkPlan> narrowed = sink(
                    term, rows, batches -> Term.match(term, scanOf(batches)).isPresent());
            if (narrowed.isPresent()) {
                rows = narrowed.get();
            } else {
                others.add(term);
            }
        }
        for (Expression term : others) {
            if (PredicateTerm.isPlain(term)) {
                rows = sink(term, rows, ProbeRule::hasFilter).orElse(rows);
            }
        }
        if (rows.fastEquals(filter.child())) {
            return filter;
        }
        SparkPlan rewritten = others.isEmpty() ? rows : new FilterExec(Conjunction.join(others), rows);
        rewritten.copyTagsFrom(filter);
        return rewritten;
    }

    /** Returns the plan with the term applied to its batches, if it has any and the term can get there. */
    private static Optional<SparkPlan> sink(Expression term, SparkPlan plan, Predicate<SparkPlan> takesIt) {
        if (plan instanceof ColumnarToRowExec toRows) {
            return Optional.of(toRows.child())
                    .filter(takesIt)
                    .map(batches -> new ColumnarToRowExec(RowsieveProbeExec.over(batches, List.of(term))));
        }
        // Spark puts a projection over any scan that reads _metadata, as one with deletion vectors does.
        if (plan instanceof ProjectExec project && canPass(term, project)) {
            return sink(term, project.child(), takesIt).map(narrowed -> project.mapChildren(child -> narrowed));
        }
        return Optional.empty();
    }

    private static boolean canPass(Expression term, ProjectExec project) {
        List<Expression> columns = Release.toJava(project.expressions());
        List<Expression> unchanged =
                columns.stream().filter(Attribute.class::isInstance).toList();
        return columns.stream().allMatch(Expression::deterministic)
                && term.references().forall(needed -> unchanged.stream().anyMatch(needed::semanticEquals));
    }

    private static SparkPlan scanOf(SparkPlan batches) {
        return batches instanceof RowsieveProbeExec probe ? probe.child() : batches;
    }

    private static boolean hasFilter(SparkPlan batches) {
        return batches instanceof RowsieveProbeExec probe && probe.filterCount() > 0;
    }
}
