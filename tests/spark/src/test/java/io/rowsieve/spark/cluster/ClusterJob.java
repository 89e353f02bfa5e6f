package io.rowsieve.spark.cluster;

import static org.apache.spark.sql.functions.col;

import io.rowsieve.BloomFilter;
import io.rowsieve.spark.DataFrames;
import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The application that {@link PackagedJarIT} submits. It writes what it saw to {@code report.properties}. */
public final class ClusterJob {
    static final int EXECUTORS = 2;

    private static final String JOIN = "SELECT count(*), sum(f.id) FROM t f"
            + " JOIN (SELECT * FROM t WHERE id % 20 = 0) d ON f.id = d.id AND f.name = d.name";

    private ClusterJob() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<Process> executors = new ArrayList<>();
        try (SparkSession session =
                        SparkSession.builder().config(Sessions.settings()).getOrCreate();
                Writer report = Files.newBufferedWriter(Path.of("report.properties"))) {
            SparkContext context = session.sparkContext();
            for (int id = 1; id <= EXECUTORS; id++) {
                executors.add(startExecutor(context, id));
            }
            while (context.getExecutorIds().size() < EXECUTORS) {
                if (!executors.stream().allMatch(Process::isAlive)) {
                    throw new IllegalStateException("an executor ended before it registered");
                }
                Thread.sleep(50);
            }
            Properties seen = runQueries(session);
            LostExecutor.run(session, executors.get(0), seen);
            seen.store(report, null);
        } finally {
            for (Process executor : executors) {
                executor.destroyForcibly().waitFor();
            }
        }
    }

    private static Process startExecutor(SparkContext context, int id) throws IOException {
        String driver = "127.0.0.1:" + context.conf().get("spark.driver.port");
        String arguments = "org.apache.spark.executor.CoarseGrainedExecutorBackend"
                + " --driver-url spark://CoarseGrainedScheduler@" + driver
                + " --hostname 127.0.0.1 --bind-address 127.0.0.1 --cores 1"
                + " --executor-id " + id + " --app-id " + context.applicationId();
        return Jvms.withClassPath(System.getProperty("java.class.path"), arguments.split(" "))
                .directory(Files.createDirectory(Path.of("executor" + id)).toFile())
                .inheritIO()
                .start();
    }

    private static Properties runQueries(SparkSession session) throws IOException, InterruptedException {
        String path = Path.of("table").toAbsolutePath().toString();
        Dataset<Row> source = session.range(0, 20_000, 1, 4).selectExpr("id", "STRING(id) AS name");
        source.write().parquet(path);
        Dataset<Row> table = session.read().schema(source.schema()).parquet(path);
        table.createOrReplaceTempView("t");
        Properties seen = new Properties();

        Dataset<Row> join = session.sql(JOIN);
        seen.setProperty("join", join.collectAsList().toString());
        for (String metric : List.of("numInputRows", "numVectorTasks", "numScalarTasks")) {
            seen.setProperty(metric, Long.toString(Plans.metric(Plans.probes(join), metric)));
        }

        BloomFilter filter = DataFrames.buildFilter(table, col("name"), Sessions.sparksOwnSpec(20_000, 0.03));
        ByteArrayOutputStream sparks = new ByteArrayOutputStream();
        table.stat().bloomFilter("name", 20_000, 0.03).writeTo(sparks);
        seen.setProperty("sameBytes", Boolean.toString(Arrays.equals(sparks.toByteArray(), filter.toByteArray())));
        seen.setProperty("keptInBatches", countKept(table, filter));

        String delta = "delta.`" + Path.of("delta").toAbsolutePath() + "`";
        session.sql("CREATE TABLE " + delta
                + " USING delta TBLPROPERTIES (delta.enableDeletionVectors = true) AS SELECT * FROM t");
        session.sql("DELETE FROM " + delta + " WHERE id % 4 = 1");
        session.conf().set("spark.sql.files.maxPartitionBytes", "30k");
        Dataset<Row> live = session.sql("SELECT count(*), sum(id) FROM " + delta);
        seen.setProperty("live", live.collectAsList().toString());
        seen.setProperty("numDeletedRows", Long.toString(Plans.metric(Plans.probes(live), "numDeletedRows")));

        RetriedJoin.run(session, seen);
        skip(session, delta, seen);

        session.conf().set("spark.sql.rowsieve.enabled", false);
        seen.setProperty("stockJoin", session.sql(JOIN).collectAsList().toString());
        seen.setProperty("keptRowByRow", countKept(table, filter));
        return seen;
    }

    private static void skip(SparkSession session, String delta, Properties seen) {
        session.conf().set(Sessions.JOIN_FILTERS, true);
        session.conf().set("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog");
        session.conf().set("spark.sql.catalog.ice.type", "hadoop");
        session.conf()
                .set(
                        "spark.sql.catalog.ice.warehouse",
                        Path.of("ice").toAbsolutePath().toString());
        session.conf().set("spark.sql.files.maxPartitionBytes", "128m");
        session.conf().set("spark.sql.files.minPartitionNum", 1);
        Dataset<Row> rows = session.range(0, 20_000, 1, 4).toDF();
        rows.writeTo("ice.t").using("iceberg").createOrReplace();
        rows.write().orc(Path.of("orc").toAbsolutePath().toString());
        session.read().orc(Path.of("orc").toAbsolutePath().toString()).createOrReplaceTempView("o");
        Map<String, String> tables = Map.of("parquet", "t", "orc", "o", "delta", delta, "iceberg", "ice.t");
        tables.forEach((format, table) -> {
            Dataset<Row> join = session.sql("SELECT sum(id) FROM " + table + " JOIN range(7002, 7005) USING (id)");
            Dataset<Row> top = session.sql("SELECT id FROM " + table + " ORDER BY id DESC LIMIT 2");
            for (Dataset<Row> query : List.of(join, top)) {
                String answer = query.collectAsList().toString();
                boolean skipped = Plans.metric(Plans.skipping(query), "numSkippedRows") > 0;
                seen.merge("skipping " + format, answer + (skipped ? " skipped" : ""), (a, b) -> a + ", " + b);
            }
        });
    }

    private static String countKept(Dataset<Row> table, BloomFilter filter) {
        return Long.toString(
                DataFrames.whereMightContain(table, col("name"), filter).count());
    }
}
