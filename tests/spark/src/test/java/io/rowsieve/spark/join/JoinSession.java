package io.rowsieve.spark.join;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.Table;
import io.rowsieve.spark.invariants.Invariants;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.types.StructType;

/** A session with our join filters, and a stock one as its judge. */
public final class JoinSession {
    static final String ADAPTIVE = "spark.sql.adaptive.enabled";
    static final String BROADCAST_LIMIT = "spark.sql.autoBroadcastJoinThreshold";
    static final String SPARKS_FILTERS = "spark.sql.optimizer.runtime.bloomFilter.enabled";
    static final String CODE_GENERATION = "spark.sql.codegen.factoryMode";

    /** In a table of n rows, each key is one of the first n / 2 numbers, and four of each column's values are null. */
    static final Map<String, Integer> ROWS = Map.of("big", 8_000, "other", 8_000, "mid", 800, "small", 60);

    private static final String SCHEMA = "a INT, b BIGINT, s STRING, v INT";

    private static Path tables;

    final SparkSession stock = Sessions.stock();
    final SparkSession ours = Sessions.extended();

    /** Joins are shuffled unless a hint says otherwise. */
    JoinSession() {
        set(SPARKS_FILTERS, false);
        // Compiling a small query takes longer than running it.
        set(CODE_GENERATION, "NO_CODEGEN");
        stock.conf().set(ADAPTIVE, false);
        ours.conf().set(Sessions.JOIN_FILTERS, true);
    }

    /** Has a view for each of {@link #ROWS}, and {@code ids}, which holds each number under 8,000 once. */
    static JoinSession withTables() {
        JoinSession session = new JoinSession();
        if (tables == null) {
            tables = Table.temporaryDirectory();
            ROWS.forEach(session::write);
            session.stock
                    .range(0, 8_000, 1, 2)
                    .write()
                    .parquet(tables.resolve("ids").toString());
        }
        session.inBoth(spark -> ROWS.keySet()
                .forEach(name -> spark.read()
                        .schema(SCHEMA)
                        .parquet(tables.resolve(name).toString())
                        .createOrReplaceTempView(name)));
        session.inBoth(spark -> spark.read()
                .schema("id BIGINT")
                .parquet(tables.resolve("ids").toString())
                .createOrReplaceTempView("ids"));
        return session;
    }

    private void write(String name, int rows) {
        IntFunction<String> key = column ->
                "IF(id %% %d = %d, NULL, pmod(hash(id, '%s', %2$d), %d))".formatted(rows / 4, column, name, rows / 2);
        stock.range(0, rows, 1, rows > 1000 ? 2 : 1)
                .selectExpr(
                        "INT(" + key.apply(1) + ") AS a",
                        "BIGINT(IF(id % 2 = 0, " + key.apply(1) + ", " + key.apply(2) + ")) AS b",
                        "CONCAT('key ', " + key.apply(3) + ") AS s",
                        "INT(id % 10) AS v")
                .write()
                .parquet(tables.resolve(name).toString());
    }

    /** Writes a query's rows to Parquet, and gives both sessions a view of them. */
    void save(Path folder, String name, String sql, String... partitionColumns) {
        String path = folder.resolve(name).toString();
        stock.sql(sql).write().mode("ignore").partitionBy(partitionColumns).parquet(path);
        inBoth(spark -> spark.read().parquet(path).createOrReplaceTempView(name));
    }

    /** Rows whose number Spark does not know, as PySpark makes of a list. */
    public static Dataset<Row> listOf(SparkSession spark, List<Row> rows, StructType columns) {
        return spark.createDataFrame(
                JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(rows, 2), columns);
    }

    /** Gives both sessions the catalog {@code ice}, whose tables last as long as the JVM. */
    void useIceberg() {
        set("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog");
        set("spark.sql.catalog.ice.type", "hadoop");
        set("spark.sql.catalog.ice.warehouse", tables.resolve("ice"));
    }

    void generateCode() {
        inBoth(spark -> spark.conf().unset(CODE_GENERATION));
    }

    /** Takes back what the tests set in our session, but for its catalogs and what only makes Spark start sooner. */
    void useShippedSettings() {
        ours.conf().getAll().keys().foreach(key -> {
            if (key.matches("spark\\.sql\\.(?!catalog\\.|ui\\.|artifact\\.).*")
                    && ours.conf().isModifiable(key)) {
                ours.conf().unset(key);
            }
            return key;
        });
    }

    void set(String setting, Object value) {
        inBoth(session -> session.conf().set(setting, value.toString()));
    }

    void inBoth(Consumer<SparkSession> action) {
        List.of(stock, ours).forEach(action);
    }

    /** Our two runs of a query. Without adaptive execution it has only the filters within a stage. */
    record Runs(Dataset<Row> adaptive, Dataset<Row> fixed) {
        List<Dataset<Row>> both() {
            return List.of(adaptive, fixed);
        }
    }

    /** Checks that a query gives stock Spark's rows, and that there are some: a lost row would not show otherwise. */
    Runs assertSame(Function<SparkSession, Dataset<Row>> query) {
        List<String> expected = sorted(query.apply(stock));
        assertNotEquals(List.of(), expected, "stock Spark gives no row");
        return assertGives(expected, query);
    }

    Runs assertSame(String sql) {
        return assertSame(session -> session.sql(sql));
    }

    Runs assertGives(List<String> expected, Function<SparkSession, Dataset<Row>> query) {
        ours.conf().set(ADAPTIVE, false);
        Dataset<Row> fixed = assertGives(expected, query.apply(ours));
        ours.conf().set(ADAPTIVE, true);
        return new Runs(assertGives(expected, query.apply(ours)), fixed);
    }

    /** Runs a query, and checks its rows and its plan. */
    static Dataset<Row> assertGives(List<String> expected, Dataset<Row> run) {
        assertEquals(expected, sorted(run), () -> plan(run));
        Invariants.assertHold(run);
        return run;
    }

    static void assertFiltered(Dataset<Row> run) {
        assertTrue(Plans.rowsDropped(Plans.joinProbes(run)) > 0, () -> plan(run));
    }

    static void assertNoFilter(Dataset<Row> run) {
        assertEquals(List.of(), Plans.joinProbes(run), () -> plan(run));
    }

    /** Forgets a query's map outputs, as the scheduler does when it loses the executors that hold them. */
    static void loseShuffles(Dataset<?> query) {
        MapOutputTrackerMaster tracker = (MapOutputTrackerMaster) SparkEnv.get().mapOutputTracker();
        for (SparkPlan node : Plans.nodes(query)) {
            if (node instanceof ShuffleExchangeExec shuffle) {
                int id = shuffle.shuffleDependency().shuffleId();
                if (tracker.containsShuffle(id)) {
                    tracker.unregisterAllMapAndMergeOutput(id);
                }
            }
        }
    }

    static String plan(Dataset<?> query) {
        return query.queryExecution().executedPlan().toString();
    }

    static List<String> sorted(Dataset<Row> query) {
        return query.collectAsList().stream().map(Row::toString).sorted().toList();
    }
}
