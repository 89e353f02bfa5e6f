package io.rowsieve.spark.internal.join.safety;

import io.rowsieve.spark.internal.catalyst.PlannerState;
import io.rowsieve.spark.internal.catalyst.Trees;
import io.rowsieve.spark.internal.join.route.EquiJoin;
import io.rowsieve.spark.internal.join.route.Refusal;
import io.rowsieve.spark.internal.join.route.Repeats;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SubqueryAdaptiveBroadcastExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.execution.exchange.Exchange;

/**
 * What a whole adaptive query allows each of its scans. A filter that crosses an exchange changes a stage's rows, and
 * with them how Spark plans all the rest: which branches go, how rows are partitioned, and which copies stay alike.
 *
 * <p>A rule sees one plan at a time, and a subquery's does not lead to its query. So the verdict is left on each scan's
 * table, when a first plan is made. Subqueries are planned first, and each query around them can only take back more.
 */
final class Clearance {
    /** The state of a scan's table. */
    private record Verdict(Optional<Refusal> refusal) {}

    /** The query's own plan or a subquery's. {@code prunes} is for the copy of a join's side that prunes partitions. */
    private record Plan(SparkPlan root, List<SparkPlan> nodes, boolean prunes) {}

    /** An exchange, or the broadcast that Spark will put on a plan that prunes. */
    private record Copy(int plan, SparkPlan node) {}

    private final PlanFacts facts;
    private final List<Plan> plans = new ArrayList<>();
    private final Set<SparkPlan> roots = Trees.newNodeSet();
    private final Map<Integer, List<Copy>> copies = new HashMap<>();

    private Clearance(PlanFacts facts) {
        this.facts = facts;
    }

    static Optional<Refusal> of(SparkPlan scan) {
        return Trees.tableOf(scan)
                .flatMap(table -> PlannerState.of(table, Verdict.class))
                .map(Verdict::refusal)
                .orElse(Optional.of(Refusal.QUERY_NOT_SEEN));
    }

    static void decide(SparkPlan firstPlan, PlanFacts facts, Likeness likeness) {
        Clearance query = new Clearance(facts);
        query.addPlan(firstPlan, false);
        if (query.plans.stream().flatMap(plan -> plan.nodes.stream()).anyMatch(EquiJoin::isOne)) {
            query.findCopies(likeness);
            query.mark(query.refusalOfAll(firstPlan));
        }
    }

    private void addPlan(SparkPlan root, boolean prunes) {
        if (!roots.add(root)) {
            return;
        }
        List<SparkPlan> nodes = Trees.nodes(root);
        plans.add(new Plan(root, nodes, prunes));
        for (SparkPlan node : nodes) {
            for (SparkPlan subquery : Release.toJava(node.subqueries())) {
                addSubquery(subquery, subquery instanceof SubqueryAdaptiveBroadcastExec);
            }
        }
    }

    private void addSubquery(SparkPlan wrapper, boolean prunes) {
        for (SparkPlan input : PlanFacts.inputs(wrapper)) {
            if (wrapper instanceof AdaptiveSparkPlanExec) {
                addPlan(input, prunes);
            } else {
                addSubquery(input, prunes);
            }
        }
    }

    private void findCopies(Likeness likeness) {
        for (int i = 0; i < plans.size(); i++) {
            Plan plan = plans.get(i);
            if (plan.prunes) {
                addCopy(likeness.ofBroadcast(plan.root), new Copy(i, plan.root));
            }
            for (SparkPlan node : plan.nodes) {
                if (node instanceof Exchange) {
                    addCopy(likeness.of(node), new Copy(i, node));
                }
            }
        }
    }

    private void addCopy(int likeness, Copy copy) {
        copies.computeIfAbsent(likeness, first -> new ArrayList<>()).add(copy);
    }

    private Optional<Refusal> refusalOfAll(SparkPlan firstPlan) {
        PlanFacts.Summary query = facts.of(firstPlan);
        if (query.notUnderstood().isPresent()) {
            return query.notUnderstood();
        }
        if (query.observed()) {
            return Optional.of(Refusal.OBSERVED);
        }
        List<Plan> pruning = plans.stream().filter(Plan::prunes).toList();
        if (pruning.stream().anyMatch(plan -> mayChange(plan.root))
                || copies.values().stream().anyMatch(alike -> alike.size() > 1 && mayChange(alike.get(0).node))) {
            return Optional.of(Refusal.SHARED_AND_UNREPEATABLE);
        }
        // Without this setting Spark may plan a side once more as it runs, where no query is seen around it.
        boolean prunesByBroadcasts = firstPlan.conf().dynamicPartitionPruningReuseBroadcastOnly();
        return prunesByBroadcasts
                        && pruning.stream().flatMap(plan -> plan.nodes.stream()).noneMatch(Clearance::becomesAStage)
                ? Optional.empty()
                : Optional.of(Refusal.PRUNES_PARTITIONS);
    }

    /** Spark looks for a pruning side's likeness as the pruned scan starts. After a wait, one with stages has changed. */
    private static boolean becomesAStage(SparkPlan node) {
        return node instanceof Exchange || node instanceof InMemoryTableScanExec;
    }

    private boolean mayChange(SparkPlan node) {
        return facts.of(node).repeats() != Repeats.ROWS;
    }

    /** Two plans run in their own time, so not even equal filters would keep their copies of an exchange alike. */
    private void mark(Optional<Refusal> ofAll) {
        Set<SparkPlan> shared = Trees.newNodeSet();
        for (List<Copy> alike : copies.values()) {
            if (alike.stream().anyMatch(copy -> copy.plan != alike.get(0).plan)) {
                alike.forEach(copy -> shared.add(copy.node));
            }
        }
        for (Plan plan : plans) {
            // Parents come before their children.
            for (SparkPlan node : plan.nodes) {
                boolean isShared = plan.prunes || shared.contains(node);
                if (node.children().isEmpty()) {
                    markScan(node, ofAll.or(() -> isShared ? Optional.of(Refusal.SHARED_EXCHANGE) : Optional.empty()));
                } else if (isShared) {
                    shared.addAll(Trees.children(node));
                }
            }
        }
    }

    private static void markScan(SparkPlan scan, Optional<Refusal> refusal) {
        Trees.tableOf(scan)
                .filter(table -> PlannerState.of(table, Verdict.class)
                        .flatMap(Verdict::refusal)
                        .isEmpty())
                .ifPresent(table -> PlannerState.put(table, new Verdict(refusal)));
    }
}
