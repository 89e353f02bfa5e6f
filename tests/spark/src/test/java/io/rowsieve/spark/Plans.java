package io.rowsieve.spark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ReusedSubqueryExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import scala.collection.Seq;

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
        return nodes(query.queryExecution().executedPlan());
    }

    public static List<SparkPlan> nodes(SparkPlan plan) {
        List<SparkPlan> nodes = new ArrayList<>();
        collect(plan, Collections.newSetFromMap(new IdentityHashMap<>()), nodes);
        return nodes;
    }

    private static void collect(SparkPlan node, Set<SparkPlan> seen, List<SparkPlan> nodes) {
        if (!seen.add(node)) {
            return;
        }
        nodes.add(node);
        if (node instanceof AdaptiveSparkPlanExec adaptive) {
            collect(adaptive.executedPlan(), seen, nodes);
        } else if (node instanceof QueryStageExec stage) {
            collect(stage.plan(), seen, nodes);
        } else if (node instanceof ReusedExchangeExec reuse) {
            collect(reuse.child(), seen, nodes);
        } else if (node instanceof ReusedSubqueryExec reuse) {
            collect(reuse.child(), seen, nodes);
        }
        for (Seq<SparkPlan> parts : List.<Seq<SparkPlan>>of(node.children(), node.subqueries())) {
            for (int i = 0; i < parts.size(); i++) {
                collect(parts.apply(i), seen, nodes);
            }
        }
    }
}
