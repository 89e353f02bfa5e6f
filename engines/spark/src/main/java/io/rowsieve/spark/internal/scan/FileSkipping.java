package io.rowsieve.spark.internal.scan;

import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.skip.FileStatistics;
import io.rowsieve.spark.internal.skip.Needs;
import io.rowsieve.spark.internal.skip.Skipping;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.Partition;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;

/**
 * The skipping of a scan of files, which its {@link ScanFormat} does.
 *
 * @param conditions the scan's own, if its reader must skip by them too. The scan is compared by them already
 */
record FileSkipping(Needs needs, List<Expression> conditions) implements Skipping {
    /** The key under which a listed file carries its table's {@link FileStatistics} to a task that has a top-N. */
    static final String STATISTICS = "rowsieve.statistics";

    @Override
    public RDD<ColumnarBatch> arrange(RDD<ColumnarBatch> batches, SparkPlan scan) {
        needs.fileOrder().ifPresent(order -> {
            for (Partition partition : batches.partitions()) {
                Arrays.sort(
                        ((FilePartition) partition).files(), Comparator.comparing(FileSkipping::statisticsOf, order));
            }
        });
        return batches;
    }

    /** Does not open a file that cannot beat the rows which the task has found by then. */
    Function1<PartitionedFile, Iterator<InternalRow>> ofFilesStillNeeded(
            Function1<PartitionedFile, Iterator<InternalRow>> reader) {
        return needs.top().isEmpty() ? reader : new StillNeeded(reader, needs);
    }

    private record StillNeeded(Function1<PartitionedFile, Iterator<InternalRow>> reader, Needs needs)
            implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
        @Override
        public Iterator<InternalRow> apply(PartitionedFile split) {
            FileStatistics file = statisticsOf(split);
            if (file.bounds().isEmpty() || needs.stillNeeds(file)) {
                return reader.apply(split);
            }
            if (split.start() == 0) {
                needs.metrics().addFile(file);
            }
            return Release.toScala(List.<InternalRow>of()).iterator();
        }
    }

    private static FileStatistics statisticsOf(PartitionedFile split) {
        return (FileStatistics)
                split.otherConstantMetadataColumnValues().get(STATISTICS).getOrElse(() ->
                        (Object) FileStatistics.UNKNOWN);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileSkipping that && needs.equals(that.needs);
    }

    @Override
    public int hashCode() {
        return needs.hashCode();
    }
}
