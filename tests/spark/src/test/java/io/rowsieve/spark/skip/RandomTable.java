package io.rowsieve.spark.skip;

import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.Table;
import io.rowsieve.spark.delta.DeltaSession;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A seeded table whose key columns all rise with one number, and seeded joins and top-Ns on it. The seed's remainders
 * choose the format and the layout, so that sixteen seeds in a row have each pair.
 */
public final class RandomTable {
    private static final List<String> FORMATS = List.of("parquet", "orc", "delta", "iceberg");
    private static final int ROWS = 16_000;
    private static final int FILES = 4;

    /** Where each row lies. Clusters of 1,000 rows keep together, in no order among themselves. */
    private enum Layout {
        SORTED("id"),
        CLUSTERED("id DIV 1000 * 7 % 16 * 1000 + id * 37 % 1000"),
        REVERSED(ROWS - 1 + " - id"),
        SHUFFLED("id * 7919 % " + ROWS);

        final String number;

        Layout(String number) {
            this.number = number;
        }
    }

    /** Each value of {@code n} is in two rows. The first dates and times are older than either calendar's start. */
    private static final Map<String, String> KEYS = new TreeMap<>(Map.of(
            "k_int", "INT(n - 3000)",
            "k_long", "(n - 4000) * 900000000000007",
            "k_text", "concat('é-', lpad(n, 5, '0'), repeat('€', INT(n % 40)))",
            "k_binary", "unhex(lpad(hex(n * 8), 4, '0'))",
            "k_decimal", "CAST((n - 500) * 10.25 AS DECIMAL(9, 2))",
            "k_date", "DATE'1970-01-01' + INT(IF(n < 400, n - 200000, n))",
            "k_time", "timestamp_micros(IF(n < 400, -20000000000000000, 0) + n * 3000000007)",
            "k_double", "CASE WHEN n >= 7998 THEN DOUBLE('NaN') WHEN n = 4001 THEN -0.0D ELSE (n - 4000) / 8D END"));

    private final Random random;
    private final String format;
    private final Layout layout;
    private final Lake lake;
    private final Map<String, String> keys = new TreeMap<>(KEYS);
    private String table = "t";
    private String position = "0";
    private boolean hasOldCalendar;

    private RandomTable(int seed) {
        random = new Random(seed * 7919L + 1);
        format = FORMATS.get(seed % 4);
        layout = Layout.values()[(seed + seed / 4) % 4];
        lake = Lake.of(format);
    }

    /** Returns how many rows were skipped. Where the layout and the key allow, each query must skip some. */
    public static long check(int seed, int queries) {
        RandomTable table = new RandomTable(seed);
        table.write();
        long skipped = 0;
        for (int query = 0; query < queries; query++) {
            skipped += query % 2 == 0 ? table.checkJoin() : table.checkTop();
        }
        // However rows are shuffled, few pages or files have the very least.
        table.lake.keys("least", "SELECT k_long FROM (" + table.rows("id", 1, 1) + ")");
        return skipped
                + table.lake
                        .assertSameAndSkips("SELECT id FROM " + table.table + " JOIN least USING (k_long)")
                        .rows();
    }

    private String rows(String number, int count, int files) {
        return "SELECT id, n, id % 3 = 0 AS flag, SMALLINT(hash(id) % 999) AS small, FLOAT(id / 3) AS real,"
                + " CAST(xxhash64(id) AS DECIMAL(30, 2)) AS wide, "
                // Iceberg reads nested columns as rows, and such a scan gets no filter.
                + (format.equals("iceberg")
                        ? ""
                        : "array(id, NULL, n) AS list, map(id, struct(n, STRING(n))) AS nest, ")
                + keys.entrySet().stream()
                        .map(key -> "IF(id %% 997 = 500, NULL, %s) AS %s".formatted(key.getValue(), key.getKey()))
                        .collect(Collectors.joining(", "))
                + " FROM (SELECT id, id DIV 2 AS n FROM (SELECT %s AS id FROM range(0, %d, 1, %d)))"
                        .formatted(number, count, files);
    }

    private void write() {
        boolean hasV2Pages = random.nextBoolean();
        lake.set("parquet.writer.version", hasV2Pages ? "PARQUET_2_0" : "PARQUET_1_0");
        // Before 4.3, Spark's own page filter fails or gives wrong values in delta-encoded pages.
        lake.set("parquet.filter.columnindex.enabled", !hasV2Pages);
        lake.set("parquet.enable.dictionary", random.nextBoolean());
        // Small pages end at other rows in each column, so that the reader must skip within them.
        lake.set("parquet.page.size", pick("300", "300", "1000000"));
        lake.set("parquet.block.size", 60_000);
        hasOldCalendar = random.nextBoolean() && !format.equals("iceberg");
        lake.set("spark.sql.parquet.datetimeRebaseModeInWrite", hasOldCalendar ? "LEGACY" : "CORRECTED");
        lake.set("spark.sql.parquet.outputTimestampType", pick("TIMESTAMP_MICROS", "TIMESTAMP_MICROS", "INT96"));
        lake.set("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");
        String rows = rows(layout.number, ROWS, FILES);
        switch (format) {
            case "delta" -> writeDelta(rows);
            case "iceberg" -> writeIceberg(rows);
            default -> {
                String path = Table.temporaryDirectory().resolve("t").toString();
                lake.spark.sql(rows).write().format(format).save(path);
                // The table has since got wider types than its files, where Spark can read that.
                boolean widens = format.equals("orc") || !Sessions.isSpark3();
                String schema = lake.spark.sql(rows).schema().toDDL();
                if (widens && random.nextBoolean()) {
                    schema = schema.replace("k_int INT", "k_int BIGINT").replace("(9,2)", "(14,4)");
                    keys.put("k_decimal", "CAST(" + KEYS.get("k_decimal") + " AS DECIMAL(14, 4))");
                }
                lake.spark
                        .read()
                        .format(format)
                        .schema(schema)
                        .load(path)
                        .selectExpr(
                                "*", format.equals("parquet") ? "_metadata.row_index AS stored_at" : "0 AS stored_at")
                        .createOrReplaceTempView("t");
            }
        }
        lake.set("spark.sql.files.maxPartitionBytes", pick("128m", "100k"));
    }

