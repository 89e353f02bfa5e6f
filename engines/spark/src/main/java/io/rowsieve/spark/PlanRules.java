package io.rowsieve.spark;

import io.rowsieve.spark.internal.catalyst.Settings;
import io.rowsieve.spark.internal.join.FiltersAcrossStages;
import io.rowsieve.spark.internal.join.FiltersWithinStages;
import io.rowsieve.spark.internal.join.TopRule;
import io.rowsieve.spark.internal.probe.ProbeRule;
import io.rowsieve.spark.internal.report.RecentJoins;
import io.rowsieve.spark.internal.scan.ScanRule;
import io.rowsieve.spark.internal.scan.SkipRule;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;

/** The extension's rules, in their order. Spark applies columnar rules to each stage, or to a plan that has none. */
final class PlanRules extends ColumnarRule {
    private final SparkSession session;

    private PlanRules(SparkSession session) {
        this.session = session;
        RecentJoins.listenTo(session.sparkContext());
    }

    /** Adds the rules to a session that is being built. */
    static void install(SparkSessionExtensions extensions) {
        Settings.register();
        RecentJoins.install(extensions);
        // An adaptive plan meets columnar rules only as it runs. This lets EXPLAIN show the scans before that.
        extensions.injectQueryStagePrepRule(ScanRule::new);
        extensions.injectQueryStagePrepRule(FiltersAcrossStages::new);
        extensions.injectColumnar(PlanRules::new);
    }

    @Override
    public Rule<SparkPlan> preColumnarTransitions() {
        return new Rule<>() {
            @Override
            public SparkPlan apply(SparkPlan plan) {
                SparkPlan filtered = new FiltersWithinStages(session).apply(new ScanRule(session).apply(plan));
                return new TopRule(session).apply(filtered);
            }
        };
    }

    @Override
    public Rule<SparkPlan> postColumnarTransitions() {
        return new Rule<>() {
            @Override
            public SparkPlan apply(SparkPlan plan) {
                return new SkipRule(session).apply(new ProbeRule(session).apply(plan));
            }
        };
    }
}
