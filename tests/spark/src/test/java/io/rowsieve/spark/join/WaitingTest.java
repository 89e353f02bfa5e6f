package io.rowsieve.spark.join;

import static io.rowsieve.spark.join.JoinSession.assertFiltered;
import static io.rowsieve.spark.join.JoinSession.assertGives;
import static io.rowsieve.spark.join.JoinSession.plan;
import static io.rowsieve.spark.join.JoinSession.sorted;
import static io.rowsieve.spark.join.Refusals.assertRefused;
import static org.apache.spark.sql.functions.col;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Table;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Waiting for a filter ends, and fails, is cancelled and is retried as the query itself would be. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WaitingTest {
    private static final String GROUP = "waiting";
    private static final String JOIN =
            "SELECT big.b FROM big JOIN small USING (a) WHERE small.v = 1 AND held(small.v) = 1";
    private static final AtomicReference<String> MISHAP = new AtomicReference<>("");
    private static final AtomicReference<CountDownLatch> BOTH_STARTED = new AtomicReference<>();

    private final JoinSession session = JoinSession.withTables();
    private final SparkContext context = session.ours.sparkContext();

    WaitingTest() {
        MISHAP.set("");
        UDF1<Integer, Integer> held = value -> {
            if (MISHAP.get().equals("fails")) {
                throw new IOException("the store is down");
            } else if (MISHAP.get().equals("is cancelled")) {
                SparkContext.getOrCreate().cancelJobGroup(GROUP);
                new CountDownLatch(1).await();
            }
            return value;
        };
        session.inBoth(spark -> spark.udf().register("held", held, DataTypes.IntegerType));
        session.set(JoinSession.ADAPTIVE, false);
    }

    private void runInto(String mishap, Runnable action) {
        MISHAP.set(mishap);
        context.setJobGroup(GROUP, "", /* interruptOnCancel= */ true);
        try {
            assertThrows(Exception.class, action::run);
        } finally {
            context.clearJobGroup();
            MISHAP.set("");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fails", "is cancelled"})
    void aQueryRunsAgainAfterIt(String mishap) {
        Dataset<Row> query = session.ours.sql(JOIN);
        runInto(mishap, query::collectAsList);
        assertGives(sorted(session.stock.sql(JOIN)), query);
    }

    @Test
    void aCachedViewServesANewQueryAfterAFailure() {
        Dataset<Row> cached = session.ours.sql(JOIN).cache();
        try {
            runInto("fails", cached::count);
            assertGives(sorted(session.stock.sql(JOIN).distinct()), cached.distinct());
        } finally {
            cached.unpersist();
        }
    }

    /** The second join's scan is in the join's own stage, but its source is a shuffle, which has yet to run. */
    @Test
    void askingForPartitionsRunsNoJob() throws TimeoutException {
        session.ours
                .table("big")
                .write()
                .bucketBy(2, "a")
                .option("path", Table.temporaryDirectory().toString())
                .saveAsTable("buckets");
        for (String table : List.of("big", "buckets")) {
            String sql = "SELECT * FROM " + table + " JOIN small USING (a)";
            context.setJobGroup(table, "", false);
            assertRefused("CANNOT_WAIT", () -> {
                Dataset<Row> query = session.ours.sql(sql);
                assertEquals(2, query.rdd().getNumPartitions());
                return query;
            });
            context.clearJobGroup();
            context.listenerBus().waitUntilEmpty(60_000);
            assertEquals(0, context.statusTracker().getJobIdsForGroup(table).length);

            session.ours.conf().set(JoinSession.ADAPTIVE, true);
            assertFiltered(assertGives(sorted(session.stock.sql(sql.replace(table, "big"))), session.ours.sql(sql)));
            session.ours.conf().set(JoinSession.ADAPTIVE, false);
        }
    }

    /** Each has a time limit of its own, which the two in a row could exceed. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT /*+ BROADCAST(m, f) */ count(*) FROM big JOIN m USING (a) JOIN f ON m.b = f.b",
                "SELECT /*+ BROADCAST(f) */ n FROM (SELECT /*+ BROADCAST(m) */ a, count(*) n FROM big JOIN m USING (a) GROUP BY a) JOIN f USING (a)"
            })
    void broadcastsStillRunSideBySide(String sql) {
        BOTH_STARTED.set(new CountDownLatch(2));
        UDF1<Long, Boolean> meet = first -> {
            BOTH_STARTED.get().countDown();
            assertTrue(BOTH_STARTED.get().await(30, TimeUnit.SECONDS), "the other broadcast did not start");
            return true;
        };
        session.ours.udf().register("meet", meet, DataTypes.BooleanType);
        session.stock.udf().register("meet", (UDF1<Long, Boolean>) any -> true, DataTypes.BooleanType);
        String sides =
                "WITH m AS (SELECT * FROM mid WHERE meet(v + 0L)), f AS (SELECT * FROM small WHERE meet(v + 0L)) ";
        assertFiltered(assertGives(sorted(session.stock.sql(sides + sql)), session.ours.sql(sides + sql)));
    }

    /** Work that doubled with each of the 40 joins would not end. */
    @ParameterizedTest
    @CsvSource({"false, MERGE", "false, BROADCAST", "true, MERGE", "true, BROADCAST"})
    void aLongChainOfJoinsThatIsUsedTwiceIsPlanned(boolean adaptive, String hint) {
        session.ours.conf().set(JoinSession.ADAPTIVE, adaptive);
        session.ours.conf().set("spark.sql.constraintPropagation.enabled", false);
        Dataset<Row> chain = session.ours.table("mid").where("v = 1").select("a");
        for (int i = 0; i < 40; i++) {
            Dataset<Row> next = session.ours.table("mid").where("v <> " + i).selectExpr("a k", "INT(b) n");
            chain = next.join(chain.hint(hint), next.col("k").equalTo(col("a")), "left_semi")
                    .selectExpr("n a");
            chain = chain.where("a = 3 OR a > 5");
        }
        String plan = plan(chain.union(chain));
        assertEquals(adaptive && hint.equals("MERGE"), plan.contains("RowsieveWait"), plan);
        assertEquals(!adaptive && hint.equals("BROADCAST"), plan.contains("join_filter"), plan);
    }
}
