package io.rowsieve.spark.internal;

import io.rowsieve.spark.internal.release.Bases;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/**
 * The plan node that narrows its child's batches by deletion vectors and Bloom filters. {@code EXPLAIN} shows it as {@code RowsieveProbe}.
 * Safe for any number of threads.
 */
public class RowsieveProbeExec extends Bases.UnaryPlan {
    private static final long serialVersionUID = 1;

    /** An AND of {@link Term}s, kept as an expression so that Spark runs and reuses the subqueries in it. */
    @SuppressWarnings("serial") // Each concrete expression is serializable, although the base class is not.
    private final Expression condition;

    private final SparkPlan child;

    /** Made on first use: most copies of a node never run, and each metric is registered with the driver. */
    private @Nullable ProbeMetrics probeMetrics;

    /** Spark copies the node through this constructor, so its parameters are the product's elements. */
    public RowsieveProbeExec(Expression condition, SparkPlan child) {
        this.condition = condition;
        this.child = child;
    }

    Expression condition() {
        return condition;
    }

    SparkPlan child() {
        return child;
    }

    @Override
    public String nodeName() {
        return "RowsieveProbe";
    }

    @Override
    public RDD<ColumnarBatch> doExecuteColumnar() {
        JavaRDD<ColumnarBatch> batches = child.executeColumnar().toJavaRDD();
        List<ProbeStep> steps = new ArrayList<>();
        for (Expression expression : Conjunction.split(condition)) {
            Term term = Term.match(expression, child)
                    .orElseThrow(() -> new IllegalStateException("a later plan rule changed the term " + expression));
            Optional<ProbeStep> step = term.prepare(sparkContext());
            if (step.isEmpty()) {
                // No row passes, so none is read. The partitions stay, since the plan above may count on them.
                return batches.mapPartitions(unread -> Collections.<ColumnarBatch>emptyIterator(), true)
                        .rdd();
            }
            steps.add(step.get());
        }
        ProbeMetrics metrics = probeMetrics();
        return batches.mapPartitions(input -> new BatchProbe(input, steps, metrics), true)
                .rdd();
    }

    @Override
    public RDD<InternalRow> doExecute() {
        return new ColumnarToRowExec(this).execute();
    }

    @Override
    public boolean supportsColumnar() {
        return true;
    }

    private synchronized ProbeMetrics probeMetrics() {
        if (probeMetrics == null) {
            probeMetrics = ProbeMetrics.register(sparkContext());
        }
        return probeMetrics;
    }

    @Override
    public Map<String, SQLMetric> metrics() {
        return probeMetrics().byName();
    }

    @Override
    public Seq<Attribute> output() {
        return child.output().toList();
    }

    @Override
    public Partitioning outputPartitioning() {
        return child.outputPartitioning();
    }

    @Override
    public Seq<SortOrder> outputOrdering() {
        return child.outputOrdering().toList();
    }

    @Override
    public Seq<SparkPlan> children() {
        return Release.toScala(List.of(child));
    }

    @Override
    protected SparkPlan withChild(SparkPlan newChild) {
        return Release.probe(condition, newChild);
    }

    @Override
    public int productArity() {
        return 2;
    }

    @Override
    public Object productElement(int index) {
        return index == 0 ? condition : child;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof RowsieveProbeExec;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowsieveProbeExec that && condition.equals(that.condition) && child.equals(that.child);
    }

    @Override
    public int hashCode() {
        return 31 * condition.hashCode() + child.hashCode();
    }
}
