package io.rowsieve.spark.internal.batch;

import io.rowsieve.Backend;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.spark.internal.batch.KeyColumn.Storage;
import org.apache.spark.sql.execution.columnar.BOOLEAN;
import org.apache.spark.sql.execution.columnar.BYTE;
import org.apache.spark.sql.execution.columnar.INT;
import org.apache.spark.sql.execution.columnar.SHORT;
import org.apache.spark.sql.execution.vectorized.OffHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Reads keys that Spark holds as integers: dates, timestamps and decimals of up to 18 digits among them. */
final class IntegerReader extends KeyReader {
    private final boolean storedAsKey;
    private final boolean digitsAreInts;
    private long[] longs = new long[0];
    private int[] ints = new int[0];
    private int[] rowIds = new int[0];

    IntegerReader(KeyColumn column) {
        super(column);
        digitsAreInts = DecimalType.is32BitDecimalType(column.type());
        storedAsKey = column.storage() == (column.asLong() ? Storage.LONG : Storage.INT);
    }

    @Override
    Keys readValues(ColumnVector vector, Selection rows) {
        int size = rows.size();
        if (storedAsKey
                && vector instanceof OffHeapColumnVector offHeap
                && !offHeap.hasDictionary()
                && Backend.current().usesSegments()) {
            return view(offHeap, size);
        }
        if (rowIds.length < size) {
            rowIds = new int[size];
            longs = new long[column.asLong() ? size : 0];
            ints = new int[column.asLong() ? 0 : size];
        }
        if (storedAsKey && vector instanceof OnHeapColumnVector onHeap && rows.isFull()) {
            copyAll(onHeap, size);
        } else {
            copyRows(vector, rows.toRowIds(rowIds));
        }
        return (column.asLong() ? Keys.longs(longs) : Keys.ints(ints)).slice(0, size);
    }

    @Override
    Long decode(ColumnVector vector, int row) {
        return valueAt(vector, row);
    }

    /** The address is asked for anew with each batch, since a vector that grows moves. */
    private Keys view(OffHeapColumnVector vector, int size) {
        long width = column.asLong() ? Long.BYTES : Integer.BYTES;
        Memory values = Memory.unsafeWrapAddress(vector.valuesNativeAddress(), size * width);
        return column.asLong() ? Keys.longs(values) : Keys.ints(values);
    }

    /** The usual case. The vector's class is final, so these loops stay inlined whatever else the JVM has read. */
    private void copyAll(OnHeapColumnVector vector, int size) {
        if (column.asLong()) {
            for (int row = 0; row < size; row++) {
                longs[row] = vector.getLong(row);
            }
        } else {
            for (int row = 0; row < size; row++) {
                ints[row] = vector.getInt(row);
            }
        }
    }

    private void copyRows(ColumnVector vector, int count) {
        for (int i = 0; i < count; i++) {
            int row = rowIds[i];
            long value = valueAt(vector, row);
            if (column.asLong()) {
                longs[row] = value;
            } else {
                ints[row] = (int) value;
            }
        }
    }

    /** Spark's own vectors hold the digits as they are, which spares an object for each row. */
    private long unscaledAt(ColumnVector vector, int row) {
        if (vector instanceof OnHeapColumnVector digits) {
            return digitsAreInts ? digits.getInt(row) : digits.getLong(row);
        }
        return decimalAt(vector, row).toUnscaledLong();
    }

    private long valueAt(ColumnVector vector, int row) {
        return switch (column.storage()) {
            case BOOLEAN -> vector.getBoolean(row) ? 1 : 0;
            case BYTE -> vector.getByte(row);
            case SHORT -> vector.getShort(row);
            case INT -> vector.getInt(row);
            case SHORT_DECIMAL -> unscaledAt(vector, row);
            default -> vector.getLong(row);
        };
    }
}
