package io.rowsieve.spark.internal.probe;

import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;

/** A term of a condition that can be applied to a scan's batches. */
interface Term {
    static Optional<Term> match(Expression term, SparkPlan scan) {
        return NotDeletedTerm.match(term, scan)
                .or(() -> FilterTerm.match(term, scan))
                .or(() -> TopTerm.match(term, scan));
    }

    /** Call it once the plan's subqueries have run. Gives nothing if no row can pass. */
    Optional<ProbeStep> prepare(SparkContext context);
}
