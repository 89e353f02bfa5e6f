package io.rowsieve.spark.internal.delta;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.io.Serializable;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Adds to each Parquet batch of one split the columns that the reader was not asked for. For one thread. */
final class MarkedBatches {
    /**
     * Where the scan's batches hold the flags and the row index.
     *
     * @param countsRows whether the row index is ours to supply too
     */
    record Layout(int flags, int rowIndex, boolean countsRows) implements Serializable {}

    private final Layout layout;
    private final DeltaLake.Marks marks;
    private final @Nullable RowCounter counter;

    private final DeletedFlags flags = new DeletedFlags();
    private final CountedPositions counted = new CountedPositions();
    private long[] scattered = new long[0];

    MarkedBatches(Layout layout, DeltaLake.Marks marks, @Nullable RowCounter counter) {
        this.layout = layout;
        this.marks = marks;
        this.counter = counter;
    }

    ColumnarBatch mark(ColumnarBatch batch) {
        int size = batch.numRows();
        ColumnVector[] columns = new ColumnVector[batch.numCols() + (counter == null ? 1 : 2)];
        columns[layout.flags] = flags;
        if (counter != null) {
            counted.startAt(counter.advance(size));
            columns[layout.rowIndex] = counted;
        }
        for (int from = 0, to = 0; to < columns.length; to++) {
            if (columns[to] == null) {
                columns[to] = batch.column(from++);
            }
        }
        Selection live = flags.live();
        live.selectAll(size);
        if (size > 0 && !marks.vector().isEmpty()) {
            removeMarked(columns[layout.rowIndex], live);
        }
        if (marks.keepsMarked()) {
            live.invert();
        }
        return new ColumnarBatch(columns, size);
    }

    private void removeMarked(ColumnVector positions, Selection rows) {
        int size = rows.size();
        long first = positions.getLong(0);
        // Positions only rise, so the two ends tell whether a page between them was skipped.
        if (positions.getLong(size - 1) - first == size - 1) {
            marks.vector().removeDeleted(first, rows);
            return;
        }
        if (scattered.length < size) {
            scattered = new long[size];
        }
        for (int row = 0; row < size; row++) {
            scattered[row] = positions.getLong(row);
        }
        marks.vector().removeDeleted(Keys.longs(scattered).slice(0, size), rows);
    }
}
