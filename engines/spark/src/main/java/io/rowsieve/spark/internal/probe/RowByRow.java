package io.rowsieve.spark.internal.probe;

import io.rowsieve.spark.internal.batch.BatchCondition;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Predicate$;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.execution.SparkPlan;

/** A term that Spark's own code evaluates, {@linkplain #bind bound} to the batch's columns. */
record RowByRow(Expression bound) implements ProbeStep {
    static Expression bind(Expression term, SparkPlan scan) {
        return BindReferences.bindReference(
                term, package$.MODULE$.AttributeSeq(scan.output().toList()), false);
    }

    @Override
    public Sieve start(ProbeMetrics metrics, int place) {
        BasePredicate predicate = Predicate$.MODULE$.createInterpreted(bound);
        return (batch, rows) -> BatchCondition.keepWhere(predicate, batch, rows);
    }
}
