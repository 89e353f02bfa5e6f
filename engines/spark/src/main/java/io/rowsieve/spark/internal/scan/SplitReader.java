package io.rowsieve.spark.internal.scan;

import io.rowsieve.spark.internal.scan.delta.DeltaLake;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.util.SerializableConfiguration;
import scala.Function1;
import scala.collection.Iterator;

/** What a task calls for each split of a data file. Safe for any number of threads. */
record SplitReader(
        Function1<PartitionedFile, Iterator<InternalRow>> parquet,
        RowPlan rows,
        String deltaTable,
        Broadcast<SerializableConfiguration> hadoop)
        implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {

    @Override
    @SuppressWarnings("unchecked") // Spark passes batches through an iterator that is declared to hold rows.
    public Iterator<InternalRow> apply(PartitionedFile split) {
        MarkedBatches marked = open(split);
        Iterator<?> batches = parquet.apply(split);
        // The reader's own map gives an iterator that Spark can still close.
        Iterator<?> result = batches.map(batch -> marked.mark((ColumnarBatch) batch));
        return (Iterator<InternalRow>) result;
    }

    private MarkedBatches open(PartitionedFile split) {
        Configuration configuration = hadoop.value().value();
        try {
            return new MarkedBatches(
                    rows,
                    DeltaLake.marksOf(split, deltaTable, configuration),
                    rows.countsRows() ? CountedPositions.of(split, configuration) : null);
        } catch (IOException e) {
            // Spark's scan tells a missing file from a damaged one by the exception's own type.
            Platform.throwException(e);
            throw new AssertionError(e);
        }
    }
}
