package io.rowsieve.spark.invariants;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.ReusedSubqueryExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import scala.collection.Seq;

/** The tests' own ways through a plan. */
public final class Nodes {
    private Nodes() {}

    static <T> List<T> list(Seq<T> elements) {
        return IntStream.range(0, elements.size()).mapToObj(elements::apply).toList();
    }

    /** Takes the names of classes, without {@code Exec}. */
    static boolean is(SparkPlan node, String names) {
        return List.of(names.split(" ", -1))
                .contains(node.getClass().getSimpleName().replaceFirst("Exec$", ""));
    }

    @SuppressWarnings("ReferenceEquality") // Equal exchanges can still run twice.
    static boolean same(SparkPlan one, SparkPlan other) {
        return one == other;
    }

    static boolean isDeterministic(SparkPlan node) {
        return list(node.expressions()).stream().allMatch(Expression::deterministic);
    }

    /** The plans whose rows a node reads, as they ran. */
    static List<SparkPlan> inputs(SparkPlan node) {
        if (node instanceof AdaptiveSparkPlanExec adaptive) {
            return List.of(adaptive.executedPlan());
        } else if (node instanceof QueryStageExec stage) {
            return List.of(stage.plan());
        } else if (node instanceof ReusedExchangeExec reuse) {
            return List.of(reuse.child());
        } else if (node instanceof ReusedSubqueryExec reuse) {
            return List.of(reuse.child());
        }
        return list(node.children());
    }

    /** Each node once, with those of subqueries and, if asked, of cached plans and of branches that Spark dropped. */
    public static List<SparkPlan> all(SparkPlan plan, boolean everything) {
        Set<SparkPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<SparkPlan> nodes = new ArrayList<>(List.of(plan));
        for (int i = 0; i < nodes.size(); i++) {
            SparkPlan node = nodes.get(i);
            List<SparkPlan> next = new ArrayList<>(inputs(node));
            next.addAll(list(node.subqueries()));
            if (everything && node instanceof InMemoryTableScanExec scan) {
                next.add(scan.relation().cachedPlan());
            } else if (everything && node instanceof AdaptiveSparkPlanExec adaptive) {
                next.add(adaptive.inputPlan());
            }
            next.stream().filter(seen::add).forEach(nodes::add);
        }
        return nodes;
    }
}
