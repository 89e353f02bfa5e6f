package io.rowsieve.spark.internal.scan.iceberg;

import io.rowsieve.spark.internal.catalyst.Insides;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.skip.FileStatistics;
import io.rowsieve.spark.internal.skip.Needs;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ScanTask;
import org.apache.iceberg.ScanTaskGroup;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.plans.physical.UnknownPartitioning;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Function1;
import scala.collection.Seq;
import scala.reflect.ClassTag$;

/**
 * Takes files out of the partitions that Iceberg has planned for one scan node, after Spark's own pruning. Iceberg's scan
 * itself stays as it is, since other plans may share it, and a MERGE checks for conflicts by it.
 */
public final class IcebergFiles {
    private static final String GROUP = "taskGroup";

    private IcebergFiles() {}

    /** Returns the batches without the partitions that have no file left, if nothing counts on their number. */
    public static RDD<ColumnarBatch> narrow(RDD<ColumnarBatch> batches, BatchScanExec scan, Needs unprepared) {
        List<Object> inputs = Arrays.stream(batches.partitions())
                .flatMap(partition -> inputsOf(partition).stream())
                .toList();
        List<ScanTask> tasks = inputs.stream()
                .<ScanTask>flatMap(input -> groupOf(input).tasks().stream())
                .toList();
        if (!tasks.stream().allMatch(task -> task.isFileScanTask() && !task.isDataTask())) {
            return batches;
        }
        Set<String> paths = tasks.stream()
                .map(task -> task.asFileScanTask().file().location())
                .collect(Collectors.toSet());
        if (paths.size() < 2) {
            return batches;
        }
        Needs needs = unprepared.prepare(batches.context());
        Map<String, FileStatistics> statistics = Manifests.of(scan.scan(), paths, needs);
        if (statistics.isEmpty()) {
            return batches;
        }
        List<FileStatistics> withoutDeletes = tasks.stream()
                .map(ScanTask::asFileScanTask)
                .filter(task -> task.deletes().isEmpty() && task.residual().op() == Operation.TRUE)
                .map(task -> task.file().location())
                .distinct()
                .map(path -> statistics.getOrDefault(path, FileStatistics.UNKNOWN))
                .toList();
        Predicate<FileStatistics> isNeeded = needs.given(withoutDeletes).judge();
        for (Object input : inputs) {
            Insides.set(input, GROUP, neededOf(groupOf(input), statistics, isNeeded, needs));
        }
        needs.metrics().postFromDriver(batches.context());
        RDD<ColumnarBatch> heeding = needs.top().isPresent() ? new Heeding(batches, needs) : batches;
        Set<Integer> used = Arrays.stream(batches.partitions())
                .filter(IcebergFiles::hasFiles)
                .map(Partition::index)
                .collect(Collectors.toSet());
        return scan.outputPartitioning() instanceof UnknownPartitioning
                ? PartitionPruningRDD.create(heeding, (Function1<Object, Object> & Serializable) used::contains)
                : heeding;
    }

    private static NeededFiles neededOf(
            ScanTaskGroup<?> group,
            Map<String, FileStatistics> statistics,
            Predicate<FileStatistics> isNeeded,
            Needs needs) {
        List<NeededFiles.Entry> kept = new ArrayList<>();
        for (ScanTask split : group.tasks()) {
            FileScanTask task = split.asFileScanTask();
            FileStatistics file = statistics.getOrDefault(task.file().location(), FileStatistics.UNKNOWN);
            if (isNeeded.test(file)) {
                kept.add(new NeededFiles.Entry(task, file));
            } else if (NeededFiles.isFirstSplit(task)) {
                needs.metrics().addFile(file);
            }
        }
        needs.fileOrder().ifPresent(order -> kept.sort(Comparator.comparing(NeededFiles.Entry::statistics, order)));
        return new NeededFiles(group.groupingKey(), kept);
    }

    private static boolean hasFiles(Partition partition) {
        return inputsOf(partition).stream()
                .anyMatch(input -> !groupOf(input).tasks().isEmpty());
    }

    /** From Spark 4.2, which Iceberg has no build for, a partition has another shape. */
    private static List<Object> inputsOf(Partition partition) {
        return List.copyOf(Release.toJava((Seq<?>) Insides.get(partition, "inputPartitions", Seq.class)));
    }

    private static ScanTaskGroup<?> groupOf(Object input) {
        return Insides.get(input, GROUP, ScanTaskGroup.class);
    }

    /** Introduces a task's files to its own copy of the needs. */
    private static final class Heeding extends RDD<ColumnarBatch> {
        private final RDD<ColumnarBatch> batches;
        private final Needs needs;

        Heeding(RDD<ColumnarBatch> batches, Needs needs) {
            super(batches, ClassTag$.MODULE$.apply(ColumnarBatch.class));
            this.batches = batches;
            this.needs = needs;
        }

        @Override
        public Partition[] getPartitions() {
            return batches.partitions();
        }

        @Override
        public scala.collection.Iterator<ColumnarBatch> compute(Partition partition, TaskContext task) {
            inputsOf(partition).forEach(input -> ((NeededFiles) groupOf(input)).heed(needs));
            return batches.iterator(partition, task);
        }
    }
}
