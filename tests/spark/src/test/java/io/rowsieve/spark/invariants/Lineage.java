package io.rowsieve.spark.invariants;

import static io.rowsieve.spark.invariants.Nodes.inputs;
import static io.rowsieve.spark.invariants.Nodes.is;
import static io.rowsieve.spark.invariants.Nodes.list;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;
import org.apache.spark.sql.types.IntegralType;
import scala.collection.Seq;

/** Follows a formula up a plan, where the extension follows keys down. */
final class Lineage {
    private static final String WRAPPERS = "InputAdapter WholeStageCodegen";
    private static final String KEEP_COLUMNS_IN_PLACE = "Filter Sort ShuffleExchange BroadcastExchange ReusedExchange"
            + " AQEShuffleRead ShuffleQueryStage BroadcastQueryStage TableCacheQueryStage ColumnarToRow"
            + " RowsieveProbe MergeableProbe RowsieveSource Union";

    private Lineage() {}

    /** The formulas by whose value a node loses rows, if an input loses all rows with some value of {@code given}. */
    static Set<Expression> lift(SparkPlan node, int input, Set<Expression> given) {
        // An expansion is judged with the node that reads it.
        if (is(node, "Expand " + WRAPPERS)) {
            return given;
        }
        if (!Nodes.isDeterministic(node)) {
            return Set.of();
        }
        SparkPlan child = inputs(node).get(input);
        while (is(child, WRAPPERS)) {
            child = inputs(child).get(0);
        }
        Set<Expression> formulas = child instanceof ExpandExec copies ? expanded(copies, node, given) : given;
        if (is(node, KEEP_COLUMNS_IN_PLACE)) {
            return renamed(formulas, list(child.output()), list(node.output()));
        } else if (node instanceof ProjectExec project) {
            return named(project.projectList(), formulas);
        } else if (node instanceof BaseAggregateExec aggregate) {
            return named(aggregate.resultExpressions(), named(aggregate.groupingExpressions(), formulas));
        } else if (node instanceof WindowExec window) {
            return over(list(window.partitionSpec()), formulas);
        } else if (node instanceof WindowGroupLimitExec window) {
            return over(list(window.partitionSpec()), formulas);
        } else if (is(node, "Generate BatchEvalPython ArrowEvalPython")) {
            return over(list(node.output()), formulas);
        } else if (node instanceof BaseJoinExec join && keepsSide(join, input)) {
            Set<Expression> lifted = new HashSet<>(formulas);
            for (int i = 0; matchesBothSides(join) && i < join.leftKeys().size(); i++) {
                if (isOneOf(keys(join, input).get(i), formulas)) {
                    lifted.add(bare(keys(join, 1 - input).get(i)));
                }
            }
            return lifted;
        }
        return Set.of();
    }

    /** The node's formulas that have no value but those of one formula of an exchange. */
    static Set<Expression> drawnFrom(SparkPlan node, SparkPlan exchange, Expression formula) {
        if (Nodes.same(node, exchange)) {
            return Set.of(formula);
        }
        Set<Expression> formulas = new HashSet<>();
        List<SparkPlan> inputs = is(node, "Union") ? List.of() : inputs(node);
        for (int i = 0; i < inputs.size(); i++) {
            formulas.addAll(lift(node, i, drawnFrom(inputs.get(i), exchange, formula)));
        }
        return formulas;
    }

    static List<Expression> keys(BaseJoinExec join, int side) {
        return list(side == 0 ? join.leftKeys() : join.rightKeys());
    }

    static boolean isOneOf(Expression value, Set<Expression> formulas) {
        // To Spark, a column is another if its arrays may hold nulls in one place and not in the other.
        return formulas.stream()
                .map(Lineage::bare)
                .anyMatch(formula -> formula.semanticEquals(bare(value))
                        || formula.toString().equals(bare(value).toString()));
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

    /** The formulas that hold in each copy of a row, but for those that the reader drops for a null. */
    private static Set<Expression> expanded(ExpandExec expand, SparkPlan reader, Set<Expression> formulas) {
        List<Attribute> columns = list(expand.output());
        String condition =
                reader instanceof FilterExec filter ? filter.condition().toString() : "";
        Set<Expression> inEach = null;
        for (Seq<Expression> copy : list(expand.projections())) {
            if (IntStream.range(0, columns.size())
                    .noneMatch(i -> copy.apply(i).toString().equals("null")
                            && condition.contains("isnotnull(" + columns.get(i) + ")"))) {
                Set<Expression> inThis = renamed(formulas, list(copy), columns);
                inEach = inEach == null ? inThis : Sets.intersection(inEach, inThis);
            }
        }
        return inEach == null ? Set.of() : inEach;
    }

    private static Set<Expression> over(List<? extends Expression> columns, Set<Expression> formulas) {
        return renamed(formulas, columns, columns);
    }

    private static Set<Expression> named(Seq<NamedExpression> definitions, Set<Expression> formulas) {
        return renamed(
                formulas,
                list(definitions).stream().map(Expression.class::cast).toList(),
                list(definitions).stream().map(NamedExpression::toAttribute).toList());
    }

    private static Set<Expression> renamed(
            Set<Expression> formulas, List<? extends Expression> definitions, List<? extends Expression> names) {
        Set<Expression> forms = new HashSet<>();
        formulas.forEach(formula -> forms.addAll(forms(formula, definitions, names)));
        return forms;
    }

    /** Each way to write a formula with the names alone. */
    private static List<Expression> forms(
            Expression formula, List<? extends Expression> definitions, List<? extends Expression> names) {
        List<Expression> forms = new ArrayList<>();
        for (int i = 0; i < definitions.size(); i++) {
            if (isOneOf(definitions.get(i), Set.of(formula))) {
                forms.add(names.get(i));
            }
        }
        if (!(formula instanceof Attribute)) {
            Lists.cartesianProduct(list(formula.children()).stream()
                            .map(child -> forms(child, definitions, names))
                            .toList())
                    .forEach(children -> forms.add(withChildren(formula, children)));
        }
        return forms;
    }

    private static Expression withChildren(Expression formula, List<Expression> children) {
        Iterator<Expression> next = children.iterator();
        return formula.mapChildren(old -> next.next());
    }

    private static Expression bare(Expression value) {
        if (value instanceof Cast cast
                && cast.dataType() instanceof IntegralType
                && Cast.canUpCast(cast.child().dataType(), cast.dataType())) {
            return bare(cast.child());
        }
        return value instanceof Alias alias ? bare(alias.child()) : value;
    }
}
