package io.rowsieve.spark.internal.skip;

import java.io.Serializable;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** How one scan skips. The probe above the scan holds it, and shows its metrics. */
public interface Skipping extends Serializable {
    Needs needs();

    /** Called on the driver with the scan's batches. It may leave out, or reorder, the files that they come from. */
    RDD<ColumnarBatch> arrange(RDD<ColumnarBatch> batches, SparkPlan scan);
}
