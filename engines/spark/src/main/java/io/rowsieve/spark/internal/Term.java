package io.rowsieve.spark.internal;

import io.rowsieve.spark.internal.join.JoinTerm;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;

/** A term of a condition that can be applied to a scan's batches. */
public interface Term {
    static Optional<Term> match(Expression term, SparkPlan scan) {
        return NotDeletedTerm.match(term, scan)
                .or(() -> BloomTerm.match(term, scan))
                .or(() -> JoinTerm.match(term, scan));
    }

    /** Whether it probes keys, and so has {@link FilterMetrics}. */
    boolean isFilter();

    /** Call it once the plan's subqueries have run. Gives nothing if no row can pass. */
    Optional<ProbeStep> prepare(SparkContext context);
}
