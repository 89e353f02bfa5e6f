package io.rowsieve.spark.cluster;

import static org.apache.spark.sql.functions.max;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The part of {@link ClusterJob} that runs joins again after an executor has died with its part of their shuffles. */
final class LostExecutor {
    private LostExecutor() {}

    static void run(SparkSession session, Process executor, Properties seen) throws InterruptedException {
        session.conf().set("spark.sql.rowsieve.enabled", true);
        session.conf().set(Sessions.JOIN_FILTERS, true);
        // Which of a group's eight rows is kept depends on the order in which they are fetched. Each has one match.
        Dataset<Row> rows = session.range(0, 800, 1, 8).selectExpr("id % 100 g", "id");
        List<Dataset<Row>> joins = Stream.of(
                        rows.dropDuplicates("g"),
                        rows.groupBy("g").agg(max("id").as("id")))
                .map(side -> side.hint("merge").join(session.table("t"), "id"))
                .toList();
        seen.setProperty("beforeTheLoss", sizes(joins));
        executor.destroyForcibly().waitFor();
        while (session.sparkContext().getExecutorIds().size() == ClusterJob.EXECUTORS) {
            Thread.sleep(50);
        }
        seen.setProperty("afterTheLoss", sizes(joins));
    }

    private static String sizes(List<Dataset<Row>> joins) {
        return joins.stream()
                .map(join ->
                        join.collectAsList().size() + (Plans.joinProbes(join).isEmpty() ? "" : " filtered"))
                .toList()
                .toString();
    }
}
