package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.KeyColumn;
import io.rowsieve.spark.internal.KeyStep;
import io.rowsieve.spark.internal.ProbeStep;
import io.rowsieve.spark.internal.Term;
import io.rowsieve.spark.internal.release.Release;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;

/** The probe of one of our join filters. */
public record JoinTerm(InJoinFilter test, SparkPlan scan) implements Term {
    public static Optional<Term> match(Expression term, SparkPlan scan) {
        return term instanceof InJoinFilter test ? Optional.of(new JoinTerm(test, scan)) : Optional.empty();
    }

    static List<KeyColumn> columns(List<? extends Expression> key, SparkPlan plan) {
        return key.stream()
                .map(column -> KeyColumn.match(column, plan.output(), /* runtimeHashed= */ false)
                        .orElseThrow(() -> new IllegalStateException("a later plan rule changed the key " + column)))
                .toList();
    }

    @Override
    public boolean isFilter() {
        return true;
    }

    @Override
    public Optional<ProbeStep> prepare(SparkContext context) {
        List<KeyColumn> key = columns(Release.toJava(test.children()), scan);
        return Optional.of(new KeyStep(key, test.source.share(context), test.mayPause));
    }
}
