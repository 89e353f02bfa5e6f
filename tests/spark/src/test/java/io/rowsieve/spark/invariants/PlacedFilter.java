package io.rowsieve.spark.invariants;

import static io.rowsieve.spark.invariants.Nodes.is;
import static io.rowsieve.spark.invariants.Nodes.list;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;

/**
 * One of our filters, on its way up from its scan. It is read from the fields of the plan's objects.
 *
 * @param key for each part of the key, the formulas that have it by now
 * @param sources one, or several for a union
 * @param passed the nodes between the scan and here
 */
record PlacedFilter(
        SparkPlan probe,
        String text,
        List<Set<Expression>> key,
        List<Source> sources,
        boolean mayPause,
        List<SparkPlan> passed) {
    /** The very exchange that a filter was built from, and the key as formulas of its columns. */
    record Source(SparkPlan exchange, List<Expression> key) {}

    static List<PlacedFilter> at(SparkPlan node) {
        return node.nodeName().equals("RowsieveProbe")
                ? in(node, node.expressions().head())
                : List.of();
    }

    private static List<PlacedFilter> in(SparkPlan probe, Expression term) {
        if (term instanceof And and) {
            List<PlacedFilter> filters = new ArrayList<>(in(probe, and.left()));
            filters.addAll(in(probe, and.right()));
            return filters;
        }
        if (!term.prettyName().equals("join_filter")) {
            return List.of();
        }
        Object origin = field(term, "source");
        Collection<?> parts = origin instanceof Record ? (Collection<?>) field(origin, "parts") : List.of(origin);
        return List.of(new PlacedFilter(
                probe,
                term.toString(),
                list(term.children()).stream().map(Set::of).toList(),
                parts.stream().map(PlacedFilter::sourceOf).toList(),
                (Boolean) field(term, "mayPause"),
                List.of()));
    }

    @SuppressWarnings("unchecked")
    private static Source sourceOf(Object filter) {
        SparkPlan source = (SparkPlan) field(filter, "holder");
        if (is(source, "RowsieveSource")) {
            source = ((AtomicReference<SparkPlan>) field(source, "latest")).get();
        }
        while (!(source instanceof Exchange)) {
            source = Nodes.inputs(source).get(0);
        }
        List<Attribute> columns = list(source.output());
        Object key = field(filter, "key");
        List<Expression> formulas = (List<Expression>) field(key, "formulas");
        return new Source(
                source,
                formulas.isEmpty()
                        ? ((List<?>) field(key, "columns"))
                                .stream()
                                        .<Expression>map(column -> columns.get((Integer) field(column, "ordinal")))
                                        .toList()
                        : formulas.stream()
                                .map(formula -> unbound(formula, columns))
                                .toList());
    }

    private static Expression unbound(Expression formula, List<Attribute> columns) {
        return formula instanceof BoundReference column
                ? columns.get(column.ordinal())
                : formula.mapChildren(child -> unbound(child, columns));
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
        List<Set<Expression>> lifted =
                key.stream().map(part -> Lineage.lift(node, input, part)).toList();
        return new PlacedFilter(probe, text, lifted, sources, mayPause, path);
    }

    List<String> traits() {
        List<String> traits = new ArrayList<>();
        passed.stream()
                .filter(node -> is(node, "Window WindowGroupLimit Generate Expand"))
                .forEach(node -> traits.add(node.nodeName()));
        if (sources.size() > 1) {
            traits.add("union");
        }
        if (text.matches("join_filter\\([^(]*\\(.*")) {
            traits.add("formula");
        }
        if (!probe.supportsColumnar()) {
            traits.add("rows");
        }
        return traits;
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

    /** Whether some aggregate function or window may have got only a part of a group. */
    boolean splitsGroups() {
        boolean dropsSome = mayPause;
        for (SparkPlan node : passed) {
            dropsSome |= is(node, "Union");
            if (dropsSome
                    && (is(node, "Window WindowGroupLimit")
                            || (node instanceof BaseAggregateExec aggregate
                                    && !aggregate.aggregateExpressions().isEmpty()))) {
                return true;
            }
        }
        return false;
    }
}
