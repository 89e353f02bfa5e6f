package io.rowsieve.spark.internal.scan;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.spark.internal.batch.DeletedFlags;
import io.rowsieve.spark.internal.scan.delta.DeltaLake;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Adds to each Parquet batch of one split the columns that the reader was not asked for. For one thread. */
final class MarkedBatches {
    private final RowPlan plan;
    private final DeltaLake.Marks marks;
    private final @Nullable CountedPositions counter;

    private final DeletedFlags flags = new DeletedFlags();
    private long[] scattered = new long[0];

    MarkedBatches(RowPlan plan, DeltaLake.Marks marks, @Nullable CountedPositions counter) {
        this.plan = plan;
        this.marks = marks;
        this.counter = counter;
    }

    ColumnarBatch mark(ColumnarBatch batch) {
        int size = batch.numRows();
        ColumnVector[] columns = new ColumnVector[batch.numCols() + (counter == null ? 1 : 2)];
        columns[plan.flagsOrdinal()] = flags;
        if (counter != null) {
            counter.advance(size);
            columns[plan.rowIndexOrdinal()] = counter;
        }
        for (int from = 0, to = 0; to < columns.length; to++) {
            if (columns[to] == null) {
                columns[to] = batch.column(from++);
            }
        }
        Selection live = flags.live();
        live.selectAll(size);
        if (size > 0 && !marks.vector().isEmpty()) {
            removeMarked(columns[plan.rowIndexOrdinal()], live);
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
