package io.rowsieve.spark.compare;

import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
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

    long nanosSoFar() {
        try {
            context.listenerBus().waitUntilEmpty(60_000);
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        }
        return nanos.get();
    }
}
