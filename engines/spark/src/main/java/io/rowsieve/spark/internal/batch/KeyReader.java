package io.rowsieve.spark.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import java.util.Arrays;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Turns one column of each batch into {@link Keys}, reusing its buffers. For one thread. */
abstract class KeyReader {
    final KeyColumn column;

    private final Selection present = new Selection();
    private byte[] validity = new byte[0];
    private int[] rowIds = new int[0];

    KeyReader(KeyColumn column) {
        this.column = column;
    }

    /**
     * Returns keys that are good until the next call or the next batch. Rows outside {@code wanted} may hold any key.
     */
    final Keys read(ColumnarBatch batch, Selection wanted) {
        ColumnVector vector = batch.column(column.ordinal());
        present.copyFrom(wanted);
        boolean hasNulls = findNulls(vector, batch.numRows());
        Keys keys = readValues(vector, present);
        if (hasNulls) {
            keys = keys.withValidity(Memory.wrap(validity));
        }
        return column.runtimeHashed() ? keys.sparkRuntimeHashed() : keys;
    }

    /** Reads the given rows, none of them null. A null row must not be read: its dictionary id may be anything. */
    abstract Keys readValues(ColumnVector vector, Selection rows);

    /** Decodes one row that is not null. */
    abstract Object decode(ColumnVector vector, int row);

    /** Whether a row's key can be read. Some vectors decode a value only when they are asked for it. */
    final boolean canRead(ColumnarBatch batch, int row) {
        ColumnVector vector = batch.column(column.ordinal());
        try {
            if (!vector.isNullAt(row)) {
                decode(vector, row);
            }
            return true;
        } catch (RuntimeException undecodable) {
            return false;
        }
    }

    final Decimal decimalAt(ColumnVector vector, int row) {
        DecimalType type = (DecimalType) column.type();
        return vector.getDecimal(row, type.precision(), type.scale());
    }

    /** Fills {@link #validity}, and removes the null rows from {@link #present}, if there is any. */
    private boolean findNulls(ColumnVector vector, int size) {
        if (!SelectedVector.mayHaveNulls(vector)) {
            return false;
        }
        int bytes = (size + 7) >>> 3;
        if (validity.length < bytes) {
            validity = new byte[bytes];
        }
        boolean hasNulls = (present.isFull() && vector instanceof OnHeapColumnVector onHeap)
                ? markAll(onHeap, size)
                : markPresent(vector);
        if (!hasNulls) {
            return false;
        }
        present.and(Memory.wrap(validity), 0);
        return true;
    }

    /** The usual case. The vector's class is final, so its test is inlined whatever else the JVM has read. */
    private boolean markAll(OnHeapColumnVector vector, int size) {
        int anyNull = 0;
        int whole = size & ~7;
        for (int first = 0; first < whole; first += 8) {
            int nulls = 0;
            for (int bit = 0; bit < 8; bit++) {
                nulls |= (vector.isNullAt(first + bit) ? 1 : 0) << bit;
            }
            validity[first >>> 3] = (byte) ~nulls;
            anyNull |= nulls;
        }
        if (whole < size) {
            int nulls = 0;
            for (int row = whole; row < size; row++) {
                nulls |= (vector.isNullAt(row) ? 1 : 0) << (row & 7);
            }
            validity[whole >>> 3] = (byte) ~nulls;
            anyNull |= nulls;
        }
        return anyNull != 0;
    }

    /** Rows that an earlier test has dropped are not looked at. */
    private boolean markPresent(ColumnVector vector) {
        if (rowIds.length < present.size()) {
            rowIds = new int[present.size()];
        }
        Arrays.fill(validity, (byte) -1);
        boolean anyNull = false;
        for (int i = 0, count = present.toRowIds(rowIds); i < count; i++) {
            int row = rowIds[i];
            if (vector.isNullAt(row)) {
                validity[row >>> 3] &= (byte) ~(1 << (row & 7));
                anyNull = true;
            }
        }
        return anyNull;
    }
}
