package io.rowsieve.spark.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.RowsieveExtensions;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.compare.Comparison.Run;
import io.rowsieve.spark.join.Tpch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.Utils;

/** The task CPU of whole queries with joins, at Spark's default settings. It includes the building of filters. */
public final class CompareJoins {
    private static final String STAR = "spark-star";

    /** The jars of an earlier commit may lack it. */
    private static final String JOIN_SUPPORT = "io.rowsieve.spark.internal.join.JoinFilterRule";

    private static final long FACTS = 10_000_000;
    private static final long LINE_ITEMS = 6_001_215;

    /** Spark broadcasts the first dimension, and shuffles the second, which is over 10 MB. */
    private static final long DENSE_KEYS = 200_000;

    private static final long SPARSE_KEYS = 2_000_000;

    private final SparkSession session;
    private final Path tables;
    private final TaskCpu taskCpu;

    private CompareJoins(SparkSession session, Path tables) {
        this.session = session;
        this.tables = tables;
        taskCpu = TaskCpu.of(session);
    }

    /** Takes {@code write}, {@code quick} or {@code full}, the name of the case, and the tables' directory. */
    public static void main(String[] args) throws IOException {
        Comparison.requireTheJdksUsualBackend();
        try (SparkSession session = SparkSession.builder()
                .config(Sessions.onLoopback())
                .master("local[1]")
                .withExtensions(new RowsieveExtensions())
                .getOrCreate()) {
            CompareJoins driver = new CompareJoins(session, Path.of(args[2]));
            String name = args[1];
            boolean star = name.startsWith(STAR);
            boolean quick = args[0].equals("quick");
            if (args[0].equals("write") && star) {
                driver.writeStar();
            } else if (args[0].equals("write")) {
                Tpch.write(session, 1, driver.tables);
            } else if (star) {
                driver.compareStar(name, quick ? new Comparison(2, 3, FACTS) : new Comparison(4, 10, FACTS));
            } else {
                driver.compareTpch(name, quick ? new Comparison(1, 2, LINE_ITEMS) : new Comparison(2, 6, LINE_ITEMS));
            }
        }
    }

    /** Each fact has a row in both dimensions. A predicate on {@code percentile} chooses how many of them join. */
    private void writeStar() {
        String percentile = "INT(pmod(xxhash64(id, 1), 100)) AS percentile";
        write("dense", DENSE_KEYS, "INT(id) AS k", percentile);
        write("sparse", SPARSE_KEYS, "xxhash64(id) AS k", percentile);
        write(
                "facts",
                FACTS,
                "INT(pmod(xxhash64(id, 2), " + DENSE_KEYS + ")) AS dense",
                "xxhash64(pmod(xxhash64(id, 3), " + SPARSE_KEYS + ")) AS sparse",
                "pmod(xxhash64(id, 4), 1000000) AS x");
    }

    private void write(String table, long rows, String... columns) {
        session.range(rows)
                .selectExpr(columns)
                .write()
                .parquet(tables.resolve(table).toString());
    }

    private void compareStar(String name, Comparison comparison) {
        for (String table : List.of("facts", "dense", "sparse")) {
            session.read().parquet(tables.resolve(table).toString()).createOrReplaceTempView(table);
        }
        for (int joining : List.of(2, 98)) {
            for (String keys : List.of("dense", "sparse")) {
                String sql = "SELECT count(*), sum(x) FROM facts f JOIN %1$s d ON f.%1$s = d.k WHERE percentile < %2$d"
                        .formatted(keys, joining);
                boolean broadcast = keys.equals("dense");
                String plan = session.sql(sql).queryExecution().sparkPlan().toString();
                if (!plan.contains(broadcast ? "BroadcastHashJoin" : "SortMergeJoin")) {
                    throw new IllegalStateException("this is not the expected join: " + plan);
                }
                String params = "dimension=" + (broadcast ? "broadcast" : "shuffled") + ",joining=" + joining + "%";
                compare(comparison, name, params, () -> session.sql(sql));
            }
        }
    }

    private void compareTpch(String name, Comparison comparison) {
        Tpch.createViews(session, tables);
        for (int i = 1; i <= Tpch.QUERIES; i++) {
            int number = i;
            compare(comparison, name, "query=" + number, () -> Tpch.query(session, number));
        }
    }

    private void compare(Comparison comparison, String name, String params, Supplier<Dataset<Row>> query) {
        session.conf().set("spark.sql.rowsieve.enabled", true);
        Dataset<Row> trial = query.get();
        trial.collectAsList();
        int filtered = Plans.joinProbes(trial).size();
        if (filtered == 0 && name.startsWith(STAR) && Utils.classIsLoadable(JOIN_SUPPORT)) {
            throw new IllegalStateException("the plan has no filter: " + trial.queryExecution());
        }
        // A line with no filter has the same plan on both sides, and so shows the noise.
        System.err.println(name + " " + params + ": " + filtered + " scans have filters");
        System.out.println(comparison.measure(name, params, () -> run(query, true), () -> run(query, false)));
    }

    private Run run(Supplier<Dataset<Row>> query, boolean ours) {
        session.conf().set("spark.sql.rowsieve.enabled", ours);
        long before = taskCpu.nanosSoFar();
        List<String> rows =
                query.get().collectAsList().stream().map(Row::toString).sorted().toList();
        return new Run(taskCpu.nanosSoFar() - before, UTF_8.encode(rows.toString()));
    }
}
