package io.rowsieve.spark.internal.delta;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.execution.datasources.PartitionedFile;

/** Numbers the rows of a split that is read with no filter, a batch at a time. For one thread. */
final class RowCounter {
    private final Queue<BlockMetaData> groups = new ArrayDeque<>();
    private long next;
    private long leftInGroup;

    private RowCounter() {}

    static RowCounter of(PartitionedFile split, Configuration hadoop) throws IOException {
        RowCounter counter = new RowCounter();
        if (split.start() == 0 && split.length() == split.fileSize()) {
            counter.leftInGroup = Long.MAX_VALUE;
            return counter;
        }
        // Parquet picks a split's row groups by this very range for Spark's reader.
        ParquetReadOptions options = HadoopReadOptions.builder(hadoop, split.toPath())
                .withRange(split.start(), split.start() + split.length())
                .build();
        try (ParquetFileReader file =
                ParquetFileReader.open(HadoopInputFile.fromPath(split.toPath(), hadoop), options)) {
            counter.groups.addAll(file.getRowGroups());
        }
        return counter;
    }

    /** Returns the position in the file of the next batch's first row. */
    long advance(int rows) {
        while (leftInGroup == 0 && !groups.isEmpty()) {
            BlockMetaData group = groups.remove();
            next = group.getRowIndexOffset();
            leftInGroup = group.getRowCount();
        }
        if (rows > leftInGroup) {
            throw new IllegalStateException("a batch of " + rows + " rows at " + next + " is in no one row group");
        }
        leftInGroup -= rows;
        next += rows;
        return next - rows;
    }
}
