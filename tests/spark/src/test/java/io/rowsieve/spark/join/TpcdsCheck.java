package io.rowsieve.spark.join;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The TPC-DS queries against stock Spark. It is run on demand, with the profile {@code tpcds}, which fetches them. */
class TpcdsCheck {
    private static final int QUERIES = 103;

    @Test
    void everyQueryGivesSparksRows() throws IOException {
        JoinSession session = new JoinSession();
        session.generateCode();
        // Spark then broadcasts the small dimensions, and shuffles the others, as at a real scale.
        session.set(JoinSession.BROADCAST_LIMIT, "300KB");
        // The queries were written for this.
        session.set("spark.sql.ansi.enabled", false);
        Path tables = Table.temporaryDirectory();
        Tpcds.write(session.stock, 0.05, tables);
        session.inBoth(spark -> Tpcds.createViews(spark, tables));

        Map<String, String> queries = Tpcds.queries(Path.of(System.getProperty("rowsieve.tpcds")));
        assertEquals(QUERIES, queries.size());
        int answered = 0;
        int filteredAdaptive = 0;
        int filteredStatic = 0;
        for (Map.Entry<String, String> query : queries.entrySet()) {
            // Rows that tie at a limit could be cut either way.
            String sql = query.getValue().replaceFirst("(?i)LIMIT 100\\s*$", "");
            List<String> expected = JoinSession.sorted(session.stock.sql(sql));
            List<Long> dropped = session.assertGives(expected, spark -> spark.sql(sql)).both().stream()
                    .map(run -> Plans.rowsDropped(Plans.joinProbes(run)))
                    .toList();
            System.out.println(query.getKey() + ": " + expected.size() + " rows, dropped " + dropped);
            answered += expected.isEmpty() ? 0 : 1;
            filteredAdaptive += Long.signum(dropped.get(0));
            filteredStatic += Long.signum(dropped.get(1));
        }
        assertTrue(answered > 75, answered + " queries gave rows");
        assertTrue(filteredStatic > 70, "filters dropped rows in " + filteredStatic + " queries");
        // An adaptive plan forgets the stages of a join that came out empty, as many do at this scale.
        assertTrue(filteredAdaptive > 60, "filters dropped rows in " + filteredAdaptive + " adaptive queries");
    }
}
