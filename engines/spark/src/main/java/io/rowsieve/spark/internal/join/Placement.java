package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.filter.ExchangeFilter;
import io.rowsieve.spark.internal.filter.FilterCap;
import io.rowsieve.spark.internal.filter.FilterSource;
import io.rowsieve.spark.internal.filter.MightContain;
import io.rowsieve.spark.internal.filter.UnionFilter;
import io.rowsieve.spark.internal.join.cost.Choice;
import io.rowsieve.spark.internal.join.cost.Estimates;
import io.rowsieve.spark.internal.join.cost.RouteChoice;
import io.rowsieve.spark.internal.join.route.JoinNote;
import io.rowsieve.spark.internal.join.route.Route;
import io.rowsieve.spark.internal.join.safety.Permit;
import io.rowsieve.spark.internal.probe.RowsieveProbeExec;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;

/** The filters that were chosen in one plan, and the probes that they become. */
final class Placement {
    private final Estimates estimates = new Estimates();
    private final FilterCap cap;
    private final IdentityHashMap<SparkPlan, List<Choice>> choicesOfScan;

    Placement(List<Permit> safe, FilterCap cap) {
        this.cap = cap;
        this.choicesOfScan = RouteChoice.choose(safe, cap, estimates);
    }

    List<Choice> choicesOf(SparkPlan node) {
        return choicesOfScan.getOrDefault(node, List.of());
    }

    Set<SparkPlan> sources() {
        Set<SparkPlan> sources = Trees.newNodeSet();
        choicesOfScan.values().stream()
                .flatMap(List::stream)
                .forEach(choice -> choice.routes().forEach(route -> sources.add(route.source())));
        return sources;
    }

    /** Probes {@code rows}, which are those of {@code scan}. {@code asItWillRun} gives a source as the new plan has it. */
    SparkPlan probed(SparkPlan rows, SparkPlan scan, List<Choice> choices, UnaryOperator<SparkPlan> asItWillRun) {
        List<Expression> terms = new ArrayList<>();
        for (Choice choice : choices) {
            FilterSource filter = UnionFilter.of(choice.routes().stream()
                    .<FilterSource>map(route -> ExchangeFilter.of(
                            asItWillRun.apply(route.source()),
                            route.sourceKey(),
                            estimates.rowsGiven(route.source()),
                            cap))
                    .toList());
            Route route = choice.into(scan);
            JoinNote.of(route.join().node()).add(filter);
            terms.add(new MightContain(
                    filter,
                    Release.toScala(route.scanKey()),
                    choice.routes().stream().allMatch(Route::mayPause)));
        }
        return terms.isEmpty() ? rows : RowsieveProbeExec.over(rows, terms);
    }
}
