package io.rowsieve.spark.internal.filter;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rowsieve.Backend;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.spark.DataFrames;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.Table;
import io.rowsieve.tests.support.NativeMemory;
import java.util.concurrent.CountDownLatch;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("every-jvm")
@SuppressWarnings("serial") // Tasks are meant to use its private members.
class DistributedBuildTest {
    /** Past the first batch, so the task has its filter by then. */
    private static final long MIDWAY = 30_000;

    /** Far more than Spark itself takes or frees off heap meanwhile. */
    private static final int FILTER_BYTES = 16 << 20;

    // Tasks run in this JVM, and report through these.
    private static volatile long released;
    private static volatile Runnable cancelJob;

    private final SparkSession session = Sessions.stock();

    enum Ending {
        SUCCESS("Success"),
        FAILURE("ExceptionFailure"),
        KILL("TaskKilled");

        final String sparksName;

        Ending(String sparksName) {
            this.sparksName = sparksName;
        }
    }

    @Test
    void takesTheBatchesOfAScanAsTheyAre() {
        SparkPlan plan =
                Table.PARQUET.read(session).select("k_long").queryExecution().executedPlan();
        assertInstanceOf(FileSourceScanExec.class, DistributedBuild.batchesOf(plan));
    }

    @ParameterizedTest
    @EnumSource
    void releasesOffHeapMemoryHoweverTheTaskEnds(Ending ending) throws InterruptedException {
        assumeTrue(Backend.current().usesSegments(), "before JDK 22 the garbage collector frees direct buffers");
        released = 0;
        cancelJob = session.sparkContext()::cancelAllJobs;
        CountDownLatch ended = new CountDownLatch(1);
        SparkListener listener = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd task) {
                if (task.reason().getClass().getSimpleName().startsWith(ending.sparksName)) {
                    ended.countDown();
                }
            }
        };
        session.sparkContext().addSparkListener(listener);
        try {
            if (ending == Ending.SUCCESS) {
                build(ending);
            } else {
                assertThrows(SparkException.class, () -> build(ending));
            }
            assertTrue(ended.await(5, MINUTES), "no task ended with " + ending);
        } finally {
            session.sparkContext().removeSparkListener(listener);
        }

        assertEquals(FILTER_BYTES, (double) released, FILTER_BYTES / 4.0);
    }

    private void build(Ending ending) {
        UDF1<Long, Long> observe = id -> {
            if (id == MIDWAY) {
                long heldMidway = NativeMemory.trackedBytes();
                TaskCompletionListener measure = task -> released = heldMidway - NativeMemory.trackedBytes();
                TaskContext.get().addTaskCompletionListener(measure);
                end(ending);
            }
            return id;
        };
        Column key = udf(observe, DataTypes.LongType).apply(col("id"));
        DataFrames.buildFilter(
                session.range(0, 2 * MIDWAY, 1, 1), key, BloomSpec.ofShape(BloomFormat.SPARK_V2, 8L * FILTER_BYTES, 3));
    }

    private static void end(Ending ending) throws InterruptedException {
        if (ending == Ending.FAILURE) {
            throw new IllegalStateException("this task fails on purpose");
        }
        if (ending == Ending.KILL) {
            cancelJob.run();
            while (!TaskContext.get().isInterrupted()) {
                Thread.sleep(5);
            }
        }
    }
}
