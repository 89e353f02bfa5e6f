package io.rowsieve.spark.join;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A session with our join filters, and a stock one as its judge. */
public final class JoinSession {
    static final String ADAPTIVE = "spark.sql.adaptive.enabled";
    static final String BROADCAST_LIMIT = "spark.sql.autoBroadcastJoinThreshold";
    static final String SPARKS_FILTERS = "spark.sql.optimizer.runtime.bloomFilter.enabled";
    private static final String CODE_GENERATION = "spark.sql.codegen.factoryMode";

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

    /** Has a view for each of {@link #ROWS}. */
    static JoinSession withTables() {
        JoinSession session = new JoinSession();
        if (tables == null) {
            tables = Table.temporaryDirectory();
            ROWS.forEach(session::write);
        }
        session.inBoth(spark -> ROWS.keySet()
                .forEach(name -> spark.read()
                        .schema(SCHEMA)
                        .parquet(tables.resolve(name).toString())
                        .createOrReplaceTempView(name)));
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

    void generateCode() {
        ours.conf().unset(CODE_GENERATION);
    }

    void set(String setting, Object value) {
        inBoth(session -> session.conf().set(setting, value.toString()));
    }

    void inBoth(Consumer<SparkSession> action) {
        List.of(stock, ours).forEach(action);
    }

    /** Checks that a query gives stock Spark's rows with adaptive execution and without. Returns those two runs. */
    List<Dataset<Row>> assertSame(Function<SparkSession, Dataset<Row>> query) {
        List<String> expected = sorted(query.apply(stock));
        return List.of(assertGives(expected, query, true), assertGives(expected, query, false));
    }

    List<Dataset<Row>> assertSame(String sql) {
        return assertSame(session -> session.sql(sql));
    }

    private Dataset<Row> assertGives(
            List<String> expected, Function<SparkSession, Dataset<Row>> query, boolean adaptive) {
        ours.conf().set(ADAPTIVE, adaptive);
        Dataset<Row> run = query.apply(ours);
        assertEquals(expected, sorted(run), () -> plan(run));
        return run;
    }

    static String plan(Dataset<?> query) {
        return query.queryExecution().executedPlan().toString();
    }

    static List<String> sorted(Dataset<Row> query) {
        return query.collectAsList().stream().map(Row::toString).sorted().toList();
    }
}
