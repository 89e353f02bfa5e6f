package io.rowsieve.spark.internal.join.cost;

import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.filter.FilterCap;
import io.rowsieve.spark.internal.join.cost.Estimates.Estimate;
import io.rowsieve.spark.internal.join.route.Refusal;
import io.rowsieve.spark.internal.join.route.Route;
import io.rowsieve.spark.internal.join.safety.Permit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Chooses the filters that are likely to pay. It starts from the smallest filtered source, and the scans that this filters
 * make their own exchanges into such sources, so that one predicate travels along a chain of joins.
 */
@SuppressWarnings("ReferenceEquality") // Equal plans in two places are two plans here.
public final class RouteChoice {
    private static final int MAX_FILTERS_OF_A_SCAN = 8;

    private final Payoff payoff;
    private final Estimates estimates;
    private final Comparator<Route> mostPromising;
    private final IdentityHashMap<SparkPlan, List<Choice>> choicesOfScan = new IdentityHashMap<>();

    private RouteChoice(FilterCap cap, Estimates estimates) {
        this.payoff = new Payoff(cap, estimates);
        this.estimates = estimates;
        this.mostPromising = Comparator.comparing(
                route -> estimates.of(route.source()),
                Comparator.comparing((Estimate source) -> !source.filtered()).thenComparingDouble(Estimate::rows));
    }

    /** Returns the filters of each scan, by the scan's identity. No scan waits for itself, even through others. */
    public static IdentityHashMap<SparkPlan, List<Choice>> choose(
            List<Permit> safe, FilterCap cap, Estimates estimates) {
        RouteChoice choice = new RouteChoice(cap, estimates);
        // A union is as good as its worst part.
        Comparator<Permit> order = Comparator.comparing(
                permit -> Collections.max(choice.bestOf(permit).routes(), choice.mostPromising), choice.mostPromising);
        List<Permit> open = new ArrayList<>(safe);
        open.sort(order);
        for (int next = 0; next < open.size(); next++) {
            if (choice.consider(choice.bestOf(open.get(next)))) {
                open.subList(next + 1, open.size()).sort(order);
            }
        }
        return choice.choicesOfScan;
    }

    private Choice bestOf(Permit permit) {
        List<Route> best = new ArrayList<>();
        for (List<Route> routes : permit.readers()) {
            List<Route> free = routes.size() == 1
                    ? routes
                    : routes.stream()
                            .filter(route -> permit.routes().noneMatch(copy -> contains(route.source(), copy.scan())))
                            .toList();
            best.add(Collections.min(free.isEmpty() ? routes : free, mostPromising));
        }
        return new Choice(best, permit.waitsOnly());
    }

    /** Returns whether that changed the estimates. */
    private boolean consider(Choice choice) {
        Optional<Refusal> refusal = payoff.doubt(choice).or(() -> conflict(choice));
        choice.note(refusal);
        if (refusal.isPresent()) {
            return false;
        }
        boolean isSelective = choice.routes().stream()
                .allMatch(route -> estimates.of(route.source()).filtered());
        boolean isNews = false;
        for (Route route : choice.routes()) {
            choicesOfScan
                    .computeIfAbsent(route.scan(), scan -> new ArrayList<>())
                    .add(choice);
            isNews |= isSelective && estimates.expectFilterOn(route.scan());
        }
        return isNews;
    }

    private Optional<Refusal> conflict(Choice choice) {
        for (Route route : choice.routes()) {
            List<Choice> chosen = choicesOf(route.scan());
            if (chosen.size() >= MAX_FILTERS_OF_A_SCAN
                    || chosen.stream()
                            .anyMatch(earlier -> !earlier.waitsOnly() && covers(earlier.into(route.scan()), route))) {
                return Optional.of(Refusal.ALREADY_FILTERED);
            }
            if (choice.routes().stream().anyMatch(copy -> needs(route.source(), copy.scan(), Trees.newNodeSet()))) {
                return Optional.of(Refusal.CIRCULAR);
            }
        }
        return Optional.empty();
    }

    private List<Choice> choicesOf(SparkPlan scan) {
        return choicesOfScan.getOrDefault(scan, List.of());
    }

    /** Exchanges on one path have much the same keys, and the earlier was the more promising. */
    private static boolean covers(Route earlier, Route later) {
        return later.scanKey().stream()
                        .allMatch(part -> earlier.scanKey().stream().anyMatch(part::semanticEquals))
                && (contains(earlier.source(), later.source()) || contains(later.source(), earlier.source()));
    }

    /** Whether a source cannot be finished until a scan has run. */
    private boolean needs(SparkPlan source, SparkPlan scan, Set<SparkPlan> visited) {
        return visited.add(source)
                && Trees.nodes(source).stream()
                        .anyMatch(node -> node == scan
                                || choicesOf(node).stream()
                                        .flatMap(choice -> choice.routes().stream())
                                        .anyMatch(route -> needs(route.source(), scan, visited)));
    }

    private static boolean contains(SparkPlan plan, SparkPlan part) {
        return Trees.nodes(plan).stream().anyMatch(node -> node == part);
    }
}
