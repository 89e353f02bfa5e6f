package io.rowsieve.spark.join;

import static io.rowsieve.spark.join.JoinSession.assertFiltered;
import static io.rowsieve.spark.join.JoinSession.plan;
import static io.rowsieve.spark.join.Refusals.assertRefused;
import static org.apache.spark.sql.functions.avg;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.sum;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.invariants.Invariants;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A filter holds every key that any attempt can give the join. */
@Timeout(120)
class RecomputationTest {
    /** What a look-up in a service would add to each key. */
    private static final AtomicLong SHIFT = new AtomicLong();

    private static final AtomicReference<Runnable> ON_FIRST_ROW = new AtomicReference<>();

    private final JoinSession session = JoinSession.withTables();

    /** Whichever of the numbers under 8,000 a side gives, each has one match in {@code ids}. */
    private Dataset<Row> joinedWithIds(Dataset<Row> side) {
        UDF1<Long, Boolean> visit = id -> {
            Runnable action = ON_FIRST_ROW.getAndSet(null);
            if (action != null) {
                action.run();
            }
            return true;
        };
        // Or Spark would call it on both sides.
        session.ours.conf().set("spark.sql.constraintPropagation.enabled", false);
        session.ours.udf().register("visit", visit, DataTypes.BooleanType);
        return side.hint("merge")
                .join(session.ours.table("ids").selectExpr("id k", "-id n").where("visit(n)"), "k");
    }

    private Dataset<Row> shifted(String how) {
        SHIFT.set(0);
        Dataset<Row> keys = session.ours.range(0, 100, 1, 1).toDF("k");
        session.ours.udf().register("shift", (UDF1<Long, Long>) k -> k + SHIFT.get(), DataTypes.LongType);
        return switch (how) {
            case "map" ->
                keys.as(Encoders.LONG())
                        .map((MapFunction<Long, Long>) k -> k + SHIFT.get(), Encoders.LONG())
                        .toDF("k");
            case "function" -> keys.selectExpr("shift(k) k");
            default -> keys;
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"map", "function", "not at all"})
    void aShuffleIsLostBetweenTwoRuns(String how) {
        Dataset<Row> query = joinedWithIds(shifted(how));
        assertEquals(100, query.collectAsList().size());
        SHIFT.set(50);
        JoinSession.loseShuffles(query);
        assertEquals(100, query.collectAsList().size());
        Invariants.assertHold(query);
        assertEquals(how.equals("not at all"), !Plans.joinProbes(query).isEmpty(), () -> plan(query));
    }

    @ParameterizedTest
    @ValueSource(strings = {"map", "not at all"})
    void aShuffleIsLostInMidQuery(String how) {
        Dataset<Row> query = joinedWithIds(shifted(how));
        ON_FIRST_ROW.set(() -> {
            while (Plans.nodes(query).stream()
                    .noneMatch(node -> node instanceof QueryStageExec stage && stage.isMaterialized())) {
                Thread.onSpinWait();
            }
            SHIFT.set(50);
            JoinSession.loseShuffles(query);
        });
        assertEquals(100, query.collectAsList().size());
        assertEquals(50, SHIFT.get());
        Invariants.assertHold(query);
    }

    static Stream<Named<Function<Dataset<Row>, Dataset<Row>>>> sidesThatMayChange() {
        return Stream.of(
                Named.of("dropDuplicates", rows -> rows.dropDuplicates("v")),
                Named.of(
                        "row_number with ties",
                        rows -> rows.selectExpr("a", "row_number() OVER (PARTITION BY v ORDER BY v) n")
                                .where("n = 1")),
                Named.of(
                        "a sum of doubles",
                        rows -> rows.groupBy("v")
                                .agg(sum(col("a").divide(3)).cast("int").as("a"))),
                Named.of(
                        "an average of integers",
                        rows -> rows.groupBy("v").agg(avg("a").cast("int").as("a"))),
                Named.of(
                        "a collected list",
                        rows -> rows.groupBy("v")
                                .agg(collect_list("a").getItem(0).as("a"))),
                Named.of("a cached limit", rows -> rows.limit(10).cache()),
                Named.of(
                        "a limit in a subquery",
                        rows -> rows.where("a <= (SELECT max(a) FROM (SELECT a FROM mid LIMIT 9))")),
                Named.of("a random cipher", rows -> rows.where("crc32(aes_encrypt(s, '0123456789abcdef')) <> 0")),
                Named.of(
                        "files that may be skipped",
                        rows -> rows.sparkSession()
                                .read()
                                .option("ignoreCorruptFiles", true)
                                .parquet(rows.inputFiles())),
                Named.of("an RDD", rows -> rows.sparkSession().createDataFrame(rows.rdd(), rows.schema())));
    }

    @ParameterizedTest
    @MethodSource("sidesThatMayChange")
    void aShuffleThatMayChangeGivesNoFilterButItsBroadcastDoes(Function<Dataset<Row>, Dataset<Row>> reshape) {
        try {
            assertRefused(
                    "SOURCE_MAY_CHANGE",
                    () -> session.assertSame(spark -> joined(spark, reshape, "merge"))
                            .adaptive());
            assertFiltered(session.assertSame(spark -> joined(spark, reshape, "broadcast"))
                    .adaptive());
        } finally {
            session.inBoth(spark -> spark.catalog().clearCache());
        }
    }

    private static Dataset<Row> joined(SparkSession spark, Function<Dataset<Row>, Dataset<Row>> reshape, String hint) {
        return spark.table("big")
                .join(reshape.apply(spark.table("small")).select("a").hint(hint), "a");
    }

    /** The groups of the partial sums are the same each time, so the filter is made of those, before the HAVING. */
    @ParameterizedTest
    @CsvSource({"DECIMAL(9), true", "DOUBLE, false"})
    void onlyAnExactSumDecidesWhichGroupsGiveKeys(String type, boolean filtered) {
        Dataset<Row> run = session.assertSame(
                        "SELECT * FROM big WHERE a IN (SELECT a FROM other GROUP BY a HAVING sum(CAST(v AS " + type
                                + ")) > 30)")
                .adaptive();
        assertEquals(filtered, Plans.rowsDropped(Plans.joinProbes(run)) > 7_000, () -> plan(run));
    }
}
