package io.rowsieve.spark.internal.join;

import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Memory;
import io.rowsieve.spark.internal.KeyColumn;
import io.rowsieve.spark.internal.KeyStep;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.CoalescedPartitionSpec;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import scala.Option;
import scala.reflect.ClassTag$;

/** The filter of a shuffle's rows. A job reads them, its tasks' keys are merged as a tree, and that is broadcast. */
record ShuffleFilter(Broadcast<byte[]> bytes) implements KeyStep.Source {
    private static final int ROWS_A_TASK = 250_000;

    /** Spark's tree then brings at most eight builders to the driver. */
    private static final int MAX_TASKS = 64;

    /** Stands for a builder that met more rows than the cap allows. */
    private static final byte[] TOO_MANY = {};

    /** Runs the shuffle's own stage too, unless it has run. Gives nothing if the rows outgrow the cap. */
    static Optional<ShuffleFilter> build(
            SparkContext context,
            ShuffleExchangeExec shuffle,
            List<KeyColumn> key,
            double expectedRows,
            FilterCap cap) {
        int partitions = shuffle.numPartitions();
        int tasks = (int) Math.min(1 + expectedRows / ROWS_A_TASK, Math.min(MAX_TASKS, partitions));
        ShufflePartitionSpec[] ranges = new ShufflePartitionSpec[tasks];
        Arrays.setAll(
                ranges,
                task -> new CoalescedPartitionSpec(
                        task * partitions / tasks, (task + 1) * partitions / tasks, Option.empty()));
        byte[] keys = shuffle.getShuffleRDD(ranges)
                .toJavaRDD()
                .mapPartitions(rows -> List.of(collect(rows, key, cap)).iterator())
                .treeReduce((one, other) -> merge(one, other, cap));
        if (keys.length == 0) {
            return Optional.empty();
        }
        byte[] filter = cap.newBuilder().merge(Memory.wrap(keys)).build().toByteArray();
        Broadcast<byte[]> bytes = context.broadcast(filter, ClassTag$.MODULE$.apply(byte[].class));
        // The driver keeps its copy while the plan lives, since a DataFrame can be run again.
        QueryEnd.freeThen(context, bytes.id(), /* onDriverToo= */ false);
        return Optional.of(new ShuffleFilter(bytes));
    }

    private static byte[] collect(Iterator<InternalRow> rows, List<KeyColumn> key, FilterCap cap) {
        RowKeys keys = new RowKeys(key, cap);
        for (long room = cap.keys(); rows.hasNext(); room--) {
            if (room == 0) {
                return TOO_MANY;
            }
            keys.add(rows.next());
        }
        return keys.finish().toByteArray();
    }

    private static byte[] merge(byte[] one, byte[] other, FilterCap cap) {
        return one.length == 0 || other.length == 0
                ? TOO_MANY
                : cap.newBuilder()
                        .merge(Memory.wrap(one))
                        .merge(Memory.wrap(other))
                        .toByteArray();
    }

    @Override
    public KeyFilter get() {
        return JoinFilter.wrap(Memory.wrap(bytes.value()).asReadOnly());
    }
}
