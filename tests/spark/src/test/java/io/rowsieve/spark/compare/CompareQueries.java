package io.rowsieve.spark.compare;

import static io.rowsieve.spark.compare.QueryTables.BUILD_KEYS;
import static io.rowsieve.spark.compare.QueryTables.ROWS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;

import io.rowsieve.Backend;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomSpec;
import io.rowsieve.spark.DataFrames;
import io.rowsieve.spark.Plans;
import io.rowsieve.spark.RowsieveExtensions;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.compare.Comparison.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;

/** Whole Spark queries on one core, with and without Rowsieve. The script {@code compare-queries} runs it. */
public final class CompareQueries {
    private static final String PROBE = "spark-query-probe";
    private static final String BUILD = "spark-query-build";

    private static final double BUILD_FPP = 0.03;

    private final SparkSession session;
    private final Dataset<Row> facts;
    private final Dataset<Row> dimension;
    private final BlockingQueue<Long> scanCpuNanos = new LinkedBlockingQueue<>();

    private CompareQueries(SparkSession session, QueryTables tables) {
        this.session = session;
        facts = tables.facts(session);
        // A hash join spares the sorts, which take long and are not what is timed.
        dimension = tables.dimension(session).hint("shuffle_hash");
    }

    /** Takes {@code quick} or {@code full}, a pattern to find in the names of the cases, and the tables' directory. */
    public static void main(String[] args) throws IOException {
        List<String> cases = Stream.of(PROBE, BUILD)
                .filter(Pattern.compile(args[1]).asPredicate())
                .toList();
        if (cases.isEmpty()) {
            return;
        }
        if (!Backend.current().isVector()) {
            throw new IllegalStateException(
                    "these cases need the vector backend: " + Backend.current().reason());
        }
        Comparison comparison = args[0].equals("quick") ? new Comparison(1, 3, ROWS) : new Comparison(3, 12, ROWS);
        try (SparkSession session = SparkSession.builder()
                .config(Sessions.settings())
                .master("local[1]")
                .config("spark.sql.extensions", RowsieveExtensions.class.getName())
                // One task reads the whole file, as it would read one split of a large table.
                .config("spark.sql.files.maxPartitionBytes", "1g")
                .getOrCreate()) {
            CompareQueries queries = new CompareQueries(session, new QueryTables(args[2]));
            for (String name : cases) {
                System.out.println(name.equals(PROBE) ? queries.probe(comparison) : queries.build(comparison));
            }
        }
    }

    private String probe(Comparison comparison) {
        session.sparkContext().addSparkListener(new SparkListener() {
            @Override
            public void onStageCompleted(SparkListenerStageCompleted stage) {
                TaskMetrics metrics = stage.stageInfo().taskMetrics();
                if (metrics.inputMetrics().recordsRead() == ROWS) {
                    scanCpuNanos.add(metrics.executorCpuTime());
                }
            }
        });
        return comparison.measure(PROBE, "rows=" + ROWS + ",hits=5%", () -> join(true), () -> join(false));
    }

    /** The time is the CPU time of the stage that scans, probes and shuffles the large table. */
    private Run join(boolean ours) {
        session.conf().set("spark.sql.rowsieve.enabled", ours);
        Dataset<Row> query = facts.join(dimension, "k").selectExpr("count(*)", "sum(v)");
        String result = query.collectAsList().toString();
        List<SparkPlan> probes = ours ? Plans.probes(query) : Plans.rowWiseProbes(query);
        if (probes.size() != 1) {
            throw new IllegalStateException("the plan lacks the expected filter: " + query.queryExecution());
        }
        try {
            Long nanos = scanCpuNanos.poll(5, TimeUnit.MINUTES);
            if (nanos == null) {
                throw new IllegalStateException("no stage read the whole table");
            }
            return new Run(nanos, UTF_8.encode(result + Plans.metric(probes, "numOutputRows")));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** The time is that of the whole call, by the clock. */
    private String build(Comparison comparison) {
        return comparison.measure(BUILD, "rows=" + ROWS + ",items=" + BUILD_KEYS, this::buildOurs, this::buildSparks);
    }

    private Run buildOurs() {
        long start = System.nanoTime();
        BloomSpec spec = BloomFilter.spark(BUILD_KEYS, BUILD_FPP).exactSize();
        BloomFilter filter = DataFrames.buildFilter(facts, col("v"), spec);
        return new Run(System.nanoTime() - start, ByteBuffer.wrap(filter.toByteArray()));
    }

    private Run buildSparks() {
        long start = System.nanoTime();
        var filter = facts.stat().bloomFilter("v", BUILD_KEYS, BUILD_FPP);
        long nanos = System.nanoTime() - start;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            filter.writeTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Run(nanos, ByteBuffer.wrap(bytes.toByteArray()));
    }
}
