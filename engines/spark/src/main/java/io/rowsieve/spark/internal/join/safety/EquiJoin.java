package io.rowsieve.spark.internal.join.safety;

import io.rowsieve.spark.internal.batch.KeyColumn;
import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.release.Release;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.ExistenceJoin;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.LeftSemi$;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import scala.collection.Seq;

/** One of Spark's joins on equal keys, and what its type allows. A type that is not named here allows nothing. */
record EquiJoin(SparkPlan node, Side left, Side right) {
    /**
     * @param key the parts of the key that are columns, by their place in it. Spark wraps a null-safe, floating-point
     *     or collated part in an expression, so none of those is here
     * @param needsMatch whether a row of this side that has no match leaves no trace in the result
     * @param passesRows whether dropping rows of this side does no more than drop the result's rows that they made
     */
    record Side(SparkPlan plan, Map<Integer, Attribute> key, boolean needsMatch, boolean passesRows) {}

    static boolean isOne(SparkPlan node) {
        return node instanceof BaseJoinExec && Operators.passage(node) == Operators.Passage.JOIN;
    }

    static Optional<EquiJoin> match(SparkPlan node) {
        if (!isOne(node)) {
            return Optional.empty();
        }
        BaseJoinExec join = (BaseJoinExec) node;
        JoinType type = join.joinType();
        boolean inner = type instanceof InnerLike;
        boolean semi = type instanceof LeftSemi$;
        boolean keepsLeft = type instanceof LeftOuter$ || type instanceof LeftAnti$ || type instanceof ExistenceJoin;
        boolean keepsRight = type instanceof RightOuter$;
        // For NOT IN, a null on the right matters, and so does whether there is any row.
        boolean notIn = node instanceof BroadcastHashJoinExec broadcast && broadcast.isNullAwareAntiJoin();
        List<SparkPlan> sides = Trees.children(node);
        return Optional.of(new EquiJoin(
                node,
                new Side(
                        sides.get(0),
                        columnsOf(join.leftKeys()),
                        inner || semi || keepsRight,
                        inner || semi || keepsLeft),
                new Side(
                        sides.get(1),
                        columnsOf(join.rightKeys()),
                        inner || semi || (keepsLeft && !notIn),
                        inner || semi || keepsRight)));
    }

    private static Map<Integer, Attribute> columnsOf(Seq<Expression> key) {
        Map<Integer, Attribute> columns = new TreeMap<>();
        List<Expression> parts = Release.toJava(key);
        for (int i = 0; i < parts.size(); i++) {
            int place = i;
            KeyColumn.columnIn(parts.get(i)).ifPresent(column -> columns.put(place, column));
        }
        return columns;
    }

    @SuppressWarnings("ReferenceEquality") // The sides of a self-join can be equal.
    Side other(Side side) {
        return side == left ? right : left;
    }

    /** Returns the column of a side that has the same value as {@code column} in each row of the result. */
    Optional<Attribute> equalColumn(Attribute column, Side side) {
        if (side.plan.outputSet().contains(column)) {
            return Optional.of(column);
        }
        if (!left.needsMatch || !right.needsMatch) {
            return Optional.empty();
        }
        return other(side).key.entrySet().stream()
                .filter(part -> part.getValue().exprId().equals(column.exprId()))
                .flatMap(part -> Optional.ofNullable(side.key.get(part.getKey())).stream())
                .findFirst();
    }
}
