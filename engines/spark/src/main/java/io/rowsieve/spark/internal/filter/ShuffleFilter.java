package io.rowsieve.spark.internal.filter;

import io.rowsieve.JoinFilter;
import io.rowsieve.Memory;
import io.rowsieve.spark.internal.batch.JoinKey;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.CoalescedPartitionSpec;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import scala.Option;

/** The filter of a shuffle's rows. A job reads them, its tasks' keys are merged as a tree, and that is broadcast. */
final class ShuffleFilter {
    private static final int ROWS_A_TASK = 250_000;

    /** Spark's tree then brings at most eight builders to the driver. */
    private static final int MAX_TASKS = 64;

    /** The eight builders must stay well within the driver's limit on a job's results. */
    private static final int BUILDERS_IN_RESULT_LIMIT = 16;

    /** Stands for keys that could not all be worked out. */
    private static final byte[] INCOMPLETE = {};

    private ShuffleFilter() {}

    /** Takes a shuffle that has run, and so was counted. */
    static RuntimeFilter build(
            SparkContext context, ShuffleExchangeExec shuffle, JoinKey key, double expectedRows, FilterCap wanted) {
        long resultLimit = context.conf().getSizeAsBytes("spark.driver.maxResultSize", "1g");
        FilterCap cap = resultLimit > 0 ? wanted.atMost(resultLimit / BUILDERS_IN_RESULT_LIMIT) : wanted;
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
        return keys.length == 0
                ? RuntimeFilter.derived(context, RuntimeFilter.Opened::passingAll)
                : RuntimeFilter.ofJoinBytes(
                        context,
                        cap.newBuilder().merge(Memory.wrap(keys)).build().toByteArray());
    }

    private static byte[] collect(Iterator<InternalRow> rows, JoinKey key, FilterCap cap) {
        RowKeys keys = new RowKeys(key, cap);
        rows.forEachRemaining(keys::add);
        return keys.finish().map(JoinFilter.Builder::toByteArray).orElse(INCOMPLETE);
    }

    private static byte[] merge(byte[] one, byte[] other, FilterCap cap) {
        return one.length == 0 || other.length == 0
                ? INCOMPLETE
                : cap.newBuilder()
                        .merge(Memory.wrap(one))
                        .merge(Memory.wrap(other))
                        .toByteArray();
    }
}
