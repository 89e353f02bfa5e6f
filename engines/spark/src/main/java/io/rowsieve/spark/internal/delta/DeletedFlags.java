package io.rowsieve.spark.internal.delta;

import io.rowsieve.Selection;
import org.apache.spark.sql.types.DataTypes;

/** Delta's column of which rows are deleted, held as a selection of the others. For one thread. */
public final class DeletedFlags extends ComputedColumn {
    public static final byte LIVE = 0;
    private static final byte DELETED = 1;

    private final Selection live = new Selection();

    DeletedFlags() {
        super(DataTypes.ByteType);
    }

    /** Good until the next batch. */
    public Selection live() {
        return live;
    }

    @Override
    public byte getByte(int row) {
        return live.isSelected(row) ? LIVE : DELETED;
    }
}
