package io.rowsieve.spark.join;

import static io.rowsieve.spark.join.JoinSession.plan;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.Table;
import io.rowsieve.spark.invariants.Invariants;
import io.rowsieve.spark.join.JoinSession.Runs;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.sql.util.QueryExecutionListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which scans get a join filter and which do not, with adaptive execution and without. */
@Timeout(120)
class PlacementTest {
    private final JoinSession session = JoinSession.withTables();

    /** {@code few} has six rows, one of them with a null key. Of the scans that are filtered, one marked ! needs no stages. */
    private Runs assertFilters(String tables, String sql) {
        Runs runs = session.assertSame("WITH few AS (SELECT * FROM small WHERE v = 1) " + sql);
        assertEquals(tables.replace("!", ""), filteredTables(runs.adaptive()), () -> plan(runs.adaptive()));
        String withinStages = Stream.of(tables.split(" ", -1))
                .filter(table -> table.endsWith("!"))
                .collect(joining(" "));
        assertEquals(withinStages.replace("!", ""), filteredTables(runs.fixed()), () -> plan(runs.fixed()));
        return runs;
    }

    private static String filteredTables(Dataset<Row> run) {
        return Plans.joinProbes(run).stream()
                .peek(probe -> assertTrue(Plans.rowsDropped(List.of(probe)) > 0, () -> plan(run)))
                .map(probe -> tableOf((FileSourceScanExec) probe.children().head()))
                .sorted()
                .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
        big;       SELECT * FROM big JOIN small USING (a)
        big!;      SELECT /*+ BROADCAST(few) */ * FROM big JOIN few ON big.b = few.a
        big!;      SELECT /*+ BROADCAST(f) */ * FROM big JOIN (SELECT * FROM small WHERE v < 5) f USING (s)
        big!;      SELECT /*+ BROADCAST(f) */ * FROM big JOIN small f ON big.a = f.a AND big.v = f.b % 10
        big;       SELECT * FROM few LEFT JOIN big USING (a)
        big;       SELECT * FROM few ANTI JOIN big ON few.a = big.a AND big.v < 2
        big;       SELECT * FROM few WHERE b = 2 OR EXISTS (SELECT 1 FROM big WHERE big.a = few.a)
        big;       SELECT * FROM (SELECT a k, sum(v) FROM big GROUP BY a) JOIN few ON k = a
        big other; SELECT * FROM (SELECT a, v FROM big UNION ALL SELECT b, v FROM other) JOIN few USING (a)
        big other; SELECT * FROM (SELECT big.a k, other.v FROM big LEFT JOIN other USING (b)) JOIN few ON k = a
        big other; SELECT * FROM big JOIN other ON big.a = other.b JOIN few ON big.a = few.a
        big mid;   SELECT * FROM big JOIN mid ON big.a = mid.a JOIN few ON mid.b = few.b
        big! mid;  SELECT /*+ BROADCAST(mid, few) */ * FROM big JOIN mid ON big.a = mid.a JOIN few ON mid.b = few.b
        big;       SELECT * FROM big WHERE a IN (SELECT a FROM other GROUP BY a HAVING sum(v) > 30)
        big;       SELECT * FROM big JOIN (SELECT a, first(v), sum(v / 3) FROM few GROUP BY a) USING (a)
        big;       SELECT * FROM range(2) WHERE id < (SELECT count(*) FROM big JOIN few USING (a))
        big;       SELECT a, sum(big.v / 4) FROM big JOIN few USING (a) GROUP BY a ORDER BY a LIMIT 3
        big!;      SELECT /*+ BROADCAST(f) */ a FROM big JOIN (SELECT a FROM few WHERE rand() + v > 0) f USING (a)
        """)
    void carriesAFilter(String tables, String sql) {
        assertFilters(tables, sql);
    }

    /** Each query is written as {@code [unsafe|control]}, and the control shows that nothing else is in the way. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM big [LEFT|] JOIN few USING (a)",
                "SELECT * FROM big [FULL|RIGHT] JOIN few USING (a)",
                "SELECT * FROM big [ANTI|SEMI] JOIN few USING (a)",
                "SELECT * FROM few WHERE b > 2 OR a [NOT|] IN (SELECT a FROM big)",
                "SELECT * FROM (SELECT * FROM few WHERE a > 0) WHERE a [NOT|] IN (SELECT a FROM big WHERE a % 2 = 0)",
                "SELECT * FROM big JOIN few ON [repeat(big.s, 1)|lower(big.s)] = few.s",
                "SELECT * FROM big JOIN few ON big.s = [regexp_replace(few.s, 'x', '')|trim(few.s)]",
                "SELECT * FROM (SELECT a, [rank() OVER (PARTITION BY v ORDER BY a)|rank() OVER (PARTITION BY a ORDER BY v)] FROM big) JOIN few USING (a)",
                "SELECT * FROM (SELECT explode(array(a, v)) k, a FROM big) b JOIN few ON [k|b.a] = few.a",
                "SELECT * FROM (SELECT * FROM big ORDER BY v, s, b, a [LIMIT 5000|]) JOIN few USING (a)",
                "SELECT * FROM big JOIN (SELECT * FROM small ORDER BY v, s, b, a [LIMIT 5|]) USING (a)",
                "SELECT * FROM (SELECT a, v, count(*) FROM big GROUP BY CUBE(v, a)) b JOIN few ON b.a [<=>|=] few.a",
                "SELECT * FROM (SELECT s, [max(a) a FROM big GROUP BY s|a FROM big GROUP BY s, a]) JOIN mid USING (a)",
                "SELECT * FROM (SELECT a, [monotonically_increasing_id()|v + 1] FROM big) JOIN few USING (a)",
                "SELECT * FROM big [TABLESAMPLE (50 PERCENT) REPEATABLE (1)|] JOIN few USING (a)",
                "SELECT a FROM (SELECT a, [rand(1)|big.v] r FROM big JOIN few USING (a)) WHERE r + a > 0"
            })
    void leavesAlone(String sql) {
        String choice = "\\[(.*)\\|(.*)]";
        assertFilters("", sql.replaceFirst(choice, "$1"));
        assertFilters("big", sql.replaceFirst(choice, "$2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "FORMATTED"})
    void explainShowsBeforehandWhichScanWillWait(String mode) {
        String plan = session.ours
                .sql("EXPLAIN " + mode + " SELECT * FROM big JOIN small USING (a)")
                .first()
                .getString(0);
        assertTrue(plan.contains("RowsieveWait"), plan);
    }

    @Test
    void leavesACollatedKeyAlone() {
        assumeFalse(Sessions.isSpark3());
        session.inBoth(spark -> spark.read()
                .schema("s STRING COLLATE UTF8_LCASE")
                .parquet(spark.table("big").inputFiles())
                .createOrReplaceTempView("big"));
        assertFilters("", "SELECT * FROM big JOIN (SELECT upper(s) COLLATE UTF8_LCASE s FROM few) USING (s)");
    }

    @Test
    void keepsAnExchangeSharedThatTwoJoinsRead() {
        String join = "SELECT big.v FROM big JOIN (SELECT * FROM small WHERE v = %d) USING (a)";
        Runs union = assertFilters("big", join.formatted(1) + " UNION ALL " + join.formatted(2));
        union.both().forEach(PlacementTest::assertReuses);
        assertTrue(plan(union.adaptive()).contains(" or shuffle a#"), () -> plan(union.adaptive()));
        // One reader wants all the rows.
        assertFilters("", join.formatted(1) + " UNION ALL SELECT big.v FROM big JOIN other USING (a)")
                .both()
                .forEach(PlacementTest::assertReuses);
        assertFilters("big", join.formatted(1) + " UNION ALL " + join.formatted(1))
                .both()
                .forEach(PlacementTest::assertReuses);
    }

    /** The stages above the scans are alike but for their filters, and one must not stand in for the other. */
    @Test
    void doesNotReuseAStageThatWasFilteredForAnotherJoin() {
        String join = "SELECT /*+ BROADCAST(f) */ big.v FROM big JOIN (SELECT * FROM small WHERE v = %d) f USING (a)";
        String grouped = "SELECT v, count(*) FROM (" + join + ") GROUP BY v";
        assertFilters("big! big!", grouped.formatted(1) + " UNION ALL " + grouped.formatted(2));
    }

    /** The subquery runs last, and takes its source from the main query's finished stage, with no event to say so. */
    @ParameterizedTest
    @ValueSource(strings = {"MERGE", "BROADCAST"})
    void doesNotWaitForeverForAStageThatHasRunElsewhere(String hint) {
        Dataset<Row> adaptive = session.assertSame(("SELECT /*+ %1$s(small) */ count(*),"
                                + " (SELECT /*+ %1$s(small) */ count(*) FROM (SELECT DISTINCT a FROM big) JOIN small USING (a))"
                                + " FROM mid JOIN small USING (a)")
                        .formatted(hint))
                .adaptive();
        assertTrue(plan(adaptive).contains("ReusedExchange [a#"), () -> plan(adaptive));
    }

    @Test
    void partitionsAreStillPruned() {
        session.save(Table.temporaryDirectory(), "parts", "SELECT * FROM big", "v");
        // No predicate is on v alone, which Spark would copy to the partitions.
        // The second broadcast that prunes has a join of its own, which would get a filter across its shuffle.
        String pruning = "(SELECT mid.v FROM mid JOIN small USING (a) WHERE small.v = 1 AND mid.v + mid.a * 0 < 3)";
        for (String days : List.of("(SELECT v FROM small WHERE v + a * 0 < 3)", pruning)) {
            for (Dataset<Row> run : session.assertSame("SELECT /*+ BROADCAST(d, f) */ * FROM parts JOIN " + days
                            + " d USING (v) JOIN (SELECT a FROM mid WHERE v = 2) f USING (a)")
                    .both()) {
                List<SparkPlan> probes = Plans.joinProbes(run).stream()
                        .filter(probe -> tableOf(
                                        (FileSourceScanExec) probe.children().head())
                                .equals("parts"))
                        .toList();
                assertTrue(Plans.rowsDropped(probes) > 0, () -> plan(run));
                long partitions = probes.get(0)
                        .children()
                        .head()
                        .longMetric("numPartitions")
                        .value();
                assertTrue(partitions <= 3, () -> plan(run));
            }
        }
    }

    @Test
    void filtersACachedTable() {
        Dataset<Row> cached = session.ours.table("big").select("a", "v").cache();
        try {
            cached.createOrReplaceTempView("numbers");
            session.stock.table("big").select("a", "v").createOrReplaceTempView("numbers");
            assertEquals(8_000, cached.count());
            Dataset<Row> run = session.assertSame("SELECT * FROM numbers JOIN small USING (a)")
                    .adaptive();
            assertTrue(Plans.rowsDropped(Plans.joinProbes(run)) > 7_000, () -> plan(run));
        } finally {
            cached.unpersist();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        PRESERVED_SIDE;       SELECT * FROM big LEFT JOIN small USING (a)
        SOURCE_IS_ONE_BRANCH; SELECT * FROM big JOIN (SELECT a FROM small GROUP BY a UNION ALL SELECT INT(id) FROM range(50000)) USING (a)
        """)
    void namesItsReason(String reason, String sql) {
        Refusals.assertLogs(reason, () -> session.assertSame(sql));
    }

