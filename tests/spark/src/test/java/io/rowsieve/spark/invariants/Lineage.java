package io.rowsieve.spark.invariants;

import static io.rowsieve.spark.invariants.Nodes.inputs;
import static io.rowsieve.spark.invariants.Nodes.is;
import static io.rowsieve.spark.invariants.Nodes.list;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import scala.collection.Seq;

/** Follows a column up a plan, where the extension follows keys down. */
final class Lineage {
    private static final String KEEP_COLUMNS_IN_PLACE = "Filter Sort ShuffleExchange BroadcastExchange ReusedExchange"
            + " AQEShuffleRead ShuffleQueryStage BroadcastQueryStage TableCacheQueryStage ColumnarToRow InputAdapter"
            + " WholeStageCodegen RowsieveProbe MergeableProbe RowsieveSource Union";

    private Lineage() {}

    /** The node's columns by whose value it loses rows, if an input loses all rows with some value of {@code columns}. */
    static Set<ExprId> lift(SparkPlan node, int input, Set<ExprId> columns) {
        Set<ExprId> lifted = new HashSet<>();
        if (!Nodes.isDeterministic(node)) {
            return lifted;
        }
        if (is(node, KEEP_COLUMNS_IN_PLACE)) {
            List<Attribute> from = list(inputs(node).get(input).output());
            for (int i = 0; i < from.size(); i++) {
                if (columns.contains(from.get(i).exprId())) {
                    lifted.add(node.output().apply(i).exprId());
                }
            }
        } else if (node instanceof ProjectExec project) {
            lifted.addAll(named(project.projectList(), columns));
        } else if (node instanceof BaseAggregateExec aggregate) {
            lifted.addAll(named(aggregate.resultExpressions(), named(aggregate.groupingExpressions(), columns)));
        } else if (node instanceof BaseJoinExec join && keepsSide(join, input)) {
            lifted.addAll(columns);
            for (int i = 0; matchesBothSides(join) && i < join.leftKeys().size(); i++) {
                if (isOneOf(keys(join, input).get(i), columns)
                        && bare(keys(join, 1 - input).get(i)) instanceof Attribute equal) {
                    lifted.add(equal.exprId());
                }
            }
        }
        return lifted;
    }

    /** The node's columns that have no value but those in one column of an exchange. */
    static Set<ExprId> drawnFrom(SparkPlan node, SparkPlan exchange, int ordinal) {
        if (Nodes.same(node, exchange)) {
            return Set.of(node.output().apply(ordinal).exprId());
        }
        Set<ExprId> columns = new HashSet<>();
        List<SparkPlan> inputs = is(node, "Union") ? List.of() : inputs(node);
        for (int i = 0; i < inputs.size(); i++) {
            columns.addAll(lift(node, i, drawnFrom(inputs.get(i), exchange, ordinal)));
        }
        return columns;
    }

    static List<Expression> keys(BaseJoinExec join, int side) {
        return list(side == 0 ? join.leftKeys() : join.rightKeys());
    }

    static boolean isOneOf(Expression value, Set<ExprId> columns) {
        return bare(value) instanceof Attribute column && columns.contains(column.exprId());
    }

    static String typeOf(BaseJoinExec join) {
        return join.joinType().getClass().getSimpleName().replace("$", "");
    }

    static boolean matchesBothSides(BaseJoinExec join) {
        return List.of("Inner", "Cross", "LeftSemi").contains(typeOf(join));
    }

    private static boolean keepsSide(BaseJoinExec join, int side) {
        return matchesBothSides(join)
                || (side == 0 ? List.of("LeftOuter", "LeftAnti", "ExistenceJoin") : List.of("RightOuter"))
                        .contains(typeOf(join));
    }

    private static Set<ExprId> named(Seq<NamedExpression> definitions, Set<ExprId> columns) {
        Set<ExprId> names = new HashSet<>();
        for (NamedExpression definition : list(definitions)) {
            if (isOneOf((Expression) definition, columns)) {
                names.add(definition.exprId());
            }
        }
        return names;
    }

    private static Expression bare(Expression value) {
        if (value instanceof Cast cast && Cast.canUpCast(cast.child().dataType(), cast.dataType())) {
            return bare(cast.child());
        }
        return value instanceof Alias alias ? bare(alias.child()) : value;
    }
}
