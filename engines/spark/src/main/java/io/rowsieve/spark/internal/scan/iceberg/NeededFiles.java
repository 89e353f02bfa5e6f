package io.rowsieve.spark.internal.scan.iceberg;

import io.rowsieve.spark.internal.skip.FileStatistics;
import io.rowsieve.spark.internal.skip.Needs;
import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ScanTaskGroup;
import org.apache.iceberg.StructLike;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the files of one of Iceberg's partitions. Its reader takes them one at a time, and so a file can still
 * be passed over for the rows that the task has found by then.
 */
final class NeededFiles implements ScanTaskGroup<FileScanTask> {
    record Entry(FileScanTask task, FileStatistics statistics) implements Serializable {}

    private final StructLike groupingKey;
    private final List<Entry> files;

    /** A partition is sent apart from the scan, and so is told in the task. */
    private transient @Nullable Needs needs;

    NeededFiles(StructLike groupingKey, List<Entry> files) {
        this.groupingKey = groupingKey;
        this.files = files;
    }

    void heed(Needs ofTask) {
        needs = ofTask;
    }

    @Override
    public StructLike groupingKey() {
        return groupingKey;
    }

    @Override
    public Collection<FileScanTask> tasks() {
        List<FileScanTask> all = files.stream().map(Entry::task).toList();
        Needs heeded = needs;
        return heeded == null
                ? all
                : new AbstractCollection<>() {
                    @Override
                    public Iterator<FileScanTask> iterator() {
                        return files.stream()
                                .filter(file -> isStillNeeded(file, heeded))
                                .map(Entry::task)
                                .iterator();
                    }

                    // Iceberg looks all the files over this way, before it reads one.
                    @Override
                    public Spliterator<FileScanTask> spliterator() {
                        return all.spliterator();
                    }

                    @Override
                    public int size() {
                        return all.size();
                    }
                };
    }

    private static boolean isStillNeeded(Entry file, Needs needs) {
        boolean needed = needs.stillNeeds(file.statistics);
        if (!needed && isFirstSplit(file.task)) {
            needs.metrics().addFile(file.statistics);
        }
        return needed;
    }

    /** A file is counted once, however it is split. Its first split starts after the format's magic number. */
    static boolean isFirstSplit(FileScanTask task) {
        List<Long> splits = task.file().splitOffsets();
        return task.start() == 0 || (splits != null && !splits.isEmpty() && task.start() == splits.get(0));
    }
}
