package io.rowsieve.spark.internal.release;

import org.apache.spark.sql.vectorized.ColumnVector;

/** A vector whose rows are those of another. This Spark reads an interval through its children. */
public abstract class VectorView extends ColumnVector {
    protected ColumnVector source;
    protected int[] rowIds = new int[0];

    protected VectorView(ColumnVector source) {
        super(source.dataType());
        this.source = source;
    }
}
