package io.rowsieve.spark.internal.batch;

import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DataType;

/**
 * A column with no nulls and no stored values. A subclass overrides the one getter of its type. The others fail, as
 * those of a view of no rows.
 */
public abstract class ComputedColumn extends SelectedVector {
    protected ComputedColumn(DataType type) {
        super(new OnHeapColumnVector(0, type));
    }
}
