package io.rowsieve.spark.internal.scan;

import io.rowsieve.spark.internal.batch.ComputedColumn;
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
import org.apache.spark.sql.types.DataTypes;

/** The row index of a split that is read whole, counted a batch at a time. For one thread. */
final class CountedPositions extends ComputedColumn {
    private final Queue<BlockMetaData> groups = new ArrayDeque<>();
    private long first;
    private long next;
    private long leftInGroup;

    private CountedPositions() {
        super(DataTypes.LongType);
    }

    static CountedPositions of(PartitionedFile split, Configuration hadoop) throws IOException {
        CountedPositions counter = new CountedPositions();
        if (split.start() == 0 && split.length() == split.fileSize()) {
            counter.leftInGroup = Long.MAX_VALUE;
            return counter;
        }
        // Only the footer says where the split's row groups start. Parquet picks them by this very range for Spark.
        ParquetReadOptions options = HadoopReadOptions.builder(hadoop, split.toPath())
                .withRange(split.start(), split.start() + split.length())
                .build();
        try (ParquetFileReader file =
                ParquetFileReader.open(HadoopInputFile.fromPath(split.toPath(), hadoop), options)) {
            counter.groups.addAll(file.getRowGroups());
        }
        return counter;
    }

    /** Moves on to the next batch. */
    void advance(int rows) {
        while (leftInGroup == 0 && !groups.isEmpty()) {
            BlockMetaData group = groups.remove();
            next = group.getRowIndexOffset();
            leftInGroup = group.getRowCount();
        }
        if (rows > leftInGroup) {
            throw new IllegalStateException("a batch of " + rows + " rows at " + next + " is in no one row group");
        }
        leftInGroup -= rows;
        first = next;
        next += rows;
    }

    @Override
    public long getLong(int row) {
        return first + row;
    }
}
