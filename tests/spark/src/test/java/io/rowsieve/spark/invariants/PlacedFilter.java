package io.rowsieve.spark.invariants;

import static io.rowsieve.spark.invariants.Nodes.is;
import static io.rowsieve.spark.invariants.Nodes.list;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;

/**
 * One of our filters, on its way up from its scan. It is read from the fields of the plan's objects.
 *
 * @param key for each part of the key, the columns that have it by now
 * @param source the very exchange that it was built from, with the key at {@code ordinals}
 * @param passed the nodes between the scan and here
 */
record PlacedFilter(
        String text,
        List<Set<ExprId>> key,
        SparkPlan source,
        List<Integer> ordinals,
        boolean mayPause,
        List<SparkPlan> passed) {

    static List<PlacedFilter> at(SparkPlan node) {
        return node.nodeName().equals("RowsieveProbe") ? in(node.expressions().head()) : List.of();
    }

    @SuppressWarnings("unchecked")
    private static List<PlacedFilter> in(Expression term) {
        if (term instanceof And and) {
            List<PlacedFilter> filters = new ArrayList<>(in(and.left()));
            filters.addAll(in(and.right()));
            return filters;
        }
        if (!term.prettyName().equals("join_filter")) {
            return List.of();
        }
        Object origin = field(term, "source");
        SparkPlan source = (SparkPlan) field(origin, "holder");
        if (is(source, "RowsieveSource")) {
            source = ((AtomicReference<SparkPlan>) field(source, "latest")).get();
        }
        while (!(source instanceof Exchange)) {
            source = Nodes.inputs(source).get(0);
        }
        return List.of(new PlacedFilter(
                term.toString(),
                list(term.children()).stream()
                        .map(column -> Set.of(((Attribute) column).exprId()))
                        .toList(),
                source,
                (List<Integer>) field(field(origin, "identity"), "ordinals"),
                (Boolean) field(term, "mayPause"),
                List.of()));
    }

    static Object field(Object owner, String name) {
        try {
            return FieldUtils.readField(owner, name, true);
        } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
        }
    }

    PlacedFilter above(SparkPlan node, int input) {
        List<SparkPlan> path = new ArrayList<>(passed);
        path.add(node);
        List<Set<ExprId>> lifted =
                key.stream().map(part -> Lineage.lift(node, input, part)).toList();
        return new PlacedFilter(text, lifted, source, ordinals, mayPause, path);
    }

    boolean crossedExchange() {
        return passed.stream().anyMatch(Exchange.class::isInstance);
    }

    boolean pausesBeforeRowsAreDealt() {
        return mayPause
                && passed.stream()
                        .anyMatch(node -> node instanceof Exchange
                                && node.simpleString(100).contains("RoundRobin"));
    }

    /** Whether some aggregate may have got only a part of a group. */
    boolean splitsGroups() {
        boolean dropsSome = mayPause;
        for (SparkPlan node : passed) {
            dropsSome |= is(node, "Union");
            if (dropsSome && node instanceof BaseAggregateExec) {
                return true;
            }
        }
        return false;
    }
}
