package io.rowsieve.spark.internal.join.safety;

import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningExpression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * Numbers plans so that two have the same number if Spark might run one for both. Spark compares canonical forms whole,
 * where this takes each node once. It overlooks the pruning of partitions, which Spark may yet drop from one copy.
 */
final class Likeness {
    private final IdentityHashMap<SparkPlan, Integer> ofCanonicalNode = new IdentityHashMap<>();
    private final Map<List<Object>, Integer> ofDescription = new HashMap<>();

    int of(SparkPlan node) {
        return ofCanonical(node.canonicalized());
    }

    /** The number that a broadcast of these rows has, whatever its key. */
    int ofBroadcast(SparkPlan rows) {
        return number(List.of(BroadcastExchangeExec.class, of(rows)));
    }

    private int ofCanonical(SparkPlan node) {
        Integer number = ofCanonicalNode.get(node);
        if (number == null) {
            List<Object> description = new ArrayList<>(List.of(node.getClass()));
            description.addAll(arguments(node));
            Trees.children(node).forEach(child -> description.add(ofCanonical(child)));
            number = number(description);
            ofCanonicalNode.put(node, number);
        }
        return number;
    }

    private int number(List<Object> description) {
        return ofDescription.computeIfAbsent(description, first -> ofDescription.size());
    }

    private static List<?> arguments(SparkPlan node) {
        if (node instanceof BroadcastExchangeExec) {
            return List.of();
        }
        // Its equals goes by this, and not by its arguments.
        return node instanceof BatchScanExec scan
                ? List.of(scan.batch())
                : relevant(node.productIterator().toList());
    }

    private static List<@Nullable Object> relevant(Seq<?> arguments) {
        List<@Nullable Object> relevant = new ArrayList<>();
        for (Object argument : Release.toJava(arguments)) {
            if (!(argument instanceof SparkPlan || argument instanceof DynamicPruningExpression)) {
                relevant.add(argument instanceof Seq<?> list ? relevant(list) : argument);
            }
        }
        return relevant;
    }
}
