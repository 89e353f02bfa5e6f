package io.rowsieve.spark.internal;

import io.rowsieve.Selection;
import io.rowsieve.spark.internal.delta.DeletedFlags;
import io.rowsieve.spark.internal.delta.DeltaScans;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.execution.SparkPlan;

/** Delta's test that a row is not deleted, over a scan whose column {@code ordinal} is our {@link DeletedFlags}. */
record NotDeletedTerm(int ordinal) implements Term, ProbeStep {
    static Optional<Term> match(Expression term, SparkPlan scan) {
        if (term instanceof EqualTo test
                && test.left() instanceof Attribute flags
                && test.right() instanceof Literal literal
                && Byte.valueOf(DeletedFlags.LIVE).equals(literal.value())) {
            return DeltaScans.ordinalOfFlags(scan, flags).map(NotDeletedTerm::new);
        }
        return Optional.empty();
    }

    @Override
    public boolean isFilter() {
        return false;
    }

    @Override
    public Optional<ProbeStep> prepare(SparkContext context) {
        return Optional.of(this);
    }

    @Override
    public Sieve start(ProbeMetrics metrics, int place) {
        return (batch, rows) -> {
            Selection live = ((DeletedFlags) batch.column(ordinal)).live();
            metrics.deletedRows().add((long) (live.size() - live.count()));
            rows.and(live);
        };
    }
}
