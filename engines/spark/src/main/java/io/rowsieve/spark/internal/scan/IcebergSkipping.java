package io.rowsieve.spark.internal.scan;

import io.rowsieve.spark.internal.scan.iceberg.IcebergFiles;
import io.rowsieve.spark.internal.skip.Needs;
import io.rowsieve.spark.internal.skip.Skipping;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The skipping of one of Iceberg's scans. It loads without Iceberg. */
final class IcebergSkipping implements Skipping {
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    private final Needs needs;

    /** A plan can be run again, and its partitions have by then been changed. */
    private transient @Nullable RDD<ColumnarBatch> narrowed;

    IcebergSkipping(Needs needs) {
        this.needs = needs;
    }

    @Override
    public Needs needs() {
        return needs;
    }

    @Override
    public synchronized RDD<ColumnarBatch> arrange(RDD<ColumnarBatch> batches, SparkPlan scan) {
        try {
            if (narrowed == null) {
                narrowed = IcebergFiles.narrow(batches, (BatchScanExec) scan, needs);
            }
            return narrowed;
        } catch (LinkageError e) {
            if (!WARNED.getAndSet(true)) {
                LoggerFactory.getLogger(IcebergSkipping.class)
                        .warn(
                                "Rowsieve skips no file of Iceberg: its classes have changed, or are out of this jar's sight: {}",
                                e.toString());
            }
            return batches;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IcebergSkipping that && needs.equals(that.needs);
    }

    @Override
    public int hashCode() {
        return needs.hashCode();
    }
}
