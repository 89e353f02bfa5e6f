package io.rowsieve.spark.compare;

import io.rowsieve.spark.join.JoinSession;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.spark.SparkCatalog;
import org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The bytes that each shape of join shuffles, when 1% of its large side has a match. */
class ReachedJoins extends Workload {
    private static final long ROWS = 1_000_000;
    private static final long WIDE_ROWS = ROWS / 10;
    private static final String BROADCAST_LIMIT = "spark.sql.autoBroadcastJoinThreshold";

    /** Each joins {@code l} with {@code r}. */
    private static final String SHAPES = """
            list; events l JOIN list r USING (k)
            jdbc; events l JOIN jdbc r USING (k)
            formula of the large side; events l JOIN keys r ON lower(l.login) = r.lowered
            formula of the small side; events l JOIN keys r ON l.login = upper(r.lowered)
            struct field; events l JOIN keys r ON l.nested.k = r.k
            char; padded l JOIN keys r ON l.login = rpad(upper(r.lowered), 16)
            float; events l JOIN keys r USING (price)
            null-safe; events l JOIN keys r ON l.k <=> r.k
            window; (SELECT k, id, sum(id) OVER (PARTITION BY k) FROM events) l JOIN keys r USING (k)
            explode; (SELECT k, explode(array(id, hash(id))) FROM events) l JOIN keys r USING (k)
            rollup; (SELECT k, login, sum(id) FROM events GROUP BY ROLLUP(k, login)) l JOIN keys r USING (k)
            json; json l JOIN keys r USING (k)
            csv; csv l JOIN keys r USING (k)
            nested iceberg; ice.events l JOIN keys r USING (k)
            cached; cached l JOIN keys r USING (k)
            wide; wide l JOIN (SELECT k FROM keys WHERE k < 25000) r USING (k)
            shared; (SELECT events.* FROM events JOIN keys USING (k) WHERE lowered < 'user-2' \
            UNION ALL SELECT events.* FROM events JOIN keys USING (k) WHERE lowered >= 'user-2') l
            """;

    /** The same by the clock. */
    static final class Clocked extends ReachedJoins {
        @Override
        long reading(SparkSession session) {
            return System.nanoTime();
        }
    }

    private final AtomicLong shuffled = new AtomicLong();

    ReachedJoins() {
        super("reach-tables");
    }

    @Override
    int cores() {
        return 2;
    }

    @Override
    SparkSession.Builder builder() {
        return super.builder()
                .withExtensions(new IcebergSparkSessionExtensions())
                .config("spark.sql.shuffle.partitions", 200)
                .config("spark.sql.catalog.ice", SparkCatalog.class.getName())
                .config("spark.sql.catalog.ice.type", "hadoop")
                .config("spark.sql.catalog.ice.warehouse", tables + "-iceberg");
    }

    /** A key has four rows, in no order, so that nothing can be skipped. */
    private static Dataset<Row> events(SparkSession session, long rows) {
        return session.range(0, rows, 1, 2)
                .selectExpr("id", "pmod(xxhash64(id), %d) k".formatted(rows / 4))
                .selectExpr("*", "concat('USER-', k) login", "k / 8D price");
    }

    @Override
    void write(SparkSession session, Path folder) {
        Dataset<Row> flat = events(session, ROWS);
        flat.write().json(folder.resolve("json").toString());
        flat.write().csv(folder.resolve("csv").toString());
        flat.selectExpr("*", "struct(k, id) nested").createOrReplaceTempView("nested");
        session.table("nested").write().parquet(folder.resolve("events").toString());
        session.sql("CREATE OR REPLACE TABLE ice.events USING iceberg AS SELECT * FROM nested");
        events(session, WIDE_ROWS)
                .selectExpr(Stream.concat(
                                Stream.of("k"), IntStream.range(0, 120).mapToObj("hash(id, %1$d) c%1$d"::formatted))
                        .toArray(String[]::new))
                .write()
                .parquet(folder.resolve("wide").toString());
        writeRange(
                session,
                folder.resolve("keys"),
                ROWS / 400,
                "id * 100 k",
                "concat('user-', id * 100) lowered",
                "id * 100 / 8D price");
    }

    @Override
    void time(SparkSession session, boolean quick) throws Exception {
        session.sparkContext().addSparkListener(new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd task) {
                shuffled.addAndGet(task.taskMetrics().shuffleWriteMetrics().bytesWritten());
            }
        });
        createViews(session);
        Turns turns = this instanceof Clocked
                ? new Turns(session, quick ? 1 : 3, quick ? 2 : 6, ROWS)
                : new Turns(session, 0, 1, ROWS);
        String unit = this instanceof Clocked ? "" : "bytes, not ns";
        for (String line : SHAPES.lines().toList()) {
            String[] shape = line.split("; ", -1);
            // Spark shuffles a side of unknown size at its default settings.
            session.conf().set(BROADCAST_LIMIT, List.of("list", "jdbc").contains(shape[0]) ? "10MB" : "-1");
            turns.take(
                    "shape=" + shape[0],
                    unit,
                    ours -> run(session, "SELECT count(*), sum(hash(l.*)) FROM " + shape[1]));
        }
        turns.take("shape=iceberg merge", unit, ours -> merge(session));
    }

    private void createViews(SparkSession session) {
        for (String table : List.of("events", "keys", "wide")) {
            session.read().parquet(tables.resolve(table).toString()).createOrReplaceTempView(table);
        }
        Dataset<Row> flat = session.table("events").drop("nested");
        for (String format : List.of("json", "csv")) {
            session.read()
                    .schema(flat.schema())
                    .format(format)
                    .load(tables.resolve(format).toString())
                    .createOrReplaceTempView(format);
        }
        flat.selectExpr("k", "login", "hash(id) cached").cache().createOrReplaceTempView("cached");
        session.table("cached").count();
        session.sql("CREATE TABLE padded (id BIGINT, login CHAR(16)) USING parquet LOCATION '%s'"
                .formatted(tables.resolve("events")));

        Dataset<Row> keys = session.table("keys").select("k");
        JoinSession.listOf(session, keys.collectAsList(), keys.schema()).createOrReplaceTempView("list");
        String url = "jdbc:h2:mem:keys;DB_CLOSE_DELAY=-1";
        keys.write().jdbc(url, "keys", new Properties());
        session.read().jdbc(url, "keys", new Properties()).createOrReplaceTempView("jdbc");
    }

    /** Merge-on-read. Copy-on-write must shuffle every row of the files that it rewrites. */
    private Turns.Run merge(SparkSession session) throws TimeoutException {
        session.sql("CREATE TABLE ice.target USING iceberg TBLPROPERTIES ('write.merge.mode' = 'merge-on-read')"
                + " AS SELECT id, k, login FROM events");
        try {
            long cost = run(
                            session,
                            "MERGE INTO ice.target l USING keys r ON l.k = r.k WHEN MATCHED THEN UPDATE SET login = lowered")
                    .nanos();
            return new Turns.Run(
                    cost, session.sql("SELECT sum(hash(*)) FROM ice.target").collectAsList());
        } finally {
            session.sql("DROP TABLE ice.target PURGE");
        }
    }

    private Turns.Run run(SparkSession session, String sql) throws TimeoutException {
        long before = reading(session);
        List<Row> answer = session.sql(sql).collectAsList();
        return new Turns.Run(reading(session) - before, answer);
    }

    long reading(SparkSession session) throws TimeoutException {
        session.sparkContext().listenerBus().waitUntilEmpty(60_000);
        return shuffled.get();
    }
}