    private void writeDelta(String rows) {
        table = DeltaSession.nameOf(Table.temporaryDirectory());
        lake.spark.sql("CREATE TABLE " + table + " USING delta TBLPROPERTIES (delta.enableRowTracking = true,"
                + " delta.enableTypeWidening = " + !Sessions.isSpark3() + ", delta.columnMapping.mode = "
                + pick("'name'", "'id'") + ") AS " + rows);
        change();
        position = "struct(_metadata.row_index, _metadata.row_id)";
    }

    private void writeIceberg(String rows) {
        table = "ice.t";
        lake.spark.sql("CREATE TABLE ice.t USING iceberg TBLPROPERTIES ('format-version' = " + pick("'2'", "'3'")
                + ", 'write.delete.mode' = 'merge-on-read', 'read.split.open-file-cost' = " + pick("1", "100000000")
                + ") AS " + rows);
        change();
        position = "_pos";
    }

    /** Two columns swap their names, one is widened, and rows go, among them the best at each end. */
    private void change() {
        for (String rename : List.of("k_long TO was_long", "k_decimal TO k_long", "was_long TO k_decimal")) {
            lake.spark.sql("ALTER TABLE " + table + " RENAME COLUMN " + rename);
        }
        keys.put("k_long", KEYS.get("k_decimal"));
        keys.put("k_decimal", KEYS.get("k_long"));
        if (format.equals("iceberg") || !Sessions.isSpark3()) {
            lake.spark.sql("ALTER TABLE " + table + " ALTER COLUMN k_int TYPE BIGINT");
        }
        lake.spark.sql("DELETE FROM " + table + " WHERE id % 7 = 3 OR id BETWEEN 2 AND 250 OR id > " + (ROWS - 150));
    }

    private long checkJoin() {
        List<String> names = new ArrayList<>(keys.keySet());
        names.remove("k_double");
        Collections.shuffle(names, random);
        List<String> key = names.subList(0, 1 + random.nextInt(2));
        int first = random.nextInt(ROWS - 600);
        boolean isRange = random.nextBoolean();
        String ids = isRange ? "id + " + first : "(id * 5003 + " + first + ") % " + ROWS;
        lake.keys(
                "keys",
                "SELECT id AS wanted, " + String.join(", ", key) + " FROM (" + rows(ids, isRange ? 200 : 3, 1) + ")");
        lake.set("spark.sql.adaptive.enabled", true);
        String hint = pick("broadcast", "merge");
        if (hint.equals("broadcast")) {
            lake.set("spark.sql.adaptive.enabled", random.nextBoolean());
        }
        String sql = "SELECT /*+ %s(keys) */ t.* FROM (%s) t %s (SELECT * FROM keys WHERE wanted >= 0) keys USING (%s)"
                .formatted(hint, select(), pick("JOIN", "LEFT SEMI JOIN"), String.join(", ", key));
        return check(sql, key.stream().anyMatch(this::isJudged) && layout != Layout.CLUSTERED, isRange);
    }

    private long checkTop() {
        String key = pick(keys.keySet().toArray(String[]::new));
        String order = key + pick(" ASC", " DESC") + pick("", " NULLS FIRST", " NULLS LAST");
        // Rows tie in pairs, so either the key alone is shown, or the id decides.
        boolean breaksTies = random.nextBoolean();
        String sql = "SELECT %s FROM (%s) ORDER BY %s LIMIT %d OFFSET %d"
                .formatted(
                        breaksTies ? "*" : key.equals("k_double") ? "k_double + 0D" : key,
                        select(),
                        breaksTies ? order + ", id" : order,
                        1 + random.nextInt(60),
                        random.nextInt(3) * 40);
        lake.set("spark.sql.adaptive.enabled", random.nextBoolean());
        // Any page, stripe or file may have a null, and so may a NaN where no count says otherwise.
        boolean nullsComeFirst = order.endsWith("FIRST") || order.endsWith("ASC");
        boolean hasPages = format.equals("parquet") || format.equals("delta");
        return check(sql, isJudged(key) && !key.equals("k_double") && !nullsComeFirst && hasPages, true);
    }

    private long check(String sql, boolean isJudged, boolean isNarrow) {
        boolean mustSkip = isJudged && layout != Layout.SHUFFLED && (isNarrow || !format.equals("iceberg"));
        return (mustSkip ? lake.assertSameAndSkips(sql) : lake.assertSame(sql)).rows();
    }

    private String select() {
        return "SELECT *, %s AS place FROM %s WHERE %s"
                .formatted(position, table, pick("true", "true", "id % 5 > 0", "n < 7500", "k_int > -2900"));
    }

    /** Times can be INT96 or of the old calendar, and ORC has no bounds of binary. */
    private boolean isJudged(String key) {
        return !key.equals("k_time")
                && !(key.equals("k_date") && (hasOldCalendar || format.equals("orc")))
                && !(key.equals("k_binary") && format.equals("orc"));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
