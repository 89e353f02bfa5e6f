package io.rowsieve.spark.internal.release;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.types.BinaryView;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.TimestampNanosVal;

/** A vector whose rows are those of another. Spark 4.3 has all of these getters. */
public abstract class VectorView extends ColumnVector {
    protected VectorView(DataType type) {
        super(type);
    }

    protected abstract ColumnVector source();

    protected abstract int sourceRow(int row);

    @Override
    public CalendarInterval getInterval(int row) {
        return source().getInterval(sourceRow(row));
    }

    @Override
    public BinaryView getBinaryView(int row) {
        return source().getBinaryView(sourceRow(row));
    }

    @Override
    public TimestampNanosVal getTimestampNTZNanos(int row) {
        return source().getTimestampNTZNanos(sourceRow(row));
    }

    @Override
    public TimestampNanosVal getTimestampLTZNanos(int row) {
        return source().getTimestampLTZNanos(sourceRow(row));
    }
}
