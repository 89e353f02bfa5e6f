package io.rowsieve.spark.join;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.comet.IdleRule;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.runtime.BoxedUnit;

/** What {@code rowsieve_joins()} tells. */
@Timeout(120)
class ReportTest {
    private static final String JOIN = "SELECT big.b FROM big JOIN small USING (a)";

    private final JoinSession session = JoinSession.withTables();

    private List<Row> report(String arguments) {
        return session.ours
                .sql("SELECT * FROM rowsieve_joins(" + arguments + ")")
                .collectAsList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"collect", "show", "write", "count", "without stages"})
    void tellsOfAFilterAfter(String action) {
        session.ours.conf().set(JoinSession.ADAPTIVE, !action.equals("without stages"));
        Dataset<Row> query = session.ours.sql(
                action.equals("without stages") ? JOIN.replace("SELECT", "SELECT /*+ BROADCAST(small) */") : JOIN);
        switch (action) {
            case "show" -> query.show(1);
            case "write" ->
                query.write()
                        .mode("overwrite")
                        .parquet(Table.temporaryDirectory().toString());
            case "count" -> query.count();
            default -> query.collectAsList();
        }
        List<Row> joins = report("");
        assertEquals(1, joins.size(), joins::toString);
        Row join = joins.get(0);
        assertTrue(join.<String>getAs("join").matches("\\w+Join Inner ON a#\\d+ = a#\\d+"), join::toString);
        assertTrue(join.<String>getAs("filter").startsWith("join_filter(a#"), join::toString);
        assertEquals(8_000L, join.<Long>getAs("rows_in"));
        assertTrue(join.<Long>getAs("rows_out") < 200, join::toString);
        assertNull(join.getAs("left_reason"));
        assertEquals(joins, report(""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        PRESERVED_SIDE;     SELECT * FROM big LEFT JOIN small USING (a)
        NO_EQUAL_KEYS;      SELECT count(*) FROM mid JOIN small ON mid.a < small.a
        UNKNOWN_KEY;        SELECT * FROM big JOIN small ON repeat(big.s, 1) = small.s
        NO_WAY_TO_A_SCAN;   SELECT * FROM (SELECT * FROM big ORDER BY a, b, s, v LIMIT 5000) JOIN small USING (a)
        OBSERVED;           SELECT a, rand() FROM big JOIN small USING (a)
        SOURCE_MAY_CHANGE;  SELECT * FROM big JOIN (SELECT * FROM small LIMIT 50) USING (a)
        SOURCE_TOO_LARGE;   SELECT * FROM big JOIN other USING (a)
        TOO_LITTLE_TO_GAIN; SELECT /*+ BROADCAST(small) */ * FROM big JOIN small ON lower(big.s) = small.s
        JOIN_REMOVED;       SELECT * FROM big JOIN (SELECT * FROM small WHERE v * 2 = 1) USING (a)
        """)
    void namesWhyTheLargeSideHasNone(String reason, String sql) {
        session.ours.sql(sql).collectAsList();
        List<Row> joins = report("");
        assertEquals(1, joins.size(), joins::toString);
        assertNull(joins.get(0).getAs("filter"));
        assertEquals(reason, joins.get(0).getAs("left_reason"));
    }

    @Test
    void givesEachJoinItsOwnFilterThoseOfSubqueriesToo() {
        session.ours
                .sql("SELECT count(*), (SELECT count(*) FROM mid FULL JOIN ids ON a = id) FROM big"
                        + " JOIN (SELECT a FROM small WHERE v < 8) USING (a) JOIN (SELECT b FROM small) USING (b)")
                .collectAsList();
        List<String> told = report("").stream()
                .map(join ->
                        join.getString(1) + " " + Objects.toString(join.getAs("filter"), join.getAs("left_reason")))
                .map(text -> text.replaceAll("#\\d+L?|SortMergeJoin ", ""))
                .sorted()
                .toList();
        assertEquals(
                List.of(
                        "FullOuter ON cast(a as bigint) = id PRESERVED_SIDE",
                        "Inner ON a = a join_filter(a in shuffle a)",
                        "Inner ON b = b join_filter(b in shuffle b)"),
                told);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM counts UNION ALL SELECT * FROM counts",
                "SELECT * FROM counts WHERE n = (SELECT max(n) FROM counts)"
            })
    void listsOnceAJoinThatSparkRunsOnce(String sql) {
        session.ours
                .sql("WITH counts AS (SELECT b, count(*) n FROM (" + JOIN + ") GROUP BY b) " + sql)
                .collectAsList();
        List<Row> joins = report("");
        assertEquals(1, joins.size(), joins::toString);
        assertNotEquals("JOIN_REMOVED", joins.get(0).getAs("left_reason"));
    }

    /** The case {@code spark-beside-comet} has the real one, which is too large to fetch always. */
    @Test
    void standsAsideWhileCometIsOn() {
        SparkSession spark = Sessions.extendedAfter(extensions -> {
            extensions.injectColumnar(any -> new IdleRule());
            return BoxedUnit.UNIT;
        });
        spark.conf().unset(Sessions.JOIN_FILTERS);
        for (String table : List.of("big", "small")) {
            spark.read().parquet(session.stock.table(table).inputFiles()).createOrReplaceTempView(table);
        }
        List<String> expected = JoinSession.sorted(session.stock.sql(JOIN));
        JoinSession.assertNoFilter(JoinSession.assertGives(expected, spark.sql(JOIN)));
        assertEquals(
                "TURNED_OFF",
                spark.sql("SELECT left_reason FROM rowsieve_joins()").first().get(0));
        spark.conf().set("spark.comet.enabled", false);
        JoinSession.assertFiltered(JoinSession.assertGives(expected, spark.sql(JOIN)));
    }

    @Test
    void keepsTheLatestQueriesOfEachSession() {
        assertEquals(List.of(), report(""));
        session.ours.sql(JOIN).collectAsList();
        session.ours.conf().set(Sessions.JOIN_FILTERS, false);
        session.ours.sql(JOIN).collectAsList();
        session.stock.sql(JOIN).collectAsList();
        session.ours.range(3).collectAsList();
        assertEquals(
                Arrays.asList(null, "TURNED_OFF"),
                report("20").stream().map(join -> join.getAs("left_reason")).toList());
        assertEquals(report("2").subList(1, 2), report(""));
        for (String bad : List.of("0", "21", "'x'", "1, 2")) {
            String message = assertThrows(Exception.class, () -> report(bad)).getMessage();
            assertTrue(message.contains("from 1 to 20"), message);
        }
    }
}
