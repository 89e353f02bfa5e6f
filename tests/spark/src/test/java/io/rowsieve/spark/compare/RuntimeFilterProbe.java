package io.rowsieve.spark.compare;

import io.rowsieve.spark.Plans;
import io.rowsieve.spark.compare.Turns.Run;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;

/** The CPU time of the stage that scans a large table, probes Spark's runtime filter and shuffles what passes. */
final class RuntimeFilterProbe extends RandomKeys {
    @Override
    void time(SparkSession session, boolean quick) throws Exception {
        BlockingQueue<Long> scanCpuNanos = new LinkedBlockingQueue<>();
        session.sparkContext().addSparkListener(new SparkListener() {
            @Override
            public void onStageCompleted(SparkListenerStageCompleted stage) {
                TaskMetrics metrics = stage.stageInfo().taskMetrics();
                if (metrics.inputMetrics().recordsRead() == ROWS) {
                    scanCpuNanos.add(metrics.executorCpuTime());
                }
            }
        });
        Dataset<Row> facts = facts(session);
        // A hash join spares the sorts, which take long and are not what is timed.
        Dataset<Row> dimension = dimension(session).hint("shuffle_hash");
        turns(session, quick).take("rows=" + ROWS + ",hits=5%", "", ours -> {
            Dataset<Row> query = facts.join(dimension, "k").selectExpr("count(*)", "sum(v)");
            String result = query.collectAsList().toString();
            List<SparkPlan> probes = ours ? Plans.probes(query) : Plans.rowWiseProbes(query);
            if (probes.size() != 1) {
                throw new IllegalStateException("the plan lacks the expected filter: " + query.queryExecution());
            }
            Long nanos = scanCpuNanos.poll(5, TimeUnit.MINUTES);
            if (nanos == null) {
                throw new IllegalStateException("no stage read the whole table");
            }
            return new Run(nanos, result + Plans.metric(probes, "numOutputRows"));
        });
    }
}
