package io.rowsieve.spark.join;

import static io.rowsieve.spark.join.JoinSession.assertFiltered;
import static io.rowsieve.spark.join.JoinSession.assertGives;
import static io.rowsieve.spark.join.Refusals.assertRefused;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.spark.invariants.Invariants;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nobody can observe a row that a filter drops, or a branch that goes because a side became empty. */
@Timeout(120)
class ObservationTest {
    private final JoinSession session = JoinSession.withTables();

    /** None of its 60 keys is in another table, so a filter would leave nothing of the side that it is joined with. */
    private Dataset<Row> strangers() {
        return session.ours.table("small").selectExpr("coalesce(a, 0) + 900000 a");
    }

    private Dataset<Row> history() {
        return session.ours.table("big").groupBy("a").count();
    }

    @ParameterizedTest
    @ValueSource(strings = {"broadcast", "merge"})
    void anObservationBesideASideThatWouldBeEmptyIsKept(String hint) {
        assertRefused("OBSERVED", () -> {
            Dataset<Row> query =
                    strangers().observe("seen", count(lit(1))).hint(hint).join(history(), "a");
            assertGives(List.of(), query);
            assertEquals(60, observed(query));
            return query;
        });
    }

    @Test
    void soIsOneThatIsWritten() throws InterruptedException {
        Observation seen = new Observation();
        strangers()
                .observe(seen, count(lit(1)).as("rows"))
                .hint("broadcast")
                .join(history(), "a")
                .write()
                .format("noop")
                .mode("overwrite")
                .save();
        assertEquals(Map.of("rows", 60L), seen.getAsJava());
    }

    /** The join that would come out empty is not the observation's own. */
    @Test
    void soIsOneBesideAJoinFurtherUp() {
        Dataset<Row> query = session.ours
                .table("mid")
                .observe("seen", count(lit(1)))
                .hint("merge")
                .join(strangers().hint("merge").join(history(), "a"), "a");
        assertGives(List.of(), query);
        assertEquals(800, observed(query));
    }

    @Test
    void anObservationAboveAScanSeesEveryRow() {
        Dataset<Row> query = session.ours
                .table("big")
                .observe("seen", count(lit(1)))
                .join(session.ours.table("small").hint("broadcast"), "a");
        query.collectAsList();
        assertEquals(8_000, observed(query));
        Invariants.assertHold(query);
    }

    /** Spark would broadcast the filtered side, and the other side's rows would then be numbered in other partitions. */
    @ParameterizedTest
    @ValueSource(strings = {"monotonically_increasing_id()", "spark_partition_id()", "rand(1)"})
    void aTermThatDependsOnPartitionsCountsAsAnObserver(String term) {
        String sql =
                "SELECT count(n) FROM big JOIN (SELECT a, %s n FROM small WHERE v < 5) USING (a) WHERE n + big.v >= 0";
        assertRefused("OBSERVED", () -> session.assertSame(sql.formatted(term)).adaptive());
        assertFiltered(session.assertSame(sql.formatted("v")).adaptive());
    }

    @ParameterizedTest
    @CsvSource({
        "above, merge",
        "above, broadcast",
        "below, merge",
        "on the source, merge",
        "on the source, broadcast",
        "in a cached plan, merge",
        "in a subquery, merge"
    })
    void anOperatorThatIsNotListedIsUnsafe(String where, String hint) {
        try {
            assertRefused(
                    "UNKNOWN_OPERATOR",
                    () -> session.assertSame(spark -> with(spark, ObservationTest::byPartition, where, hint))
                            .adaptive());
            session.inBoth(spark -> spark.catalog().clearCache());
            assertFiltered(session.assertSame(spark -> with(spark, rows -> rows, where, hint))
                    .adaptive());
        } finally {
            session.inBoth(spark -> spark.catalog().clearCache());
        }
    }

    private static Dataset<Row> byPartition(Dataset<Row> rows) {
        return rows.mapPartitions(
                (MapPartitionsFunction<Row, Row>) partition -> partition, Encoders.row(rows.schema()));
    }

    private static Dataset<Row> with(
            SparkSession spark, Function<Dataset<Row>, Dataset<Row>> operator, String where, String hint) {
        Dataset<Row> big = spark.table("big");
        Dataset<Row> small = spark.table("small");
        operator.apply(spark.table("mid")).createOrReplaceTempView("operated");
        return switch (where) {
            case "above" -> operator.apply(big.select("a").join(small.hint(hint), "a"));
            case "below" -> big.union(spark.table("operated")).join(small.hint(hint), "a");
            case "on the source" -> big.join(operator.apply(small).hint(hint), "a");
            case "in a cached plan" -> big.join(operator.apply(small).cache().hint(hint), "a");
            default -> big.join(small.where("v < (SELECT max(v) FROM operated)").hint(hint), "a");
        };
    }

    @SuppressWarnings("GuardedBy") // Spark's method takes the lock itself.
    private static long observed(Dataset<Row> query) {
        return query.queryExecution().observedMetrics().apply("seen").getLong(0);
    }
}
