package io.rowsieve.spark.releases;

import static org.apache.spark.sql.functions.col;

import io.rowsieve.BloomFilter;
import io.rowsieve.spark.DataFrames;
import io.rowsieve.spark.RowsieveExtensions;
import io.rowsieve.spark.Sessions;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** What the script {@code other-releases} runs on each Spark, in a directory of its own. It prints what it saw. */
public final class ReleaseJob {
    private ReleaseJob() {}

    public static void main(String[] args) {
        SparkSession.Builder builder = SparkSession.builder()
                .config(Sessions.settings()
                        .setMaster("local[1]")
                        .set("spark.sql.extensions", RowsieveExtensions.class.getName()));
        builder.getOrCreate();
        // A second session must not bring a second warning.
        SparkSession.clearActiveSession();
        SparkSession.clearDefaultSession();
        SparkSession session = builder.getOrCreate();

        session.range(5_000)
                .selectExpr("id", "STRING(id) AS text", "id % 5 AS digit", "STRUCT(id, ARRAY(id)) AS nested")
                .write()
                .parquet("table");
        Dataset<Row> table = session.read().parquet("table");
        table.createOrReplaceTempView("t");
        report(
                "parquet",
                session.sql("SELECT a.* FROM t a JOIN t b ON a.id = b.id AND a.text = b.text WHERE b.digit = 3"));
        report("splits", joinSortedSplits(session));
        try {
            BloomFilter filter =
                    DataFrames.buildFilter(table.where("digit = 3"), col("text"), BloomFilter.spark(1_000, 1e-9));
            report("own filter", DataFrames.whereMightContain(table, col("text"), filter));
        } catch (UnsupportedOperationException refusal) {
            System.out.println("own filter: refused");
        }
        session.stop();
    }

    /** Joins a fifth of {@link SortedSplits} with the whole, with no shuffle. */
    public static Dataset<Row> joinSortedSplits(SparkSession session) {
        session.conf().set("spark.sql.sources.v2.bucketing.enabled", true);
        session.conf().set("spark.sql.sources.v2.bucketing.preserveOrderingOnCoalesce.enabled", true);
        session.conf().set("spark.sql.requireAllClusterKeysForCoPartition", false);
        session.read().format(SortedSplits.class.getName()).load().createOrReplaceTempView("s");
        return session.sql("SELECT a.* FROM s a JOIN s b ON a.part = b.part AND a.id = b.id WHERE b.digit = 3");
    }

    private static void report(String name, Dataset<Row> query) {
        List<Row> rows = query.collectAsList();
        String plan = query.queryExecution().executedPlan().toString();
        System.out.println(
                name + ": " + rows.size() + " rows, " + (plan.contains("RowsieveProbe") ? "probed" : "stock"));
    }
}
