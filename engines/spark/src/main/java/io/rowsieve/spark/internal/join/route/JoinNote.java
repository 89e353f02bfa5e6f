package io.rowsieve.spark.internal.join.route;

import io.rowsieve.spark.internal.catalyst.PlannerState;
import io.rowsieve.spark.internal.filter.FilterSource;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * What became of a join's routes, over all the times that Spark planned it. It lies on the logical join, whose copies
 * inherit it. Nothing is decided by it. Safe for any number of threads.
 */
public final class JoinNote {
    private final Set<FilterSource> filters = Collections.newSetFromMap(new ConcurrentHashMap<>());
    private Verdict left = new Verdict(Refusal.NO_EQUAL_KEYS, -1);
    private Verdict right = left;

    /** @param plan the id of the physical join, which is new each time that Spark plans */
    private record Verdict(Refusal reason, int plan) {
        /** The latest plan that had a route knows best. A later one has none if the scan has become a stage. */
        Verdict or(Verdict next) {
            boolean isNews = next.plan != plan && next.reason.isOfARoute();
            return isNews || next.reason.compareTo(reason) > 0 ? next : this;
        }
    }

    private JoinNote() {}

    /** Returns a join's note, after giving it one if it has none. */
    public static JoinNote of(SparkPlan join) {
        return find(join).orElseGet(() -> {
            JoinNote note = new JoinNote();
            PlannerState.put(holderOf(join), note);
            return note;
        });
    }

    public static Optional<JoinNote> find(SparkPlan join) {
        return PlannerState.of(holderOf(join), JoinNote.class);
    }

    private static TreeNode<?> holderOf(SparkPlan join) {
        return join.logicalLink().isDefined() ? join.logicalLink().get() : join;
    }

    synchronized void refuse(SparkPlan join, boolean leftSide, Refusal reason) {
        if (leftSide) {
            left = left.or(new Verdict(reason, join.id()));
        } else {
            right = right.or(new Verdict(reason, join.id()));
        }
    }

    public synchronized Refusal reason(boolean leftSide) {
        return (leftSide ? left : right).reason;
    }

    /** Notes a filter that some plan had. Spark may have taken another plan. */
    public void add(FilterSource filter) {
        filters.add(filter);
    }

    public boolean has(FilterSource filter) {
        return filters.contains(filter);
    }
}
