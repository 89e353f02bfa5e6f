package io.rowsieve.spark.join;

import static io.rowsieve.spark.join.JoinSession.assertGives;
import static io.rowsieve.spark.join.JoinSession.sorted;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Table;
import io.rowsieve.spark.invariants.Invariants;
import io.rowsieve.spark.join.RandomQuery.Feature;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.Utils;

/** Runs {@link RandomQuery random queries} against stock Spark: at the settings that we ship, and then at drawn ones. */
public final class RandomPlans {
    /** Moves on whenever shuffles are lost, and with it the values of {@code drift}. */
    private static final AtomicInteger ATTEMPT = new AtomicInteger();

    private static final String ENABLED = "spark.sql.rowsieve.enabled";
    private static final Path TABLES = Table.temporaryDirectory();

    /**
     * What the queries came to.
     *
     * @param answered how many of the queries gave rows
     * @param filtered in how many of those filters dropped rows, at the settings that we ship
     * @param drawn what those that gave rows were made of
     * @param reached what the filters of any run {@linkplain Invariants#reachedBy were and passed}
     */
    public record Outcome(int answered, int filtered, Set<Feature> drawn, Set<String> reached) {}

    private final Set<String> reached = new TreeSet<>();

    private final JoinSession session = JoinSession.withTables();
    private final boolean hasIceberg = Utils.classIsLoadable("org.apache.iceberg.spark.SparkCatalog");

    private RandomPlans() {
        session.save(TABLES, "parts", "SELECT * FROM other", "v");
        String json = TABLES.resolve("json").toString();
        session.stock.table("other").write().mode("ignore").json(json);
        List<Row> list = session.stock.table("small").collectAsList();
        session.inBoth(spark -> {
            StructType columns = spark.table("small").schema();
            spark.read().schema(columns).json(json).createOrReplaceTempView("json");
            JoinSession.listOf(spark, list, columns).createOrReplaceTempView("list");
        });
        if (hasIceberg) {
            session.useIceberg();
            if (!session.stock.catalog().tableExists("ice.deleted")) {
                session.stock.sql(
                        "CREATE TABLE ice.deleted USING iceberg TBLPROPERTIES ('write.delete.mode' = 'merge-on-read') AS SELECT * FROM big");
                session.stock.sql("DELETE FROM ice.deleted WHERE a % 3 = 0");
                session.stock.sql("INSERT INTO ice.deleted SELECT * FROM mid");
            }
        }
        UDF1<Integer, Long> drift = value -> (value == null ? 0 : value % 10) + ATTEMPT.get() % 700 * 10L;
        session.inBoth(spark -> {
            spark.udf().register("drift", drift, DataTypes.LongType);
            // With one file, the first of each group is the same row in every run.
            // Without new names for its columns, stock Spark fails on it under EXISTS.
            spark.table("mid").dropDuplicates("a").toDF("a", "b", "s", "v").createOrReplaceTempView("deduplicated");
        });
    }

    public static Outcome check(int firstSeed, int seeds) {
        RandomPlans plans = new RandomPlans();
        int answered = 0;
        int filtered = 0;
        Set<Feature> drawn = EnumSet.noneOf(Feature.class);
        for (int seed = firstSeed; seed < firstSeed + seeds; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            RandomQuery query = new RandomQuery(seed, random, plans.hasIceberg);
            try {
                query.views().forEach(plans::define);
                List<String> expected = sorted(plans.session.stock.sql(query.sql()));
                Dataset<Row> shipped = plans.runAsShipped(query, expected);
                if (!expected.isEmpty()) {
                    answered++;
                    filtered += Long.signum(Plans.rowsDropped(Plans.joinProbes(shipped)));
                    drawn.addAll(query.features());
                }
                plans.runAtDrawnSettings(query, expected, random);
            } catch (Exception | AssertionError e) {
                throw new AssertionError("seed " + seed + ": " + query.sql() + " with " + query.views(), e);
            } finally {
                plans.session.inBoth(spark -> spark.catalog().clearCache());
            }
        }
        return new Outcome(answered, filtered, drawn, plans.reached);
    }

    private void define(RandomQuery.View view) {
        session.inBoth(spark -> {
            Dataset<Row> rows = spark.sql(view.sql());
            (view.isCached() ? rows.cache() : rows.observe(view.name(), count(lit(1))))
                    .createOrReplaceTempView(view.name());
        });
    }

    private Dataset<Row> runAsShipped(RandomQuery query, List<String> expected) {
        session.useShippedSettings();
        Dataset<Row> ours = run(query, expected);
        if (!expected.isEmpty() && !Plans.joinProbes(ours).isEmpty()) {
            assertFalse(
                    session.ours
                            .sql("SELECT * FROM rowsieve_joins() WHERE rows_in >= 0")
                            .collectAsList()
                            .isEmpty(),
                    () -> JoinSession.plan(ours));
        }
        // Adaptive execution by itself loses an observation in a branch that it drops, so the judge must have it too.
        if (query.features().contains(Feature.OBSERVATION) && !expected.isEmpty()) {
            session.ours.conf().set(ENABLED, false);
            assertEquals(observed(assertGives(expected, session.ours.sql(query.sql()))), observed(ours));
            session.ours.conf().unset(ENABLED);
        }
        return ours;
    }

    private void runAtDrawnSettings(RandomQuery query, List<String> expected, SplittableRandom random) {
        // At 3 KB, Spark broadcasts a side once it sees how few rows a filter has left of it.
        session.ours
                .conf()
                .set(
                        JoinSession.BROADCAST_LIMIT,
                        List.of("-1", "3KB", "3KB", "10MB").get(random.nextInt(4)));
        session.ours.conf().set(JoinSession.ADAPTIVE, random.nextInt(4) > 0);
        session.ours.conf().set("spark.sql.exchange.reuse", query.needsReuse() || random.nextInt(8) > 0);
        session.ours
                .conf()
                .set(
                        "spark.sql.optimizer.runtime.bloomFilter.applicationSideScanSizeThreshold",
                        random.nextInt(8) == 0 ? "0" : "10GB");
        session.ours.conf().set("spark.sql.shuffle.partitions", 2);
        session.ours.conf().set(JoinSession.CODE_GENERATION, "NO_CODEGEN");
        run(query, expected);
    }

    private Dataset<Row> run(RandomQuery query, List<String> expected) {
        Dataset<Row> run = assertGives(expected, session.ours.sql(query.sql()));
        reached.addAll(Invariants.reachedBy(run.queryExecution().executedPlan()));
        if (query.features().contains(Feature.LOST_SHUFFLES) && !query.needsReuse()) {
            JoinSession.loseShuffles(run);
            ATTEMPT.incrementAndGet();
            assertGives(expected, run);
        }
        return run;
    }

    /** The names alone: what an observation counts depends on how far a join reads, in stock Spark too. */
    @SuppressWarnings("GuardedBy") // Spark's method takes the lock itself.
    private static Object observed(Dataset<Row> query) {
        return query.queryExecution().observedMetrics().keySet();
    }
}
