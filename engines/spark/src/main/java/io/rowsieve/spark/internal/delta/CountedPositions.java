package io.rowsieve.spark.internal.delta;

import org.apache.spark.sql.types.DataTypes;

/** The row index of a batch whose rows follow each other in the file. For one thread. */
final class CountedPositions extends ComputedColumn {
    private long first;

    CountedPositions() {
        super(DataTypes.LongType);
    }

    void startAt(long position) {
        first = position;
    }

    @Override
    public long getLong(int row) {
        return first + row;
    }
}
