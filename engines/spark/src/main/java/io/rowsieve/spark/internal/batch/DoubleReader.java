package io.rowsieve.spark.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Reads doubles, and floats as the doubles of the same value. */
final class DoubleReader extends KeyReader {
    private final boolean widens;
    private double[] values = new double[0];
    private int[] rowIds = new int[0];

    DoubleReader(KeyColumn column) {
        super(column);
        widens = column.type().equals(DataTypes.FloatType);
    }

    @Override
    Keys readValues(ColumnVector vector, Selection rows) {
        if (values.length < rows.size()) {
            values = new double[rows.size()];
            rowIds = new int[rows.size()];
        }
        for (int i = 0, count = rows.toRowIds(rowIds); i < count; i++) {
            values[rowIds[i]] = valueAt(vector, rowIds[i]);
        }
        return Keys.doubles(values).slice(0, rows.size());
    }

    @Override
    Double decode(ColumnVector vector, int row) {
        return valueAt(vector, row);
    }

    private double valueAt(ColumnVector vector, int row) {
        return widens ? vector.getFloat(row) : vector.getDouble(row);
    }
}
