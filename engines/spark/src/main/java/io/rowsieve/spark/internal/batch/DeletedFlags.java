package io.rowsieve.spark.internal.batch;

import io.rowsieve.Selection;
import java.util.Optional;
import org.apache.spark.sql.types.DataTypes;

/** A scan's column of which rows are deleted, held as a selection of the others. For one thread. */
public final class DeletedFlags extends ComputedColumn {
    public static final byte LIVE = 0;
    private static final byte DELETED = 1;

    /** A file format whose batches may have such a column. */
    public interface Source {
        Optional<String> flagsColumn();
    }

    private final Selection live = new Selection();

    public DeletedFlags() {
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
