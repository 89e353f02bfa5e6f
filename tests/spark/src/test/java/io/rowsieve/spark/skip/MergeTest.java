package io.rowsieve.spark.skip;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Table;
import io.rowsieve.spark.delta.DeltaSession;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.skip.Lake.Skipped;
import io.rowsieve.spark.skip.Lake.Watched;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each MERGE runs on two equal tables of four files, with the extension and without. */
class MergeTest {
    private static final Map<String, String> CLAUSES = Map.of(
            "update", "WHEN MATCHED AND s.id % 2 = 0 THEN UPDATE SET v = s.v WHEN MATCHED THEN DELETE",
            "upsert", "WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *",
            "insert", "WHEN NOT MATCHED THEN INSERT *",
            "sync", "WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED BY SOURCE AND t.id % 3 = 0 THEN DELETE");

    private Lake lake;
    private String format;
    private int tables;

    private record Outcome(List<Row> rows, Map<String, String> metrics, Object changes) {}

    private void start(String kind) {
        format = kind.split(" ", -1)[0];
        lake = Lake.of(format);
        lake.keys("source", "SELECT id, -id AS v FROM range(3950, 4010) UNION ALL SELECT NULL, 0");
    }

    private String create(String kind) {
        String properties = switch (kind) {
            case "delta vectors" -> "delta.enableChangeDataFeed = true, delta.enableRowTracking = true";
            case "delta rewrites" -> "delta.enableDeletionVectors = false";
            case "iceberg vectors" ->
                "'format-version' = '3', 'write.merge.mode' = 'merge-on-read', 'write.delete.mode' = 'merge-on-read'";
            default -> "'format-version' = '2'";
        };
        String table = format.equals("delta") ? DeltaSession.nameOf(Table.temporaryDirectory()) : "ice.t" + tables++;
        lake.set(Lake.ENABLED, false);
        lake.spark.sql("CREATE TABLE %s USING %s TBLPROPERTIES (%s) AS SELECT id, id AS v FROM range(0, 4000, 1, 4)"
                .formatted(table, format, properties));
        if (kind.endsWith("vectors")) {
            lake.spark.sql("DELETE FROM " + table + " WHERE id % 10 = 1");
        }
        return table;
    }

    private Watched merge(String table, boolean ours, String clauses) {
        lake.set(Lake.ENABLED, ours);
        return lake.watch(() -> lake.spark.sql("MERGE INTO " + table + " t USING source s ON t.id = s.id " + clauses));
    }

    @ParameterizedTest
    @CsvSource({"delta vectors, upsert, 10MB", "iceberg vectors, upsert, -1"})
    void readsOnlyTheFilesWithTheSourcesKeysAndWritesTheSame(String kind, String clauses, String broadcastLimit) {
        start(kind);
        lake.set("spark.sql.autoBroadcastJoinThreshold", broadcastLimit);
        String stock = create(kind);
        String ours = create(kind);
        merge(stock, false, CLAUSES.get(clauses));
        Skipped skipped = merge(ours, true, CLAUSES.get(clauses)).skipped();
        assertEquals(outcome(stock, kind), outcome(ours, kind));
        // With only inserts, Spark broadcasts so small a target, and no exchange holds the source's keys.
        if (clauses.equals("sync") || (clauses.equals("insert") && !broadcastLimit.equals("-1"))) {
            assertEquals(0, skipped.files());
        } else {
            assertTrue(skipped.files() >= 3, skipped::toString);
        }
    }

    static Stream<Arguments> everyCase() {
        List<Arguments> cases = new ArrayList<>();
        for (String kind : List.of("delta vectors", "delta rewrites", "iceberg vectors", "iceberg rewrites")) {
            cases.add(Arguments.of(kind, "sync", "-1"));
            for (String clauses : List.of("insert", "update", "upsert")) {
                cases.add(Arguments.of(kind, clauses, "10MB"));
                cases.add(Arguments.of(kind, clauses, "-1"));
            }
        }
        int step = Integer.getInteger("rowsieve.mergeStep", 1);
        return IntStream.range(0, cases.size()).filter(i -> i % step == 0).mapToObj(cases::get);
    }

    @ParameterizedTest
    @MethodSource("everyCase")
    @EnabledIfSystemProperty(named = "thorough", matches = ".*", disabledReason = "it takes minutes: add -Dthorough")
    void soDoesEveryKindOfMergeThatMay(String kind, String clauses, String broadcastLimit) {
        readsOnlyTheFilesWithTheSourcesKeysAndWritesTheSame(kind, clauses, broadcastLimit);
    }

