package io.rowsieve.spark.internal.catalyst;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;

/**
 * Keeps what our rules must remember of a query, as values of named types, on the nodes that they concern. A rule serves
 * a whole session and is handed one plan at a time, so only a node lives as long as its query. Spark's copies of a node
 * start with its state, and then go their own way.
 */
public final class PlannerState {
    private static final TreeNodeTag<Map<Class<?>, Object>> BY_TYPE = new TreeNodeTag<>("rowsieve");

    private PlannerState() {}

    public static <T> Optional<T> of(TreeNode<?> node, Class<T> type) {
        return Optional.ofNullable(type.cast(all(node).get(type)));
    }

    /** Replaces the node's state of the same type. */
    public static void put(TreeNode<?> node, Object state) {
        Map<Class<?>, Object> changed = new HashMap<>(all(node));
        changed.put(state.getClass(), state);
        node.setTagValue(BY_TYPE, changed);
    }

    private static Map<Class<?>, Object> all(TreeNode<?> node) {
        return node.getTagValue(BY_TYPE).getOrElse(Map::of);
    }
}
