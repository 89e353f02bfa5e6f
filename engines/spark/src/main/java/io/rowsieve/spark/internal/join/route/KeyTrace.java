package io.rowsieve.spark.internal.join.route;

import io.rowsieve.spark.internal.batch.JoinKey;
import io.rowsieve.spark.internal.catalyst.Conjunction;
import io.rowsieve.spark.internal.catalyst.Formulas;
import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;
import scala.collection.Seq;

/**
 * A node below one side of a join, with the formulas of its columns that become the join's key. Two things hold of it.
 * Dropping all its rows that have some key only drops the side's rows with that key. And unless it is a branch of a
 * union, it has every key that the side has. The trace stops at any node that {@link Operators} does not know to keep
 * both true, such as a limit.
 *
 * @param key the formulas, by their place in the join's key. Some parts may have been lost on the way
 * @param passed the nodes between the join and this one, from the top
 */
public record KeyTrace(SparkPlan node, Map<Integer, Expression> key, List<SparkPlan> passed) {
    static List<KeyTrace> below(SparkPlan rows, Map<Integer, Expression> key) {
        List<KeyTrace> traces = new ArrayList<>();
        new KeyTrace(rows, key, List.of()).addTo(traces);
        return traces;
    }

    /** The exchanges between the join and the node, from the top. */
    public List<SparkPlan> crossed() {
        return passed.stream().filter(Exchange.class::isInstance).toList();
    }

    /**
     * Whether an aggregate or a window lies between. It must get all of a key's rows or none: what it made of some of
     * them would never reach the result, but could fail on the way, as in a division by their sum.
     */
    boolean grouped() {
        return passed.stream().anyMatch(KeyTrace::combinesRows);
    }

    /** A {@code DISTINCT} makes nothing of a group but its key. */
    private static boolean combinesRows(SparkPlan node) {
        return node instanceof BaseAggregateExec aggregate
                ? aggregate.aggregateExpressions().nonEmpty()
                : node instanceof WindowExec || node instanceof WindowGroupLimitExec;
    }

    public boolean inUnion() {
        return passed.stream().anyMatch(UnionExec.class::isInstance);
    }

    boolean isScan() {
        return Operators.isScan(node);
    }

    private void addTo(List<KeyTrace> traces) {
        if (!key.isEmpty()) {
            traces.add(this);
            next().forEach(trace -> trace.addTo(traces));
        }
    }

    private Stream<KeyTrace> next() {
        Stream<SparkPlan> children = Trees.children(node).stream();
        return switch (Operators.passage(node)) {
            case NONE, SCAN -> Stream.empty();
            case SAME_COLUMNS -> children.map(child -> into(child, Optional::of));
            case PROJECTION ->
                children.map(child -> into(child, part -> inline(part, ((ProjectExec) node).projectList())));
            case GROUPING -> children.map(child -> into(child, this::ofGroups));
            case WINDOW -> children.map(child -> into(child, this::ofPartitions));
            case EXPANSION -> children.map(child -> into(child, this::ofEveryCopy));
            // Below an aggregate, a filter on some of the branches would split a group.
            case BRANCHES ->
                grouped()
                        ? Stream.empty()
                        : children.map(branch -> into(branch, part -> byPlace(part, Release.toJava(branch.output()))));
            case JOIN ->
                EquiJoin.match(node).stream()
                        .flatMap(join -> Stream.of(join.left(), join.right())
                                .filter(EquiJoin.Side::passesRows)
                                .map(side -> into(side.plan(), part -> join.equalPart(part, side))));
        };
    }

    /** Spark gives each float one form before it groups by it. A collated string stands for all that are equal to it. */
    private Optional<Expression> ofGroups(Expression part) {
        BaseAggregateExec aggregate = (BaseAggregateExec) node;
        return inline(part, aggregate.resultExpressions())
                .filter(formula -> formula.references().forall(column -> !Repeatability.isCollated(column.dataType())))
                .flatMap(formula -> inline(formula, aggregate.groupingExpressions()));
    }

    private Optional<Expression> ofPartitions(Expression part) {
        Seq<Expression> partitions = node instanceof WindowExec window
                ? window.partitionSpec()
                : ((WindowGroupLimitExec) node).partitionSpec();
        return Optional.of(part)
                .filter(formula -> formula.references()
                        .forall(column -> partitions.exists(column::semanticEquals)
                                && Repeatability.hasOneFormOfEachValue(column.dataType())));
    }

    /** A rollup copies each row for each of its totals. All the copies that live must have the row's key. */
    private Optional<Expression> ofEveryCopy(Expression part) {
        List<Optional<Expression>> forms = new ArrayList<>();
        for (Seq<Expression> projection : Release.toJava(((ExpandExec) node).projections())) {
            List<Expression> copy = Release.toJava(projection);
            if (!isDroppedAtOnce(copy)) {
                forms.add(byPlace(part, copy));
            }
        }
        return forms.stream().distinct().count() == 1 ? forms.get(0) : Optional.empty();
    }

    /** For a join on a column of a rollup, Spark drops the totals that have a null there before it adds anything up. */
    private boolean isDroppedAtOnce(List<Expression> copy) {
        return !passed.isEmpty()
                && passed.get(passed.size() - 1) instanceof FilterExec filter
                && Conjunction.split(filter.condition()).stream()
                        .anyMatch(term -> term instanceof IsNotNull test
                                && test.child() instanceof Attribute column
                                && copy.get(Formulas.ordinalOf(column, node.output())) instanceof Literal value
                                && value.value() == null);
    }

    private Optional<Expression> byPlace(Expression part, List<? extends Expression> columns) {
        return Formulas.inline(part, column -> Optional.of(columns.get(Formulas.ordinalOf(column, node.output()))));
    }

    private static Optional<Expression> inline(Expression part, Seq<NamedExpression> definitions) {
        return Formulas.inline(
                part,
                column -> Release.toJava(definitions).stream()
                        .filter(named -> named.exprId().equals(column.exprId()))
                        .findFirst()
                        .map(named -> named instanceof Alias alias ? alias.child() : (Expression) named));
    }

    private KeyTrace into(SparkPlan child, Function<Expression, Optional<Expression>> partOfChild) {
        Map<Integer, Expression> childKey = new TreeMap<>();
        key.forEach((place, part) -> partOfChild
                .apply(part)
                .filter(found -> found.references().subsetOf(child.outputSet()))
                .flatMap(JoinKey::partOf)
                .ifPresent(found -> childKey.put(place, found)));
        List<SparkPlan> path = new ArrayList<>(passed);
        path.add(node);
        return new KeyTrace(child, childKey, path);
    }
}
