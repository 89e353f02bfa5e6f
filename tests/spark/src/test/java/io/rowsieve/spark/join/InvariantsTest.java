package io.rowsieve.spark.join;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.invariants.Invariants;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.junit.jupiter.api.Test;

/** The checker passes a sound plan, and finds each fault that is then planted in it. */
class InvariantsTest {
    private static final String WITHIN_A_STAGE = "SELECT /*+ BROADCAST(small) */ * FROM big JOIN small USING (a)";
    private static final String ACROSS_STAGES =
            "SELECT * FROM (SELECT a, count(*) FROM big GROUP BY a) JOIN small USING (a)";

    private final JoinSession session = JoinSession.withTables();

    @Test
    void aShuffleWithALimitBelowIt() throws IllegalAccessException {
        Dataset<Row> run = session.assertSame(ACROSS_STAGES).adaptive();
        putLimitBelow(find(
                run,
                node -> node instanceof ShuffleExchangeExec && node.toString().contains("/small")));
        assertBreaks("1", run);
    }

    @Test
    void aJoinThatPreservesTheFilteredSide() throws IllegalAccessException {
        Dataset<Row> run = session.assertSame(WITHIN_A_STAGE).fixed();
        replace(find(run, BroadcastHashJoinExec.class::isInstance), "joinType", inner -> LeftOuter$.MODULE$);
        assertBreaks("2", run);
    }

    @Test
    void aLimitBetweenTheScanAndTheJoin() throws IllegalAccessException {
        Dataset<Row> run = session.assertSame(WITHIN_A_STAGE).fixed();
        putLimitBelow(find(
                run, node -> node.nodeName().equals("Filter") && node.toString().contains("/big")));
        assertBreaks("2", run);
    }

    @Test
    void aSampleInABranchThatSparkHasSinceDropped() throws IllegalAccessException {
        Dataset<Row> run = session.assertSame(ACROSS_STAGES).adaptive();
        replace(
                run.queryExecution().executedPlan(),
                "inputPlan",
                plan -> session.ours.range(9).sample(0.5).queryExecution().sparkPlan());
        assertBreaks("2", run);
    }

    @Test
    void anExchangeThatIsNotReused() {
        String grouped = "SELECT /*+ BROADCAST(small) */ big.v, count(*) FROM big JOIN small USING (a) GROUP BY big.v";
        session.ours.conf().set("spark.sql.exchange.reuse", false);
        Dataset<Row> run = session.assertSame(grouped + " UNION ALL " + grouped).adaptive();
        session.ours.conf().set("spark.sql.exchange.reuse", true);
        assertBreaks("3", run);
    }

    @Test
    void aPauseBelowAnAggregate() throws IllegalAccessException {
        Dataset<Row> run = session.assertSame(ACROSS_STAGES).adaptive();
        Object filter = Plans.joinProbes(run)
                .get(0)
                .expressions()
                .head()
                .find(term -> term.toString().startsWith("join_filter"))
                .get();
        replace(filter, "mayPause", never -> true);
        assertBreaks("4", run);
    }

    @Test
    void aWaitWithoutAdaptiveExecution() {
        SparkPlan adaptive =
                session.assertSame(ACROSS_STAGES).adaptive().queryExecution().executedPlan();
        assertEquals(Set.of("5"), numbers(Invariants.brokenBy(((AdaptiveSparkPlanExec) adaptive).executedPlan())));
    }

    private static SparkPlan find(Dataset<Row> run, Predicate<SparkPlan> wanted) {
        return Plans.nodes(run).stream().filter(wanted).findFirst().orElseThrow();
    }

    private static void putLimitBelow(SparkPlan node) throws IllegalAccessException {
        replace(
                node,
                "children",
                children -> Release.toScala(
                                List.of(new LocalLimitExec(5, node.children().head())))
                        .toIndexedSeq());
    }

    private static void replace(Object owner, String field, UnaryOperator<Object> change)
            throws IllegalAccessException {
        FieldUtils.writeField(owner, field, change.apply(FieldUtils.readField(owner, field, true)), true);
    }

    private static void assertBreaks(String invariant, Dataset<Row> run) {
        assertEquals(
                Set.of(invariant),
                numbers(Invariants.brokenBy(run.queryExecution().executedPlan())));
    }

    private static Set<String> numbers(Set<String> findings) {
        return findings.stream().map(finding -> finding.substring(0, 1)).collect(Collectors.toSet());
    }
}
