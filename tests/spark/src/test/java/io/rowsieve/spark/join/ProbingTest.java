package io.rowsieve.spark.join;

import static io.rowsieve.spark.join.JoinSession.assertFiltered;
import static io.rowsieve.spark.join.JoinSession.assertNoFilter;
import static io.rowsieve.spark.join.JoinSession.plan;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.Table;
import io.rowsieve.spark.invariants.Invariants;
import io.rowsieve.spark.join.JoinSession.Runs;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What filters do once they are placed: their keys, their order, their pauses, their limits and their memory. */
@Timeout(120)
@Tag("every-jvm")
class ProbingTest {
    private static final String CAP = "spark.sql.rowsieve.join.maxFilterSize";
    private static final int LONG_ROWS = 40_000;

    private static final AtomicInteger FILTERS_HELD_MEANWHILE = new AtomicInteger();

    /** One file, long enough for a filter to pause. Its {@code a} repeats the numbers under 400. */
    private static String longTable;

    private final JoinSession session = JoinSession.withTables();

    @BeforeAll
    static void writeTable() {
        longTable = Table.temporaryDirectory().resolve("long").toString();
        Sessions.stock()
                .range(0, LONG_ROWS, 1, 1)
                .selectExpr("id", "INT(id % 400) a", "INT(pmod(hash(id), 100)) v")
                .write()
                .parquet(longTable);
    }

