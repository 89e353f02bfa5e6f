package io.rowsieve.spark.invariants;

import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.util.QueryExecutionListener;

/** For the script {@code sparks-suites}: prints a line for each query of Spark's tests that we probed, and checks it. */
public final class Witness implements QueryExecutionListener {
    @Override
    public void onSuccess(String action, QueryExecution query, long nanos) {
        SparkPlan plan = query.executedPlan();
        if (Nodes.all(plan, false).stream().anyMatch(node -> node.nodeName().equals("RowsieveProbe"))) {
            System.out.println("Rowsieve probed a query " + Invariants.reachedBy(plan));
            Invariants.brokenBy(plan).forEach(finding -> System.out.println("Rowsieve broke invariant " + finding));
        }
    }

    @Override
    public void onFailure(String action, QueryExecution query, Exception failure) {}
}
