package io.rowsieve.spark.internal;

import io.rowsieve.spark.internal.delta.DeltaScans;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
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

    private ProbeRule(SparkSession session) {
        this.session = session;
    }

    /** Adds this rule to a session that is being built, after the one that takes over Delta's scans. */
    public static void install(SparkSessionExtensions extensions) {
        // An adaptive plan meets columnar rules only as it runs. This lets EXPLAIN show the scans before that.
        extensions.injectQueryStagePrepRule(DeltaScans::new);
        extensions.injectColumnar(session -> new ColumnarRule() {
            @Override
            public Rule<SparkPlan> preColumnarTransitions() {
                return new DeltaScans(session);
            }

            @Override
            public Rule<SparkPlan> postColumnarTransitions() {
                return new ProbeRule(session);
            }
        });
    }

    @Override
    public SparkPlan apply(SparkPlan plan) {
        return Switch.EVERYTHING.isOn(session) ? rewriteTree(plan) : plan;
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
            Optional<SparkPlan> narrowed = sink(term, rows);
            if (narrowed.isPresent()) {
                rows = narrowed.get();
            } else {
                others.add(term);
            }
        }
        if (others.size() == terms.size()) {
            return filter;
        }
        SparkPlan rewritten = others.isEmpty() ? rows : new FilterExec(Conjunction.join(others), rows);
        rewritten.copyTagsFrom(filter);
        return rewritten;
    }

    /** Returns the plan with the term applied to its batches, if it has any and the term can get there. */
    private static Optional<SparkPlan> sink(Expression term, SparkPlan plan) {
        if (plan instanceof ColumnarToRowExec toRows) {
            return probe(term, toRows.child()).map(ColumnarToRowExec::new);
        }
        // Spark puts a projection over any scan that reads _metadata, as one with deletion vectors does.
        if (plan instanceof ProjectExec project && canPass(term, project)) {
            return sink(term, project.child()).map(narrowed -> project.mapChildren(child -> narrowed));
        }
        return Optional.empty();
    }

    private static boolean canPass(Expression term, ProjectExec project) {
        List<?> columns = Release.toJava(project.projectList());
        List<Expression> unchanged = new ArrayList<>();
        for (Object column : columns) {
            if (!((Expression) column).deterministic()) {
                return false;
            }
            if (column instanceof Attribute attribute) {
                unchanged.add(attribute);
            }
        }
        return term.references().forall(needed -> unchanged.stream().anyMatch(needed::semanticEquals));
    }

    private static Optional<SparkPlan> probe(Expression term, SparkPlan batches) {
        if (batches instanceof RowsieveProbeExec probe) {
            return Term.match(term, probe.child())
                    .map(matched -> Release.probe(new And(probe.condition(), term), probe.child()));
        }
        return Term.match(term, batches).map(matched -> Release.probe(term, batches));
    }
}
