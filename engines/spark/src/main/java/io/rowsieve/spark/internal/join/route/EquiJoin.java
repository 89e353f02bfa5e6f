package io.rowsieve.spark.internal.join.route;

import io.rowsieve.spark.internal.batch.JoinKey;
import io.rowsieve.spark.internal.catalyst.Trees;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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
public record EquiJoin(SparkPlan node, Side left, Side right) {
    /**
     * One input of the join.
     *
     * @param key the parts of the key that a filter can hold, by their place in it. Spark writes a null-safe part as
     *     two that are never null
     * @param needsMatch whether a row of this side that has no match leaves no trace in the result
     * @param passesRows whether dropping rows of this side does no more than drop the result's rows that they made
     */
    public record Side(SparkPlan plan, Map<Integer, Expression> key, boolean needsMatch, boolean passesRows) {}

    public static boolean isOne(SparkPlan node) {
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
                        partsOf(join.leftKeys()),
                        inner || semi || keepsRight,
                        inner || semi || keepsLeft),
                new Side(
                        sides.get(1),
                        partsOf(join.rightKeys()),
                        inner || semi || (keepsLeft && !notIn),
                        inner || semi || keepsRight)));
    }

    private static Map<Integer, Expression> partsOf(Seq<Expression> key) {
        Map<Integer, Expression> parts = new TreeMap<>();
        for (int i = 0; i < key.size(); i++) {
            int place = i;
            JoinKey.partOf(key.apply(i)).ifPresent(part -> parts.put(place, part));
        }
        return parts;
    }

    @SuppressWarnings("ReferenceEquality") // The sides of a self-join can be equal.
    Side other(Side side) {
        return side == left ? right : left;
    }

    @SuppressWarnings("ReferenceEquality")
    void refuse(Side side, Refusal reason) {
        JoinNote.of(node).refuse(node, side == left, reason);
    }

    /** Returns a formula of a side's columns that has the same value as {@code formula} in each row of the result. */
    Optional<Expression> equalPart(Expression formula, Side side) {
        if (formula.references().subsetOf(side.plan.outputSet())) {
            return Optional.of(formula);
        }
        if (!left.needsMatch || !right.needsMatch) {
            return Optional.empty();
        }
        return other(side).key.entrySet().stream()
                .filter(part -> part.getValue().semanticEquals(formula))
                .flatMap(part -> Optional.ofNullable(side.key.get(part.getKey())).stream())
                .findFirst();
    }
}
