package io.rowsieve.spark.internal.release;

import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.BinaryView;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.TimestampNanosVal;

/** A vector whose rows are those of another. Spark 4.3 has all of these getters. */
public abstract class VectorView extends ColumnVector {
    protected ColumnVector source;
    protected int[] rowIds = new int[0];

    protected VectorView(ColumnVector source) {
        super(source.dataType());
        this.source = source;
    }

    @Override
    public CalendarInterval getInterval(int row) {
        return source.getInterval(rowIds[row]);
    }

    @Override
    public BinaryView getBinaryView(int row) {
        return source.getBinaryView(rowIds[row]);
    }

    @Override
    public TimestampNanosVal getTimestampNTZNanos(int row) {
        return source.getTimestampNTZNanos(rowIds[row]);
    }

    @Override
    public TimestampNanosVal getTimestampLTZNanos(int row) {
        return source.getTimestampLTZNanos(rowIds[row]);
    }
}
