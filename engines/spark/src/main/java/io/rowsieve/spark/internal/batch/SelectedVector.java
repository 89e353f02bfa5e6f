package io.rowsieve.spark.internal.batch;

import io.rowsieve.spark.internal.release.VectorView;
import java.util.Arrays;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Shows some rows of another vector, since Spark's batches have no selection of their own. No value is copied, so it
 * serves every type. It is pointed at each batch in turn. For one thread.
 */
public class SelectedVector extends VectorView {
    private int count;
    private boolean mayHaveNulls;
    private @Nullable SelectedVector[] children = new SelectedVector[0];

    public SelectedVector(ColumnVector source) {
        super(source);
    }

    /** Spark itself asks only isNullAt, so hasNull is believed only of the vectors known to keep it right. */
    static boolean mayHaveNulls(ColumnVector vector) {
        return !(vector instanceof WritableColumnVector) || vector.hasNull();
    }

    public void show(ColumnVector source, int[] rowIds, int count) {
        this.source = source;
        this.rowIds = rowIds;
        this.count = count;
        mayHaveNulls = mayHaveNulls(source);
    }

    /** Structs and variants read their parts through this, with the parent's row number. */
    @Override
    public ColumnVector getChild(int ordinal) {
        ColumnVector part = source.getChild(ordinal);
        if (ordinal >= children.length) {
            children = Arrays.copyOf(children, ordinal + 1);
        }
        SelectedVector child = children[ordinal];
        if (child == null) {
            child = new SelectedVector(part);
            children[ordinal] = child;
        }
        child.show(part, rowIds, count);
        return child;
    }

    @Override
    public void close() {
        source.close();
    }

    /** Spark calls this after each batch. Only the source knows whether it will be reused. */
    @Override
    public void closeIfFreeable() {
        source.closeIfFreeable();
    }

    @Override
    public boolean hasNull() {
        return numNulls() > 0;
    }

    @Override
    public int numNulls() {
        int nulls = 0;
        for (int row = 0; row < count; row++) {
            nulls += isNullAt(row) ? 1 : 0;
        }
        return nulls;
    }

    @Override
    public boolean isNullAt(int row) {
        return mayHaveNulls && source.isNullAt(rowIds[row]);
    }

    @Override
    public boolean getBoolean(int row) {
        return source.getBoolean(rowIds[row]);
    }

    @Override
    public byte getByte(int row) {
        return source.getByte(rowIds[row]);
    }

    @Override
    public short getShort(int row) {
        return source.getShort(rowIds[row]);
    }

    @Override
    public int getInt(int row) {
        return source.getInt(rowIds[row]);
    }

    @Override
    public long getLong(int row) {
        return source.getLong(rowIds[row]);
    }

    @Override
    public float getFloat(int row) {
        return source.getFloat(rowIds[row]);
    }

    @Override
    public double getDouble(int row) {
        return source.getDouble(rowIds[row]);
    }

    @Override
    public UTF8String getUTF8String(int row) {
        return source.getUTF8String(rowIds[row]);
    }

    @Override
    public byte[] getBinary(int row) {
        return source.getBinary(rowIds[row]);
    }

    @Override
    public ColumnarArray getArray(int row) {
        return source.getArray(rowIds[row]);
    }

    @Override
    public ColumnarMap getMap(int row) {
        return source.getMap(rowIds[row]);
    }

    @Override
    public Decimal getDecimal(int row, int precision, int scale) {
        return source.getDecimal(rowIds[row], precision, scale);
    }
}
