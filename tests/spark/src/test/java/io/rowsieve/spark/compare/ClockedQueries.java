package io.rowsieve.spark.compare;

import io.delta.sql.DeltaSparkSessionExtension;
import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.join.Tpcds;
import io.rowsieve.spark.join.Tpch;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Whole queries by the clock, from their text to their rows, on two cores with every setting at its default. */
abstract class ClockedQueries extends Workload {
    /** The tables and the queries of one benchmark. */
    enum Suite {
        TPCH("tpch-tables"),
        TPCH_AT_TEN("tpch-tables-10"),
        TPCH_IN_DELTA("tpch-delta-tables"),
        TPCDS("tpcds-tables");

        private final String folder;

        Suite(String folder) {
            this.folder = folder;
        }
    }

    static final class OnTpch extends ClockedQueries {
        OnTpch() {
            super(Suite.TPCH);
        }
    }

    static final class OnTpchAtTen extends ClockedQueries {
        OnTpchAtTen() {
            super(Suite.TPCH_AT_TEN);
        }
    }

    static final class OnDelta extends ClockedQueries {
        OnDelta() {
            super(Suite.TPCH_IN_DELTA);
        }
    }

    static final class OnTpcds extends ClockedQueries {
        OnTpcds() {
            super(Suite.TPCDS);
        }
    }

    private final Suite suite;

    ClockedQueries(Suite suite) {
        super(suite.folder);
        this.suite = suite;
    }

    @Override
    final int cores() {
        return 2;
    }

    @Override
    SparkSession.Builder builder() {
        SparkConf settings = Sessions.onLoopback()
                .remove("spark.sql.shuffle.partitions")
                .remove("spark.sql.artifact.isolation.enabled");
        if (suite == Suite.TPCDS) {
            // The queries were written for this.
            settings.set("spark.sql.ansi.enabled", "false");
        }
        SparkSession.Builder builder = SparkSession.builder().config(settings);
        return suite == Suite.TPCH_IN_DELTA
                ? builder.withExtensions(new DeltaSparkSessionExtension())
                        .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                : builder;
    }

    private String format() {
        return suite == Suite.TPCH_IN_DELTA ? "delta" : "parquet";
    }

    @Override
    final void write(SparkSession session, Path folder) {
        if (suite == Suite.TPCDS) {
            Tpcds.write(session, 1, folder);
        } else {
            Tpch.write(session, suite == Suite.TPCH_AT_TEN ? 10 : 1, format(), folder);
        }
    }

    /** A large query is long enough to warm itself, and is run once. */
    Turns turns(SparkSession session, boolean quick) {
        return suite == Suite.TPCH_AT_TEN
                ? new Turns(session, 0, 1, 1)
                : new Turns(session, quick ? 2 : 3, quick ? 2 : 6, 1);
    }

    /** Throws if a query did not run as is meant, and returns what the two sides must agree on. */
    Object answerOf(Dataset<Row> query, List<Row> rows, boolean switchedOn) {
        if (!switchedOn && !Plans.probes(query).isEmpty()) {
            throw new IllegalStateException("this is not Spark's own plan: " + query.queryExecution());
        }
        return rows.stream().map(ClockedQueries::text).sorted().toList();
    }

    /** The last digits of a sum of doubles depend on the order of the rows, in stock Spark too. */
    private static String text(Row row) {
        return IntStream.range(0, row.size())
                .mapToObj(
                        i -> row.get(i) instanceof Double value ? "%.9e".formatted(value) : String.valueOf(row.get(i)))
                .collect(Collectors.joining("|"));
    }

    @Override
    final void time(SparkSession session, boolean quick) throws Exception {
        Map<String, Supplier<Dataset<Row>>> queries = new LinkedHashMap<>();
        if (suite == Suite.TPCDS) {
            Tpcds.createViews(session, tables);
            Tpcds.queries(tables.resolveSibling("dependency").resolve("tpcds"))
                    .forEach((name, sql) -> queries.put(name, () -> session.sql(sql)));
        } else {
            Tpch.createViews(session, format(), tables);
            IntStream.rangeClosed(1, Tpch.QUERIES)
                    .forEach(number -> queries.put(String.valueOf(number), () -> Tpch.query(session, number)));
        }
        Turns turns = turns(session, quick);
        for (Map.Entry<String, Supplier<Dataset<Row>>> query : queries.entrySet()) {
            turns.take("query=" + query.getKey(), "", switchedOn -> {
                // Neither side pays for the events of the other.
                session.sparkContext().listenerBus().waitUntilEmpty(60_000);
                long start = System.nanoTime();
                Dataset<Row> ran = query.getValue().get();
                List<Row> rows = ran.collectAsList();
                long nanos = System.nanoTime() - start;
                return new Turns.Run(nanos, answerOf(ran, rows, switchedOn));
            });
        }
    }
}
