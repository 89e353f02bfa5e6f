package io.rowsieve.spark.compare;

import io.rowsieve.spark.compare.Turns.Run;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Adds up the CPU time of every task of every job. */
final class TaskCpu extends SparkListener {
    private final SparkContext context;
    private final AtomicLong nanos = new AtomicLong();

    private TaskCpu(SparkContext context) {
        this.context = context;
    }

    static TaskCpu of(SparkSession session) {
        TaskCpu cpu = new TaskCpu(session.sparkContext());
        cpu.context.addSparkListener(cpu);
        return cpu;
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd task) {
        nanos.addAndGet(
                task.taskMetrics().executorCpuTime() + task.taskMetrics().executorDeserializeCpuTime());
    }

    /** Making the query counts too, since that may run jobs. The answer is its rows, in any order. */
    Run time(Supplier<Dataset<Row>> query, Consumer<Dataset<Row>> checkPlan) throws TimeoutException {
        long before = nanosSoFar();
        Dataset<Row> ran = query.get();
        List<String> rows =
                ran.collectAsList().stream().map(Row::toString).sorted().toList();
        Run run = new Run(nanosSoFar() - before, rows);
        checkPlan.accept(ran);
        return run;
    }

    private long nanosSoFar() throws TimeoutException {
        context.listenerBus().waitUntilEmpty(60_000);
        return nanos.get();
    }
}
