package io.rowsieve.spark.internal;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Moves the Bloom terms of a filter below the transition from batches to rows. The other terms stay in a filter above
 * it, where whole-stage code generation still covers them. Safe for any number of threads.
 */
public final class ProbeRule extends ColumnarRule {
    private static final String ENABLED = "spark.sql.rowsieve.enabled";

    private final SparkSession session;

    /** Creates the rule for one session, whose settings it reads at every plan. */
    public ProbeRule(SparkSession session) {
        this.session = session;
    }

    @Override
    public Rule<SparkPlan> postColumnarTransitions() {
        return new MoveBloomTerms();
    }

    private final class MoveBloomTerms extends Rule<SparkPlan> {
        @Override
        public SparkPlan apply(SparkPlan plan) {
            return isEnabled() ? rewriteTree(plan) : plan;
        }
    }

    private boolean isEnabled() {
        String value = session.conf().get(ENABLED, "true").strip();
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException(ENABLED + " must be true or false, not '" + value + "'");
        }
        return Boolean.parseBoolean(value);
    }

    private static SparkPlan rewriteTree(SparkPlan plan) {
        SparkPlan node = plan.mapChildren(ProbeRule::rewriteTree);
        // A term such as rand() < 0.5 would choose other rows if it saw fewer of them.
        if (node instanceof FilterExec filter
                && filter.child() instanceof ColumnarToRowExec toRows
                && filter.condition().deterministic()) {
            return rewriteFilter(filter, toRows.child());
        }
        return node;
    }

    private static SparkPlan rewriteFilter(FilterExec filter, SparkPlan scan) {
        List<Expression> probed = new ArrayList<>();
        List<Expression> others = new ArrayList<>();
        for (Expression term : Conjunction.split(filter.condition())) {
            (BloomTerm.match(term, scan.output()).isPresent() ? probed : others).add(term);
        }
        if (probed.isEmpty()) {
            return filter;
        }
        SparkPlan rows = new ColumnarToRowExec(RowsieveProbeExec.of(Conjunction.join(probed), scan));
        SparkPlan rewritten = others.isEmpty() ? rows : new FilterExec(Conjunction.join(others), rows);
        rewritten.copyTagsFrom(filter);
        return rewritten;
    }
}