    /** The scan of a cached table starts late enough for a filter, but what else the query does was never looked at. */
    @Test
    void leavesAloneAQueryThatWasPlannedWhileItWasOff() {
        Dataset<Row> cached = session.ours.table("big").select("a").cache();
        try {
            session.ours.conf().set(Sessions.JOIN_FILTERS, false);
            Dataset<Row> query = cached.join(session.ours.table("small"), "a");
            assertFalse(plan(query).contains("Rowsieve"));
            session.ours.conf().set(Sessions.JOIN_FILTERS, true);
            Refusals.assertRefused(
                    "QUERY_NOT_SEEN",
                    () -> JoinSession.assertGives(
                            JoinSession.sorted(
                                    session.stock.sql("SELECT * FROM (SELECT a FROM big) JOIN small USING (a)")),
                            query));
        } finally {
            cached.unpersist();
        }
    }

    /** A write's own nodes lie above the join. Its plan is not the DataFrame's, so a listener fetches it. */
    @ParameterizedTest
    @CsvSource({"parquet, true", "parquet, false", "noop, true", "noop, false"})
    void filtersAJoinThatIsWritten(String format, boolean adaptive) throws TimeoutException {
        List<SparkPlan> plans = new CopyOnWriteArrayList<>();
        session.ours.listenerManager().register(new QueryExecutionListener() {
            @Override
            public void onSuccess(String action, QueryExecution query, long nanos) {
                plans.add(query.executedPlan());
            }

            @Override
            public void onFailure(String action, QueryExecution query, Exception failure) {}
        });
        session.ours.conf().set(JoinSession.ADAPTIVE, adaptive);
        session.ours
                .sql("SELECT /*+ %s(small) */ big.* FROM big JOIN small USING (a)"
                        .formatted(adaptive ? "MERGE" : "BROADCAST"))
                .write()
                .format(format)
                .mode("overwrite")
                .save(Table.temporaryDirectory().toString());
        session.ours.sparkContext().listenerBus().waitUntilEmpty(60_000);
        assertTrue(plans.toString().contains("join_filter"), plans::toString);
        plans.forEach(plan -> assertEquals(Set.of(), Invariants.brokenBy(plan)));
    }

    @Test
    void leavesAStreamAlone() throws TimeoutException, StreamingQueryException {
        Dataset<Row> big = session.ours.table("big");
        String folder = big.inputFiles()[0].replaceFirst("/[^/]*$", "");
        StreamingQuery stream = session.ours
                .readStream()
                .schema(big.schema())
                .parquet(folder)
                .join(session.ours.table("small"), "a")
                .writeStream()
                .format("memory")
                .queryName("streamed")
                .option("checkpointLocation", Table.temporaryDirectory().toString())
                .trigger(Trigger.AvailableNow())
                .start();
        stream.awaitTermination();
        assertEquals(8_000, stream.recentProgress()[0].numInputRows());
        assertEquals(
                JoinSession.sorted(session.stock.sql("SELECT * FROM big JOIN small USING (a)")),
                JoinSession.sorted(session.ours.table("streamed")));
    }

    private static void assertReuses(Dataset<Row> run) {
        assertTrue(
                Plans.nodes(run).stream()
                        .anyMatch(node -> node instanceof ReusedExchangeExec reuse
                                && reuse.child().toString().contains("/big")),
                () -> plan(run));
    }

    private static String tableOf(FileSourceScanExec scan) {
        return scan.relation().location().rootPaths().head().getName();
    }
}
