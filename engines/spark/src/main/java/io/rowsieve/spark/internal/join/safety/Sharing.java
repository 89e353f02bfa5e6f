package io.rowsieve.spark.internal.join.safety;

import io.rowsieve.spark.internal.catalyst.Formulas;
import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.join.route.Refusal;
import io.rowsieve.spark.internal.join.route.Route;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.Exchange;

/** Which exchanges of one plan Spark may run once for several readers. For one thread. */
final class Sharing {
    /** What the copies of a scan have in common, if they are probed alike. */
    private record Place(int exchange, List<Integer> path, List<Expression> key) {}

    private final Likeness likeness;

    /** How often each likeness occurs in the plan, and how many leaves give each column. */
    private final Map<Integer, Integer> copies = new HashMap<>();

    private final Map<ExprId, Integer> leavesOfColumn = new HashMap<>();

    Sharing(SparkPlan plan, Likeness likeness) {
        this.likeness = likeness;
        for (SparkPlan node : Trees.nodes(plan)) {
            copies.merge(likeness.of(node), 1, Integer::sum);
            if (node.children().isEmpty()) {
                for (Attribute column : Release.toJava(node.output())) {
                    leavesOfColumn.merge(column.exprId(), 1, Integer::sum);
                }
            }
        }
    }

    /** Spark may put one stage in the place of both copies of a subtree, if they have the same columns. */
    boolean hasDouble(Route route) {
        return route.scanKey()
                .get(0)
                .references()
                .exists(column -> leavesOfColumn.getOrDefault(column.exprId(), 1) > 1);
    }

    /** Copies of the whole join get the same filter, and so stay alike. */
    boolean hasOtherReaders(Route route) {
        int joins = copiesOf(route.join().node());
        return route.target().crossed().stream().anyMatch(exchange -> copiesOf(exchange) > joins);
    }

    /**
     * Takes routes that are safe but for their other readers. Returns the unions in which every reader has a part. It goes
     * by the lowest exchange, since each copy of a higher one holds a copy of that.
     */
    List<Permit> unions(List<Route> shared) {
        Map<Place, List<Route>> byPlace = new LinkedHashMap<>();
        shared.forEach(route -> byPlace.computeIfAbsent(placeOf(route), first -> new ArrayList<>())
                .add(route));
        List<Permit> unions = new ArrayList<>();
        byPlace.forEach((place, routes) -> {
            Set<SparkPlan> seen = Trees.newNodeSet();
            List<List<Route>> readers = routes.stream()
                    .filter(route -> seen.add(route.scan()))
                    .map(first -> routesInto(first.scan(), routes))
                    .toList();
            if (readers.size() == copies.getOrDefault(place.exchange, 0)) {
                unions.add(new Permit(readers, /* waitsOnly= */ false));
            } else {
                routes.forEach(route -> route.refuse(Refusal.SHARED_EXCHANGE));
            }
        });
        return unions;
    }

    @SuppressWarnings("ReferenceEquality") // The copies of a scan can be equal.
    private static List<Route> routesInto(SparkPlan scan, List<Route> routes) {
        return routes.stream().filter(route -> route.scan() == scan).toList();
    }

    @SuppressWarnings("ReferenceEquality") // So can the children of a node.
    private Place placeOf(Route route) {
        List<SparkPlan> passed = route.target().passed();
        List<Integer> path = new ArrayList<>();
        SparkPlan node = route.scan();
        for (int i = passed.size() - 1; !(node instanceof Exchange); i--) {
            SparkPlan child = node;
            node = passed.get(i);
            path.add(node.children().indexWhere(other -> other == child));
        }
        return new Place(
                likeness.of(node),
                path,
                route.scanKey().stream()
                        .map(part -> Formulas.bind(part, route.scan().output()).canonicalized())
                        .toList());
    }

    private int copiesOf(SparkPlan node) {
        return copies.getOrDefault(likeness.of(node), 1);
    }
}
