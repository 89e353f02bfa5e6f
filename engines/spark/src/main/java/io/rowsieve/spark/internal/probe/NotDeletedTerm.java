package io.rowsieve.spark.internal.probe;

import io.rowsieve.Selection;
import io.rowsieve.spark.internal.batch.DeletedFlags;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;

/** The test that a row is not deleted, over a scan whose column {@code ordinal} is our {@link DeletedFlags}. */
record NotDeletedTerm(int ordinal) implements ProbeStep {
    static Optional<Term> match(Expression term, SparkPlan plan) {
        if (term instanceof EqualTo test
                && test.right() instanceof Literal literal
                && Byte.valueOf(DeletedFlags.LIVE).equals(literal.value())
                && plan instanceof FileSourceScanExec scan
                && scan.relation().fileFormat() instanceof DeletedFlags.Source format
                && format.flagsColumn().isPresent()) {
            int ordinal = scan.requiredSchema().fieldIndex(format.flagsColumn().get());
            if (scan.output().apply(ordinal).semanticEquals(test.left())) {
                return Optional.of(new NotDeletedTerm(ordinal));
            }
        }
        return Optional.empty();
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