    ProbingTest() {
        session.inBoth(spark -> {
            spark.read().schema("id BIGINT, a INT, v INT").parquet(longTable).createOrReplaceTempView("long");
            spark.range(0, 400, 1, 1).selectExpr("INT(id) a").createOrReplaceTempView("numbers");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"BROADCAST", "MERGE"})
    void takesEveryTypeOfKey(String hint) {
        session.inBoth(spark -> Table.PARQUET_DICTIONARY.read(spark).createOrReplaceTempView("t"));
        // The first eight columns make one key, and the others are taken in twos.
        List<String> keys = Table.keyNames();
        for (List<String> key : List.of(keys, keys.subList(8, 10), keys.subList(10, 12), keys.subList(7, 8))) {
            String sql =
                    "SELECT /*+ %s(d) */ f.id FROM t f JOIN (SELECT * FROM t WHERE id < 500 AND n %% 10 = 0) d USING (%s)"
                            .formatted(hint, String.join(", ", key));
            Runs runs = session.assertSame(sql);
            for (Dataset<Row> run : hint.equals("BROADCAST") ? runs.both() : List.of(runs.adaptive())) {
                long passed = Plans.metric(Plans.joinProbes(run), "numOutputRows");
                assertTrue(passed > 300 && passed < Table.ROWS / 10, () -> plan(run));
            }
        }
    }

    @Test
    void showsEachFilterAndPutsTheMostSelectiveFirst() {
        session.generateCode();
        Dataset<Row> query = session.ours.sql("SELECT /*+ BROADCAST(x, y) */ count(*) FROM long"
                + " JOIN (SELECT a FROM numbers WHERE a % 2 = 0) x USING (a)"
                + " JOIN (SELECT id * 1000000007 % 40000 id FROM range(1000) WHERE id > 0"
                + " UNION ALL SELECT 1000000000000) y USING (id)");
        assertEquals(499, query.collectAsList().get(0).getLong(0));
        Invariants.assertHold(query);

        List<SparkPlan> probe = Plans.joinProbes(query);
        assertEquals(1, Plans.metric(probe, "filter1BitmapTasks"), () -> plan(query));
        assertEquals(1, Plans.metric(probe, "filter2SetTasks"));
        assertTrue(Plans.metric(probe, "filter1InputRows") < LONG_ROWS / 10, () -> plan(query));
        String second = "[filter 2: set, " + Plans.metric(probe, "filter2InputRows") + " rows in, "
                + Plans.metric(probe, "filter2OutputRows") + " out]";
        for (String mode : List.of("simple", "formatted")) {
            String plan = query.queryExecution().explainString(ExplainMode.fromString(mode));
            assertTrue(plan.contains("join_filter(a#") && plan.contains(second), plan);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"BROADCAST", "MERGE"})
    void ourFilterPausesWhileItPassesNearlyEveryRow(String hint) {
        Dataset<Row> run = session.assertSame("SELECT /*+ " + hint
                        + "(n) */ count(*) FROM long JOIN (SELECT * FROM numbers WHERE a * 2 <> 14) n USING (a)")
                .adaptive();
        assertTrue(Plans.metric(Plans.probes(run), "filter1PausedRows") > LONG_ROWS / 2, () -> plan(run));
        assertTrue(plan(run).contains("paused for"), () -> plan(run));
    }

    /** Key 7's rows cannot be cast, and only Spark's filter keeps them from the cast. */
    @ParameterizedTest
    @ValueSource(
            strings = {"SELECT a, INT(IF(a = 7, 'n/a', STRING(v))) z FROM long", "SELECT a, v DIV (a - 7) z FROM long"})
    void sparksOwnFilterNeverPauses(String rows) {
        useFilters(false);
        session.set("spark.sql.ansi.enabled", true);
        for (Dataset<Row> run : session.assertSame(
                        "SELECT sum(z) FROM (" + rows + ") JOIN (SELECT * FROM numbers WHERE a * 2 <> 14) USING (a)")
                .both()) {
            assertEquals(LONG_ROWS / 400, Plans.rowsDropped(Plans.probes(run)), () -> plan(run));
        }
    }

    /** A retry that paused elsewhere would deal the matching rows to other partitions, some of which have been read. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"3; false", "3, v; true"})
    void noFilterPausesBelowAShuffleThatDealsRowsInTurn(String partitions, boolean pauses) {
        Dataset<Row> run = session.assertSame("SELECT sum(v) FROM (SELECT /*+ REPARTITION(" + partitions
                        + ") */ * FROM long)" + " JOIN (SELECT * FROM numbers WHERE a * 2 <> 14) USING (a)")
                .adaptive();
        assertFiltered(run);
        assertEquals(pauses, Plans.metric(Plans.probes(run), "filter1PausedRows") > 0, () -> plan(run));
    }

    /** A pause would let key 7's later rows through alone, and their sum is 0. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noFilterPausesBelowAnAggregate(boolean ours) {
        useFilters(ours);
        session.set("spark.sql.ansi.enabled", true);
        Dataset<Row> run = session.assertSame(
                        "SELECT * FROM (SELECT a, 1 / sum(IF(id < 400, 1, 0)) FROM long GROUP BY a)"
                                + " JOIN (SELECT * FROM numbers WHERE a * 2 <> 14) USING (a)")
                .adaptive();
        assertEquals(1, Plans.probes(run).size(), () -> plan(run));
        assertEquals(0, Plans.metric(Plans.probes(run), "filter1PausedRows"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFarMoreSelectivePredicateGoesAheadOfAFilterThatHashes(boolean ours) {
        session.ours.conf().set(Sessions.SKIPPING, false);
        useFilters(ours);
        // Keys this far apart make a set, or a Bloom filter of Spark's. A bitmap is quicker than the predicate.
        String sql = "SELECT /*+ " + (ours ? "BROADCAST" : "MERGE") + "(n) */ count(*) FROM long"
                + " JOIN (SELECT a * 5000000L k FROM numbers WHERE a * 2 < 200) n ON id = k WHERE ";
        Dataset<Row> rare = session.assertSame(sql + "v = 3").fixed();
        long probed = Plans.metric(Plans.probes(rare), "filter1InputRows");
        assertTrue(probed > 0 && probed < LONG_ROWS / 20, () -> plan(rare));
        Dataset<Row> common = session.assertSame(sql + "v > 30").fixed();
        assertEquals(LONG_ROWS, Plans.metric(Plans.probes(common), "filter1InputRows"));
    }

    private void useFilters(boolean ours) {
        session.ours.conf().set(Sessions.JOIN_FILTERS, ours);
        session.ours.conf().set(JoinSession.SPARKS_FILTERS, !ours);
        session.ours.conf().set("spark.sql.optimizer.runtime.bloomFilter.numBits", 10_000);
    }

    /** The predicates are guessed to keep 1% of the rows, and keep them all. */
    @Test
    void aSideThatOutgrowsTheCapGivesNoFilter() {
        String sql = "SELECT count(*) FROM long JOIN (SELECT * FROM mid WHERE v DIV 20 = 0 AND v DIV 30 = 0) m"
                + " ON long.id = m.a";
        session.ours.conf().set(CAP, "1KB");
        assertNoFilter(session.assertSame(sql).adaptive());

        session.ours.conf().set(CAP, " 2kb");
        Dataset<Row> run = session.assertSame(sql).adaptive();
        assertFiltered(run);
        assertTrue(Plans.metric(Plans.joinProbes(run), "numOutputRows") < 400, () -> plan(run));
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark.sql.rowsieve.enabled", Sessions.JOIN_FILTERS})
    void canBeTurnedOff(String setting) {
        session.ours.conf().set(setting, false);
        session.assertSame("SELECT * FROM big JOIN small USING (a)")
                .both()
                .forEach(run -> assertFalse(plan(run).contains("Rowsieve"), () -> plan(run)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ends", "fails", "is cancelled"})
    void freesItsFilterWhenTheQuery(String outcome) throws InterruptedException {
        awaitNoFilters();
        UDF1<Integer, Integer> watch = value -> {
            FILTERS_HELD_MEANWHILE.set(filtersHeld());
            if (outcome.equals("fails")) {
                throw new IllegalStateException("as planned");
            } else if (outcome.equals("is cancelled")) {
                SparkContext.getOrCreate().cancelJobGroup(outcome);
                new CountDownLatch(1).await();
            }
            return value;
        };
        session.ours.udf().register("watch", watch, DataTypes.IntegerType);
        Dataset<Row> query =
                session.ours.sql("SELECT /*+ BROADCAST(small) */ watch(big.v) FROM big JOIN small USING (a)");
        session.ours.sparkContext().setJobGroup(outcome, "", /* interruptOnCancel= */ true);
        try {
            if (outcome.equals("ends")) {
                List<String> rows = JoinSession.sorted(query);
                awaitNoFilters();
                assertEquals(1, FILTERS_HELD_MEANWHILE.getAndSet(0));
                assertEquals(rows, JoinSession.sorted(query));
            } else {
                assertThrows(Exception.class, query::collectAsList);
            }
            assertEquals(1, FILTERS_HELD_MEANWHILE.getAndSet(0));
            awaitNoFilters();
        } finally {
            session.ours.sparkContext().clearJobGroup();
            // Or the collector might have freed it.
            Reference.reachabilityFence(query);
        }
    }

    private static int filtersHeld() {
        return SparkEnv.get()
                .blockManager()
                .getMatchingBlockIds(block -> block.name().endsWith("rowsieve"))
                .size();
    }

    private static void awaitNoFilters() throws InterruptedException {
        while (filtersHeld() > 0) {
            Thread.sleep(10);
        }
    }
}
