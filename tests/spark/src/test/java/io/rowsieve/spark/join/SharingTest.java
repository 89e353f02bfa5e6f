package io.rowsieve.spark.join;

import static io.rowsieve.spark.join.JoinSession.assertFiltered;
import static io.rowsieve.spark.join.JoinSession.assertGives;
import static io.rowsieve.spark.join.JoinSession.assertNoFilter;
import static io.rowsieve.spark.join.JoinSession.plan;
import static io.rowsieve.spark.join.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Table;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Spark ran once still runs once. */
@Timeout(300)
class SharingTest {
    /** Unlike {@code uuid()} it has no seed, so no two computations agree. */
    private static final String FRESH = "reflect('java.util.UUID', 'randomUUID')";

    private final JoinSession session = JoinSession.withTables();

    SharingTest() {
        session.set(JoinSession.BROADCAST_LIMIT, "10MB");
    }

    /** Each counts the rows of one reader that the other lacks. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH t AS (SELECT /*+ BROADCAST(other) */ u, other.b FROM (SELECT a, %s u FROM mid) JOIN other USING (a)) SELECT size(array_except((SELECT collect_list(u) FROM t JOIN small USING (b)), collect_list(u))) FROM t",
                "WITH t AS (SELECT id b, %s u FROM range(10) UNION ALL SELECT b, 'x' FROM big) SELECT size(array_except((SELECT collect_list(u) FROM t JOIN small USING (b)), collect_list(u))) FROM t",
                "WITH t AS (SELECT /*+ BROADCAST(other) */ u, other.b FROM (SELECT a, %s u FROM mid) JOIN other USING (a)) SELECT count(*) FROM (SELECT u FROM t JOIN small USING (b)) x ANTI JOIN t ON x.u = t.u AND t.b IS NOT NULL",
                "WITH t AS (SELECT id b, %s u FROM range(10) UNION ALL SELECT b, 'x' FROM big) SELECT size(array_except((SELECT collect_list(u) FROM t JOIN small USING (b)), (SELECT collect_list(u) FROM t WHERE b IS NOT NULL)))"
            })
    void aNonDeterministicCteRunsOnce(String sql) {
        for (Dataset<Row> run : session.assertGives(List.of("[0]"), spark -> spark.sql(sql.formatted(FRESH)))
                .both()) {
            assertReuses(run);
        }
    }

    /** The maximum is found again only if both readers get the same sums. The subquery is planned first, and alone. */
    @Test
    void aSharedSumOfDoublesLeavesTheWholeQueryAsItIs() {
        String sql =
                "WITH t AS (SELECT /*+ MERGE(small) */ big.v, sum(%s) n FROM big JOIN small USING (a) GROUP BY big.v)"
                        + " SELECT t.v FROM t WHERE n = (SELECT max(n) FROM t)";
        assertRefused(
                "SHARED_AND_UNREPEATABLE",
                () -> assertReuses(
                        session.assertSame(sql.formatted("big.b / 4")).adaptive()));
        assertRefused(
                "SHARED_EXCHANGE",
                () -> assertReuses(session.assertSame(sql.formatted("big.b")).adaptive()));
    }

    @Test
    void aSubqueryThatLosesItsClearanceRunsSparksOwnPlan() {
        String subquery =
                "SELECT (SELECT count(*) FROM big WHERE a IN (SELECT /*+ MERGE(other) */ a FROM other GROUP BY a HAVING sum(v) > 30)), ";
        session.set(JoinSession.BROADCAST_LIMIT, -1);
        assertFiltered(session.assertSame(subquery + "1").adaptive());

        Dataset<Row> observed =
                session.assertSame(subquery + "rand() + id > -1 FROM range(1)").adaptive();
        assertNoFilter(observed);
        assertEquals(
                2,
                Plans.nodes(observed).stream()
                        .filter(node -> node.nodeName().equals("Exchange")
                                && node.simpleString(100).contains("hashpartitioning"))
                        .count(),
                () -> plan(observed));
    }

    /** Each {@code p} has ten groups, so whichever three rows the limit takes, the answer is 30. */
    @Test
    void aSideWithALimitPrunesPartitionsByTheRowsThatItJoins() {
        Path folder = Table.temporaryDirectory();
        session.save(folder, "fact", "SELECT id, id DIV 40 % 10 g, INT(id % 40) p FROM range(0, 4000, 1, 1)", "p");
        session.save(
                folder,
                "x",
                "SELECT xxhash64(id) k, xxhash64(id, 1) pad, xxhash64(id, 2) pad2, id % 10 kind FROM range(0, 100000, 1, 2)");
        session.save(
                folder,
                "y",
                "SELECT xxhash64(IF(id % 100 = 7, id DIV 4, -id - 1)) k, id % 50 c, INT(pmod(xxhash64(id, 3), 40)) p FROM range(0, 200000, 1, 2)");
        session.save(folder, "z", "SELECT id % 50 c, id v FROM range(0, 5000, 1, 1)");
        session.set(JoinSession.BROADCAST_LIMIT, "1MB");
        session.ours.conf().set("spark.sql.shuffle.partitions", 4);
        for (String z : List.of(
                "SELECT DISTINCT c FROM (SELECT DISTINCT c, v % 7 FROM (SELECT c, v, count(*) n FROM z GROUP BY c, v) WHERE n > 0)",
                "SELECT c FROM (SELECT /*+ REPARTITION(2) */ c, n FROM (SELECT c, count(*) n FROM z GROUP BY c)) WHERE n > 0")) {
            String sql = "SELECT count(*) FROM (SELECT p, g, count(*) n FROM fact GROUP BY p, g) f JOIN"
                    + " (SELECT /*+ BROADCAST(z) */ y.p FROM y JOIN (" + z + ") z USING (c)"
                    + " JOIN x ON x.k = y.k AND x.pad <> y.c AND x.pad2 <> y.c WHERE x.kind < 9 LIMIT 3) d USING (p)";
            Refusals.assertLogs("SHARED_AND_UNREPEATABLE", () -> assertGives(List.of("[30]"), session.ours.sql(sql)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "small",
                "cached",
                "(SELECT * FROM small ANTI JOIN (SELECT a FROM mid WHERE v * 2 = 1) USING (a))"
            })
    void aScanThatIsPrunedReadsNoMorePartitions(String side) {
        session.save(Table.temporaryDirectory(), "parts", "SELECT * FROM big", "v");
        session.inBoth(spark -> spark.table("small").select("a", "v").cache().createOrReplaceTempView("cached"));
        try {
            Dataset<Row> run = session.assertSame(
                            "SELECT /*+ BROADCAST(d) */ n FROM (SELECT v, s, count(*) n FROM parts GROUP BY v, s)"
                                    + " JOIN " + side + " d USING (v) WHERE d.v + d.a * 0 < 3")
                    .adaptive();
            List<SparkPlan> scans = Plans.nodes(run).stream()
                    .filter(node -> node.metrics().contains("numPartitions")
                            && node.nodeName().startsWith("Scan"))
                    .toList();
            assertEquals(3, Plans.metric(scans, "numPartitions"), () -> plan(run));
        } finally {
            session.inBoth(spark -> spark.catalog().clearCache());
        }
    }

    @Test
    void noScanWaitsWhereSparkMayPlanAPruningSideOnceMore() {
        session.set("spark.sql.optimizer.dynamicPartitionPruning.reuseBroadcastOnly", false);
        assertRefused(
                "PRUNES_PARTITIONS",
                () -> session.assertSame("SELECT /*+ MERGE(small) */ * FROM big JOIN small USING (a)")
                        .adaptive());
    }

    /** Spark finds the two scans alike only once it has dropped the pruning of one, which no broadcast serves. */
    @Test
    void anExchangeStaysSharedWhoseCopiesDifferInPruningAlone() {
        session.save(Table.temporaryDirectory(), "parts", "SELECT * FROM big", "v");
        session.set(JoinSession.BROADCAST_LIMIT, -1);
        String join =
                "SELECT parts.a FROM parts JOIN (SELECT * FROM small WHERE %s) s ON parts.v = s.v AND parts.a = s.a";
        assertFiltered(assertReuses(session.assertSame(join.formatted("b > 3") + " UNION ALL " + join.formatted("true"))
                .adaptive()));
    }

    private static Dataset<Row> assertReuses(Dataset<Row> run) {
        assertTrue(Plans.nodes(run).stream().anyMatch(ReusedExchangeExec.class::isInstance), () -> plan(run));
        return run;
    }
}
