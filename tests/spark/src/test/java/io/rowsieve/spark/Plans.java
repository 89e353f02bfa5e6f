package io.rowsieve.spark;

import io.rowsieve.spark.invariants.Nodes;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SparkPlan;

/** Looks into the final plan of a query that has run. */
public final class Plans {
    private Plans() {}

    public static List<SparkPlan> probes(Dataset<?> query) {
        return nodes(query).stream()
                .filter(node -> node.nodeName().equals("RowsieveProbe"))
                .toList();
    }

    /** The probes that have join filters of ours. */
    public static List<SparkPlan> joinProbes(Dataset<?> query) {
        return probes(query).stream()
                .filter(probe -> probe.expressions().head().toString().contains("join_filter"))
                .toList();
    }

    /** The probes whose scans are set to skip. */
    public static List<SparkPlan> skipping(Dataset<?> query) {
        return probes(query).stream()
                .filter(probe -> probe.metrics().contains("numSkippedRows"))
                .toList();
    }

    public static long rowsDropped(List<SparkPlan> probes) {
        return metric(probes, "numInputRows") - metric(probes, "numOutputRows");
    }

    /** The filters that still probe a Bloom filter row by row. */
    public static List<SparkPlan> rowWiseProbes(Dataset<?> query) {
        return filtersOn("might_contain", query);
    }

    /** The filters that still drop Delta's deleted rows one at a time. */
    public static List<SparkPlan> rowWiseDeletes(Dataset<?> query) {
        return filtersOn("is_row_deleted", query);
    }

    private static List<SparkPlan> filtersOn(String text, Dataset<?> query) {
        return nodes(query).stream()
                .filter(node -> node instanceof FilterExec filter
                        && filter.condition().toString().contains(text))
                .toList();
    }

    public static long metric(List<SparkPlan> nodes, String name) {
        return nodes.stream().mapToLong(node -> node.longMetric(name).value()).sum();
    }

    /** Each node once, those of subqueries too. A reuse may be all that is left of a stage that ran. */
    public static List<SparkPlan> nodes(Dataset<?> query) {
        return Nodes.all(query.queryExecution().executedPlan(), /* everything= */ false);
    }
}
