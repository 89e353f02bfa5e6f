package io.rowsieve.spark.join;

import static io.rowsieve.spark.join.JoinSession.assertFiltered;
import static io.rowsieve.spark.join.JoinSession.plan;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The keys, scans and sides that are not a bare column of a columnar table. */
@Timeout(180)
class ReachTest {
    private static final Path TABLES = Table.temporaryDirectory();

    private final JoinSession session = JoinSession.withTables();

    ReachTest() {
        session.save(
                TABLES,
                "odd",
                "SELECT id, named_struct('x', id % 2000, 'y', STRING(id)) p, array(id, 1) list, id % 2 = 0 flag,"
                        + " CAST(id % 2000 / 4 AS DECIMAL(9, 2)) d, IF(id % 7 = 0, 'n/a', STRING(id)) digits,"
                        + " CASE id % 2000 WHEN 0 THEN -DOUBLE(0) WHEN 1 THEN DOUBLE('NaN') WHEN 2 THEN 0d WHEN 3 THEN NULL ELSE id % 2000 / 8 END f"
                        + " FROM range(0, 8000, 1, 2)");
    }

    private Dataset<Row> assertDropsMost(String sql) {
        Dataset<Row> run = session.assertSame(sql).adaptive();
        assertTrue(Plans.rowsDropped(Plans.joinProbes(run)) > 6_000, () -> plan(run));
        return run;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "big l JOIN small r ON upper(l.s) = upper(r.s)",
                "big l JOIN small r ON l.s = concat('key ', r.a)",
                "big l JOIN small r ON l.a <=> r.a",
                "big l JOIN small r ON l.s <=> r.s AND l.a % 2 = r.v % 2",
                "(SELECT a * 2 k FROM big) l JOIN small r ON k + 1 = r.a",
                "odd l JOIN small r ON l.p.x = r.a",
                "odd l JOIN small r ON l.list[0] = r.a AND l.flag = (r.a % 2 = 0)",
                "odd l JOIN small r ON l.d = r.a",
                "odd l JOIN small r ON l.d * 2 = CAST(r.a AS DECIMAL(30, 7))",
                "odd l JOIN (SELECT * FROM odd WHERE id IN (0, 1, 3, 9)) r ON l.f = r.f",
                "odd l JOIN (SELECT * FROM odd WHERE id IN (1, 2, 3, 9)) r ON FLOAT(l.f) <=> r.f",
                "(SELECT f, count(*) n FROM odd GROUP BY f) l JOIN (SELECT * FROM odd WHERE id < 3) r USING (f)",
                "(SELECT a, sum(v) OVER (PARTITION BY a ORDER BY b) FROM big) l JOIN small r USING (a)",
                "(SELECT * FROM (SELECT a, rank() OVER (PARTITION BY a, v ORDER BY b) n FROM big) WHERE n = 1) l JOIN small r USING (a)",
                "(SELECT a, explode(array(v, b)) FROM big) l JOIN small r USING (a)",
                "(SELECT a, v, count(*) FROM big GROUP BY ROLLUP(a, v)) l JOIN small r USING (a)",
                "(SELECT a, v, count(*) FROM big GROUP BY a, ROLLUP(v)) l JOIN small r ON l.a <=> r.a",
                "(SELECT a, count(DISTINCT v), count(DISTINCT s) FROM big GROUP BY a) l JOIN small r USING (a)",
                "(SELECT s FROM big INTERSECT SELECT s FROM small WHERE v < 5)"
            })
    void filters(String join) {
        assertDropsMost("SELECT * FROM " + join);
    }

    /** Each file has one value of the flag, and the second has the negative floats, whose bits are in another order. */
    @ParameterizedTest
    @ValueSource(strings = {"flag", "f"})
    void skipsNothingByAKeyThatIsHeldInAnotherForm(String key) {
        session.save(TABLES, "sorted", "SELECT id, id < 4000 flag, 4000D - id f FROM range(0, 8000, 1, 2)");
        Dataset<Row> run = session.assertSame(
                        "SELECT l.id FROM sorted l JOIN (SELECT * FROM sorted WHERE id = 7000) r USING (" + key + ")")
                .adaptive();
        assertFiltered(run);
        assertEquals(List.of(), Plans.skipping(run));
    }

    @Test
    void padsACharAsSparkDoes() {
        // The file's values are not padded, as when another engine wrote it.
        session.save(TABLES, "unpadded", "SELECT s, s t FROM big");
        session.inBoth(spark -> spark.sql("CREATE TABLE padded (s CHAR(12), t CHAR(9)) USING parquet LOCATION '%s'"
                .formatted(TABLES.resolve("unpadded"))));
        assertDropsMost("SELECT * FROM padded l JOIN (SELECT * FROM padded WHERE s LIKE 'key 77%') r ON l.s = r.t");
    }

    /** The predicate keeps Spark from ever casting {@code n/a}, which we try and so fail on. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(SELECT * FROM odd WHERE digits RLIKE '^[0-9]+$')",
                "(SELECT digits, count(*) FROM odd WHERE digits RLIKE '^[0-9]+$' GROUP BY digits)"
            })
    void keepsARowWhoseKeyCannotBeWorkedOut(String rows) {
        session.set("spark.sql.ansi.enabled", true);
        session.set("spark.sql.constraintPropagation.enabled", false);
        assertFiltered(session.assertSame("SELECT * FROM " + rows + " JOIN small ON INT(digits) = a")
                .adaptive());
    }

    /** The source is the shuffle below the second join, which still has the rows that that drops. */
    @Test
    void passesEveryRowIfAKeyOfTheSourceCannotBeWorkedOut() {
        session.set("spark.sql.ansi.enabled", true);
        session.set("spark.sql.constraintPropagation.enabled", false);
        Dataset<Row> run = session.assertSame(
                        "SELECT * FROM big JOIN (SELECT digits FROM (SELECT * FROM odd WHERE id < 30)"
                                + " JOIN (SELECT id FROM range(8000) WHERE id % 7 = 1) USING (id)) ON a = INT(digits)")
                .adaptive();
        assertTrue(plan(run).contains("in shuffle cast(digits"), () -> plan(run));
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "csv", "cached", "wide", "unvectorized", "iceberg"})
    void probesAScanThatGivesRows(String kind) {
        String path = TABLES.resolve(kind).toString();
        switch (kind) {
            case "json", "csv" -> {
                session.stock.table("big").write().format(kind).save(path);
                session.inBoth(spark -> spark.read()
                        .schema(spark.table("big").schema())
                        .format(kind)
                        .load(path)
                        .createOrReplaceTempView("big"));
            }
            case "cached" -> session.inBoth(spark -> spark.table("big").cache().count());
            case "wide" -> session.set("spark.sql.codegen.maxFields", 3);
            case "unvectorized" -> session.set("spark.sql.parquet.enableVectorizedReader", false);
            default -> {
                session.useIceberg();
                session.stock.sql("CREATE TABLE ice.nested USING iceberg AS SELECT *, struct(v, s) p FROM big");
                session.inBoth(spark -> spark.table("ice.nested").createOrReplaceTempView("big"));
            }
        }
        try {
            for (String key : List.of("l.a = r.a", "lower(l.s) = r.s AND l.v <=> r.v % 10")) {
                Dataset<Row> run = assertDropsMost("SELECT * FROM big l JOIN small r ON " + key);
                assertTrue(Plans.joinProbes(run).stream().noneMatch(SparkPlan::supportsColumnar), () -> plan(run));
            }
        } finally {
            session.inBoth(spark -> spark.catalog().clearCache());
        }
    }

    /** Stock Spark shuffles both sides before it learns that one is small. */
    @ParameterizedTest
    @ValueSource(strings = {"list", "jdbc"})
    void waitsForASideOfUnknownSizeAndThenShufflesNothingOfTheOther(String kind) {
        session.set(JoinSession.BROADCAST_LIMIT, "10KB");
        Dataset<Row> keys = session.stock.sql("SELECT a FROM small");
        if (kind.equals("list")) {
            List<Row> rows = keys.collectAsList();
            session.inBoth(
                    spark -> JoinSession.listOf(spark, rows, keys.schema()).createOrReplaceTempView("keys"));
        } else {
            String url = "jdbc:h2:mem:reach;DB_CLOSE_DELAY=-1";
            keys.write().jdbc(url, "keys", new Properties());
            session.inBoth(
                    spark -> spark.read().jdbc(url, "keys", new Properties()).createOrReplaceTempView("keys"));
        }
        Dataset<Row> run = assertDropsMost("SELECT * FROM big JOIN keys USING (a)");
        assertTrue(
                Plans.nodes(run).stream()
                        .noneMatch(node -> node instanceof ShuffleExchangeExec
                                && node.toString().contains("/big")),
                () -> plan(run));

        // Such a side could give other keys the next time, so its shuffle is never a source.
        session.set(JoinSession.BROADCAST_LIMIT, -1);
        Refusals.assertRefused(
                "SOURCE_MAY_CHANGE",
                () -> session.assertSame("SELECT * FROM big JOIN keys USING (a)")
                        .adaptive());
    }
}
