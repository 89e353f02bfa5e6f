package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SubqueryAdaptiveBroadcastExec;
import org.apache.spark.sql.execution.SubqueryBroadcastExec;
import org.apache.spark.sql.execution.adaptive.ExchangeQueryStageExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeLike;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import scala.collection.Seq;

/** The parts of a plan that serve more than one reader. A filter for one of the readers would end that. */
final class Sharing {
    /** How often each exchange and join occurs, by its canonical form. */
    private final Map<SparkPlan, Integer> copies = new HashMap<>();

    private final Map<ExprId, Integer> scansOfColumn = new HashMap<>();

    /** The nodes of the broadcasts from which partitions are pruned. Spark finds those by their likeness to a copy. */
    private final Set<SparkPlan> pruning = Trees.newNodeSet();

    private boolean prunesThroughShuffle;

    Sharing(SparkPlan plan) {
        List<SparkPlan> nodes = Trees.nodesWithin(plan);
        List<SparkPlan> everyNode = new ArrayList<>(nodes);
        Set<ExprId> pruningKeys = new HashSet<>();
        for (SparkPlan node : nodes) {
            for (SparkPlan subquery : Release.toJava(node.subqueries())) {
                List<SparkPlan> inSubquery = Trees.nodesWithin(subquery);
                if (subquery instanceof SubqueryAdaptiveBroadcastExec adaptive) {
                    addColumns(adaptive.buildKeys(), pruningKeys);
                    prunesThroughShuffle |= inSubquery.stream().anyMatch(ShuffleExchangeLike.class::isInstance);
                } else if (subquery instanceof SubqueryBroadcastExec planned) {
                    addColumns(planned.buildKeys(), pruningKeys);
                } else {
                    everyNode.addAll(inSubquery);
                }
            }
        }
        for (SparkPlan node : everyNode) {
            if (node instanceof Exchange || node instanceof ExchangeQueryStageExec || node instanceof BaseJoinExec) {
                copies.merge(node.canonicalized(), 1, Integer::sum);
            }
        }
        for (SparkPlan node : Trees.nodes(plan)) {
            List<ExprId> columns = columnsOf(node);
            if (node.children().isEmpty()) {
                columns.forEach(column -> scansOfColumn.merge(column, 1, Integer::sum));
            } else if (Trees.isBroadcast(node) && !Collections.disjoint(columns, pruningKeys)) {
                pruning.addAll(Trees.nodes(node));
            }
        }
    }

    /** Whether a filter that crosses an exchange leaves all that is shared as it is. */
    boolean allows(Route route) {
        // Copies of the whole join get the same filter, and so stay alike.
        int joins = copies.getOrDefault(route.join().canonicalized(), 1);
        return !pruning.contains(route.scan())
                // Spark may put one stage in the place of both copies of a subtree, if they have the same columns.
                && scansOfColumn.getOrDefault(route.scanKey().get(0).exprId(), 1) == 1
                && route.target().crossed().stream()
                        .allMatch(exchange -> copies.getOrDefault(exchange.canonicalized(), 1) <= joins);
    }

    /** While a scan waited, Spark could plan such a broadcast anew, and then no longer find it for pruning. */
    boolean allowsWaiting() {
        return !prunesThroughShuffle;
    }

    private static List<ExprId> columnsOf(SparkPlan node) {
        return Release.toJava(node.output()).stream().map(Attribute::exprId).toList();
    }

    private static void addColumns(Seq<Expression> keys, Set<ExprId> columns) {
        for (Expression key : Release.toJava(keys)) {
            Release.toJava(key.references().toSeq()).forEach(column -> columns.add(column.exprId()));
        }
    }
}
