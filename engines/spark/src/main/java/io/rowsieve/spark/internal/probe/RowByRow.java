package io.rowsieve.spark.internal.probe;

import io.rowsieve.Selection;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Predicate$;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** A term that Spark's own code evaluates, {@linkplain #bind bound} to the batch's columns. */
record RowByRow(Expression bound) implements ProbeStep {
    static Expression bind(Expression term, SparkPlan scan) {
        return BindReferences.bindReference(
                term, package$.MODULE$.AttributeSeq(scan.output().toList()), false);
    }

    static void keepWhere(BasePredicate predicate, ColumnarBatch batch, Selection rows) {
        for (int row = rows.nextSelected(0); row >= 0; row = rows.nextSelected(row + 1)) {
            if (!mayPass(predicate, batch, row)) {
                rows.remove(row);
            }
        }
    }

    /** A row that cannot be decoded passes, since an earlier term may have kept Spark from reading it. */
    private static boolean mayPass(BasePredicate predicate, ColumnarBatch batch, int row) {
        try {
            return predicate.eval(batch.getRow(row));
        } catch (RuntimeException undecodable) {
            return true;
        }
    }

    @Override
    public Sieve start(ProbeMetrics metrics, int place) {
        BasePredicate predicate = Predicate$.MODULE$.createInterpreted(bound);
        return (batch, rows) -> keepWhere(predicate, batch, rows);
    }
}
