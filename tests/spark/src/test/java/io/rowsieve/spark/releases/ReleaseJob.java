package io.rowsieve.spark.releases;

import static org.apache.spark.sql.functions.col;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.BloomFilter;
import io.rowsieve.spark.DataFrames;
import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.Table;
import io.rowsieve.spark.delta.DeltaHistory;
import io.rowsieve.spark.delta.DeltaSession;
import io.rowsieve.spark.invariants.Invariants;
import io.rowsieve.spark.join.RandomPlans;
import io.rowsieve.spark.skip.RandomTable;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.package$;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;

/** What the script {@code other-releases} runs on each Spark. It does the named checks, and prints what it saw. */
public final class ReleaseJob {
    private ReleaseJob() {}

    public static void main(String[] checks) {
        try {
            for (String check : checks) {
                System.out.println(check + ": " + run(check));
            }
        } finally {
            Sessions.stock().stop();
        }
    }

    private static String run(String check) {
        return switch (check) {
            case "keys" -> compare(ReleaseJob::joinOnEveryKey, true);
            case "splits" ->
                compare(ReleaseJob::joinSortedSplits, true) + "; " + compare(ReleaseJob::joinSortedSplits, false);
            case "own-filter" -> ownFilter();
            case "joins" -> RandomPlans.check(100, 8).filtered() > 0 ? "as Spark, filtered" : "as Spark, not filtered";
            case "delta-history" -> {
                // The seed chooses the column mapping. Spark 3.5 has the first two, and these Sparks the last two.
                DeltaHistory.check(package$.MODULE$.SPARK_VERSION().startsWith("4.0.") ? 1 : 2);
                yield "as Delta";
            }
            case "skips" -> RandomTable.check(0, 4) > 0 && RandomTable.check(13, 4) > 0 ? "as Spark" : "nothing";
            case "delta-skips" -> RandomTable.check(6, 2) > 0 ? "as Delta" : "nothing";
            case "delta-scan" -> deltaScan();
            default -> throw new IllegalArgumentException("there is no check " + check);
        };
    }

    private static Dataset<Row> joinOnEveryKey(SparkSession session) {
        Table.PARQUET.read(session).createOrReplaceTempView("t");
        return session.sql(Table.joinOnEveryKey("t"));
    }

    /** Joins a fifth of {@link SortedSplits} with the whole, with no shuffle. */
    private static Dataset<Row> joinSortedSplits(SparkSession session) {
        session.conf().set("spark.sql.sources.v2.bucketing.enabled", true);
        session.conf().set("spark.sql.sources.v2.bucketing.preserveOrderingOnCoalesce.enabled", true);
        session.conf().set("spark.sql.requireAllClusterKeysForCoPartition", false);
        session.read().format(SortedSplits.class.getName()).load().createOrReplaceTempView("s");
        return session.sql(
                "SELECT a.id, a.part FROM s a JOIN s b ON a.part = b.part AND a.id = b.id WHERE b.digit = 3");
    }

    private static String compare(Function<SparkSession, Dataset<Row>> query, boolean adaptive) {
        SparkSession session = Sessions.extended();
        session.conf().set("spark.sql.adaptive.enabled", adaptive);
        Dataset<Row> ours = query.apply(session);
        List<Row> rows = byId(ours);
        assertEquals(byId(query.apply(Sessions.stock())), rows);
        Invariants.assertHold(ours);
        return describe(rows, ours);
    }

    private static List<Row> byId(Dataset<Row> query) {
        return query.collectAsList().stream()
                .sorted(Comparator.comparingLong(row -> row.getLong(0)))
                .toList();
    }

    private static String ownFilter() {
        Dataset<Row> table = Table.PARQUET.read(Sessions.extended());
        try {
            BloomFilter filter =
                    DataFrames.buildFilter(table.where("n = 3"), col("k_string"), BloomFilter.spark(100, 1e-9));
            Dataset<Row> kept = DataFrames.whereMightContain(table, col("k_string"), filter);
            return describe(kept.collectAsList(), kept);
        } catch (UnsupportedOperationException refusal) {
            return "refused";
        }
    }

    private static String deltaScan() {
        SparkSession session = DeltaSession.withSmallPages().spark;
        String table = DeltaSession.nameOf(Table.temporaryDirectory());
        session.sql("CREATE TABLE " + table + " USING delta AS SELECT * FROM range(1000)");
        session.sql("DELETE FROM " + table + " WHERE id % 10 = 0");
        Dataset<Row> live = session.sql("SELECT * FROM " + table);
        return describe(live.collectAsList(), live);
    }

    /** By name, since the classes came with Spark 4.2. */
    private static boolean mergesProbedSplits(SparkPlan node) {
        return node.nodeName().equals("GroupPartitions")
                && node.toString().contains("RowsieveProbe")
                && node.execute().toDebugString().contains("SortedMergeCoalescedRDD");
    }

    private static String describe(List<Row> rows, Dataset<Row> query) {
        String plan = query.queryExecution().executedPlan().toString();
        return rows.size() + " rows, " + (plan.contains("RowsieveProbe") ? "probed" : "stock")
                + (Plans.nodes(query).stream().anyMatch(ReleaseJob::mergesProbedSplits) ? " below a merge" : "");
    }
}
