package io.rowsieve.spark.internal.join.safety;

import io.rowsieve.spark.internal.batch.KeyColumn;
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
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import scala.collection.Seq;

/**
 * A node below one side of a join, with its columns that become the join's key. Two things hold of it. Dropping all its
 * rows that have some key only drops the side's rows with that key. And unless it is a branch of a union, it has every
 * key that the side has. The trace stops at any node that {@link Operators} does not know to keep both true, such as a
 * limit, a window or the expansion of a rollup.
 *
 * @param key the columns, by their place in the join's key. Some parts may have been lost on the way
 * @param crossed the exchanges between the node and the join
 * @param grouped whether an aggregate lies between. It must get all of a key's rows or none: what it made of some of
 *     them would never reach the result, but could fail on the way, as in a division by their sum
 */
record KeyTrace(
        SparkPlan node, Map<Integer, Attribute> key, List<SparkPlan> crossed, boolean grouped, boolean inUnion) {

    static List<KeyTrace> below(EquiJoin.Side side) {
        return below(side.plan(), side.key());
    }

    static List<KeyTrace> below(SparkPlan rows, Map<Integer, Attribute> key) {
        return new KeyTrace(rows, key, List.of(), false, false)
                .withDescendants()
                .toList();
    }

    boolean isColumnarScan() {
        return Operators.passage(node) == Operators.Passage.SCAN && node.supportsColumnar();
    }

    /** A float is no key of a join, but can be that of a top-N. */
    private static Optional<Attribute> columnIn(Expression value) {
        return value instanceof Attribute column
                        && (column.dataType() instanceof FloatType || column.dataType() instanceof DoubleType)
                ? Optional.of(column)
                : KeyColumn.columnIn(value);
    }

    private Stream<KeyTrace> withDescendants() {
        return key.isEmpty()
                ? Stream.empty()
                : Stream.concat(Stream.of(this), next().flatMap(KeyTrace::withDescendants));
    }

    private Stream<KeyTrace> next() {
        Stream<SparkPlan> children = Trees.children(node).stream();
        return switch (Operators.passage(node)) {
            case NONE, SCAN -> Stream.empty();
            case SAME_COLUMNS -> children.map(child -> into(child, Optional::of));
            case PROJECTION ->
                children.map(child -> into(child, column -> definition(column, ((ProjectExec) node).projectList())));
            case GROUPING -> children.map(child -> into(child, this::groupingColumn));
            // Below an aggregate, a filter on some of the branches would split a group.
            case BRANCHES ->
                grouped
                        ? Stream.empty()
                        : children.map(branch -> into(
                                branch, column -> Optional.of(branch.output().apply(ordinalOf(column)))));
            case JOIN ->
                EquiJoin.match(node).stream()
                        .flatMap(join -> Stream.of(join.left(), join.right())
                                .filter(EquiJoin.Side::passesRows)
                                .map(side -> into(side.plan(), column -> join.equalColumn(column, side))));
        };
    }

    private Optional<Attribute> groupingColumn(Attribute column) {
        BaseAggregateExec aggregate = (BaseAggregateExec) node;
        return definition(column, aggregate.resultExpressions())
                .flatMap(result -> definition(result, aggregate.groupingExpressions()));
    }

    private KeyTrace into(SparkPlan child, Function<Attribute, Optional<Attribute>> columnOfChild) {
        Map<Integer, Attribute> childKey = new TreeMap<>();
        key.forEach((place, column) -> columnOfChild
                .apply(column)
                .filter(found -> child.outputSet().contains(found))
                .flatMap(KeyTrace::columnIn)
                .ifPresent(found -> childKey.put(place, found)));
        List<SparkPlan> exchanges = new ArrayList<>(crossed);
        if (node instanceof Exchange) {
            exchanges.add(node);
        }
        return new KeyTrace(
                child,
                childKey,
                exchanges,
                grouped || node instanceof BaseAggregateExec,
                inUnion || node instanceof UnionExec);
    }

    int ordinalOf(Attribute column) {
        return Release.toJava(node.output()).stream()
                .map(Attribute::exprId)
                .toList()
                .indexOf(column.exprId());
    }

    private static Optional<Attribute> definition(Attribute column, Seq<NamedExpression> definitions) {
        return Release.toJava(definitions).stream()
                .filter(named -> named.exprId().equals(column.exprId()))
                .findFirst()
                .flatMap(named -> columnIn(named instanceof Alias alias ? alias.child() : (Expression) named));
    }
}
