package io.rowsieve.spark.internal.release;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** A vector whose rows are those of another. This Spark reads an interval through its children. */
public abstract class VectorView extends ColumnVector {
    protected VectorView(DataType type) {
        super(type);
    }

    protected abstract ColumnVector source();

    protected abstract int sourceRow(int row);
}
