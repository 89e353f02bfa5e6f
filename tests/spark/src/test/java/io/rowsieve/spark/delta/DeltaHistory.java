package io.rowsieve.spark.delta;

import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * A real table that goes through random commands with the extension on, while a map goes through the same. The map
 * judges what the commands wrote, and Delta with the extension off judges what queries read.
 */
public final class DeltaHistory {
    private static final int ROWS = 20_000;
    private static final int FIRST_DELETE = 2;
    private static final List<String> COLUMN_MAPPINGS = List.of("none", "name", "id");

    private final DeltaSession session = DeltaSession.withSmallPages();
    private final String table = DeltaSession.nameOf(Table.temporaryDirectory().resolve("a table 100%"));
    private final int seed;
    private final Random random;

    private final Map<Long, Long> valueById = new HashMap<>();
    private final List<Map<Long, Long>> versions = new ArrayList<>();
    private long nextId;

    private DeltaHistory(int seed) {
        this.seed = seed;
        // Neighbouring seeds would start with nearly the same numbers.
        this.random = new Random(new Random(seed).nextLong());
    }

    /** Seeds 0 to 2 between them have every column mapping, with and without partitions and row tracking. */
    public static void check(int seed) {
        DeltaHistory history = new DeltaHistory(seed);
        history.write();
        history.read();
    }

    private void write() {
        session.set("spark.sql.columnVector.offheap.enabled", seed % 2 == 1);
        session.set("spark.sql.adaptive.enabled", seed % 3 != 2);
        commit("""
                CREATE TABLE %s (id BIGINT, v BIGINT, nested STRUCT<text: STRING>, part INT) USING delta %s
                TBLPROPERTIES (delta.enableChangeDataFeed = true, delta.columnMapping.mode = '%s',
                delta.enableRowTracking = %s)""".formatted(
                table, seed % 2 == 1 ? "PARTITIONED BY (part)" : "", COLUMN_MAPPINGS.get(seed % 3), seed % 3 == 1));
        insert(ROWS);
        Choice first = scattered();
        valueById.keySet().removeIf(first.ids::test);
        commit("DELETE FROM " + table + " WHERE " + first.sql);

        splitFiles(random.nextBoolean());
        List<Runnable> commands = new ArrayList<>(
                List.of(this::delete, this::update, this::merge, () -> insert(1 + random.nextInt(2_000))));
        Collections.shuffle(commands, random);
        commands.forEach(Runnable::run);
    }

    private void delete() {
        Choice choice = range();
        valueById.keySet().removeIf(choice.ids::test);
        commitOverDeletes("DELETE FROM " + table + " WHERE " + choice.sql);
    }

    private void update() {
        Choice choice = random.nextBoolean() ? range() : scattered();
        valueById.replaceAll((id, value) -> choice.ids.test(id) ? value + 7 : value);
        commitOverDeletes("UPDATE " + table + " SET v = v + 7 WHERE " + choice.sql);
    }

    /** Some of its ids were deleted, and so come back as new rows. */
    private void merge() {
        int step = 3 + 2 * random.nextInt(20);
        for (long id = 0; id < ROWS; id += step) {
            if (valueById.put(id, -id) != null && id % 2 == 0) {
                valueById.remove(id);
            }
        }
        commitOverDeletes("""
                MERGE INTO %s t USING (%s) s ON t.id = s.id WHEN MATCHED AND s.id %% 2 = 0 THEN DELETE
                WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *""".formatted(table, rows("0, " + ROWS + ", " + step + ", 1", "-id")));
    }

    private void insert(int count) {
        long start = nextId;
        nextId += count;
        LongStream.range(start, nextId).forEach(id -> valueById.put(id, id));
        commit("INSERT INTO " + table + " " + rows(start + ", " + nextId + ", 1, 2", "id"));
    }

    private void read() {
        String all = "SELECT *, _metadata.row_index, _metadata.file_name" + (seed % 3 == 1 ? ", _metadata.row_id" : "")
                + " FROM " + table;
        for (boolean split : new boolean[] {false, true}) {
            splitFiles(split);
            long read = rowsRead(session.assertSameInBatches(all));
            // Rows in two narrow ranges make batches that span skipped pages.
            int start = random.nextInt(ROWS - 2_000);
            String ranges = " WHERE id BETWEEN %s AND %s OR id BETWEEN %s AND %s OR id BETWEEN 19000 AND 19500"
                    .formatted(start, start + 150, start + 450, start + 700);
            assertTrue(rowsRead(session.assertSameInBatches(all + ranges)) < read, "nothing was skipped");
        }
        session.assertSameInBatches("SELECT part, count(*), sum(v) FROM " + table + " WHERE part < 2 GROUP BY part");

        assertHolds(versions.size() - 1);
        assertHolds(FIRST_DELETE + random.nextInt(versions.size() - 1 - FIRST_DELETE));
        String changes = "SELECT * FROM table_changes('" + table + "', " + FIRST_DELETE + ")";
        assertTrue(session.droppedDuring(() -> session.assertSame(() -> session.spark.sql(changes))) > 0);
    }

    private void assertHolds(int version) {
        Dataset<Row> rows = session.assertSameInBatches("SELECT id, v FROM " + table + " VERSION AS OF " + version);
        assertEquals(
                versions.get(version),
                rows.collectAsList().stream().collect(toMap(row -> row.getLong(0), row -> row.getLong(1))));
    }

    private static long rowsRead(Dataset<Row> query) {
        return Plans.metric(Plans.probes(query), "numInputRows");
    }

    private void splitFiles(boolean split) {
        session.set("spark.sql.files.maxPartitionBytes", split ? 15_000 + random.nextInt(30_000) : 1 << 27);
    }

    private void commitOverDeletes(String command) {
        assertTrue(session.droppedDuring(() -> commit(command)) > 0, command);
    }

    private void commit(String command) {
        session.spark.sql(command);
        versions.add(Map.copyOf(valueById));
    }

    private static String rows(String range, String value) {
        return "SELECT id, " + value
                + " AS v, IF(id % 997 = 0, NULL, STRUCT(STRING(NULLIF(id % 991, 0)) AS text)) AS nested, INT(id % 3) AS part FROM range("
                + range + ")";
    }

    private record Choice(String sql, LongPredicate ids) {}

    private Choice scattered() {
        int percent = 3 + random.nextInt(50);
        int factor = 1 + random.nextInt(100);
        return new Choice("id * " + factor + " % 101 < " + percent, id -> id * factor % 101 < percent);
    }

    private Choice range() {
        int start = random.nextInt(ROWS - 3_000);
        int end = start + 1_500 + random.nextInt(1_500);
        return new Choice("id >= " + start + " AND id < " + end, id -> id >= start && id < end);
    }
}