    /** With no match the target's side is empty, and Spark drops the join with the source that Delta counts. */
    @ParameterizedTest
    @ValueSource(strings = {"10MB", "-1"})
    @EnabledIfSystemProperty(named = "thorough", matches = ".*", disabledReason = "it is slow: add -Dthorough")
    void theSourceIsCountedOnceThoughEveryFileIsSkipped(String broadcastLimit) {
        start("delta");
        lake.set("spark.sql.autoBroadcastJoinThreshold", broadcastLimit);
        lake.keys("source", "SELECT id, -id AS v FROM range(9000, 9050)");
        String stock = create("delta rewrites");
        String ours = create("delta rewrites");
        assertTrue(merge(stock, false, CLAUSES.get("upsert")).rowsRead() >= 4000);
        assertTrue(merge(ours, true, CLAUSES.get("upsert")).rowsRead() < 1000);
        Outcome outcome = outcome(ours, "");
        assertEquals(outcome(stock, ""), outcome);
        assertEquals("50", outcome.metrics.get("numSourceRows"));
    }

    private Outcome outcome(String table, String kind) {
        lake.set(Lake.ENABLED, false);
        Row history = format.equals("delta")
                ? lake.spark
                        .sql("DESCRIBE HISTORY " + table + " LIMIT 1")
                        .select("operationMetrics")
                        .first()
                : lake.spark
                        .sql("SELECT summary FROM " + table + ".snapshots ORDER BY committed_at DESC")
                        .first();
        Map<String, String> metrics = new TreeMap<>(history.getJavaMap(0));
        // Sizes depend on the order of the rows, and on the random names of files.
        metrics.keySet().removeIf(name -> name.matches("(?i).*(time|bytes|size).*"));
        boolean tracks = kind.equals("delta vectors");
        return new Outcome(
                lake.spark
                        .sql("SELECT id, v" + (tracks ? ", IF(id < 4000, _metadata.row_id, 0)" : "") + " FROM " + table
                                + " ORDER BY id")
                        .collectAsList(),
                metrics,
                tracks
                        ? lake.spark
                                .sql("SELECT id, v, _change_type FROM table_changes('" + table + "', 2) ORDER BY 1, 3")
                                .collectAsList()
                        : List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta rewrites", "iceberg vectors"})
    @EnabledIfSystemProperty(named = "thorough", matches = ".*", disabledReason = "it is slow: add -Dthorough")
    void twoMatchesAndAChangeToASkippedFileFailItAsBefore(String kind) {
        start(kind);
        AtomicReference<String> change = new AtomicReference<>();
        // It runs on the driver once the MERGE has chosen its snapshot, as its last join is planned.
        Rule<LogicalPlan> meanwhile = new Rule<>() {
            @Override
            public LogicalPlan apply(LogicalPlan plan) {
                if (plan.toString().matches("(?s)(?=.*Join )(?=.*(424242|MergeRows)).*") && change.get() != null) {
                    String sql = change.getAndSet(null);
                    CompletableFuture.runAsync(() -> lake.spark.sql(sql), task -> new Thread(task).start())
                            .join();
                }
                return plan;
            }
        };
        lake.spark.experimental().extraOptimizations_$eq(Release.toScala(List.of(meanwhile)));
        List<String> failures = new ArrayList<>();
        for (boolean ours : List.of(false, true)) {
            String table = create(kind);
            change.set("UPDATE " + table + " SET v = 0 WHERE id = 5");
            failures.add(failureOf(() -> merge(table, ours, "WHEN MATCHED THEN UPDATE SET v = s.v + 424242")));
        }
        assertEquals(failures.get(0), failures.get(1));
        assertTrue(failures.get(0).matches("Concurrent.*|ValidationException"), failures::toString);

        lake.keys("source", "SELECT 3950L AS id, id AS v FROM range(2)");
        String table = create(kind);
        String message = assertThrows(Exception.class, () -> merge(table, true, CLAUSES.get("upsert")))
                .getMessage();
        assertTrue(message.matches("(?s).*(MULTIPLE_SOURCE_ROW|CARDINALITY_VIOLATION).*"), message);
    }

    private static String failureOf(Runnable merge) {
        return ExceptionUtils.getRootCause(assertThrows(Exception.class, merge::run))
                .getClass()
                .getSimpleName();
    }

    @Test
    void aUsersColumnOfTheSameNameIsStillAnObserver() {
        start("delta");
        String table = create("delta rewrites");
        lake.assertSameAndReadsAll("SELECT t.* FROM (SELECT id, monotonically_increasing_id() AS _row_id_ FROM " + table
                + ") t JOIN source USING (id)");
    }
}
