package io.rowsieve.spark.internal.probe;

import io.rowsieve.Backend;
import io.rowsieve.Selection;
import io.rowsieve.spark.internal.batch.SelectedVector;
import io.rowsieve.spark.internal.probe.ProbeStep.Sieve;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Narrows each batch of one task. It gives one batch for each that it takes, empty or not, and never reads ahead: a
 * scan reuses its vectors, and {@code input_file_name()} follows the scan's position. For one thread.
 */
final class BatchProbe implements Iterator<ColumnarBatch> {
    private static final Comparator<Sieve> MOST_SELECTIVE_FIRST = Comparator.comparingDouble(Sieve::passing);

    private final Iterator<ColumnarBatch> input;
    private final List<Sieve> sieves = new ArrayList<>();
    private final ProbeMetrics metrics;

    private final Selection rows = new Selection();
    private int[] rowIds = new int[0];
    private SelectedVector[] columns = new SelectedVector[0];
    private @Nullable SQLMetric countedIn;

    BatchProbe(Iterator<ColumnarBatch> input, List<ProbeStep> steps, ProbeMetrics metrics) {
        this.input = input;
        this.metrics = metrics;
        for (int place = 0; place < steps.size(); place++) {
            sieves.add(steps.get(place).start(metrics, place));
        }
    }

    @Override
    public boolean hasNext() {
        return input.hasNext();
    }

    @Override
    public ColumnarBatch next() {
        ColumnarBatch batch = input.next();
        rows.selectAll(batch.numRows());
        sieves.sort(MOST_SELECTIVE_FIRST);
        boolean costly = sieves.stream().anyMatch(Sieve::isCostly);
        for (Sieve sieve : sieves) {
            if (!rows.isEmpty() && (costly || !sieve.isShortcut())) {
                sieve.narrow(batch, rows);
            }
        }
        ColumnarBatch passed = rows.isFull() ? batch : survivors(batch);
        countBackend();
        metrics.rowsIn().add((long) batch.numRows());
        metrics.rowsOut().add((long) passed.numRows());
        return passed;
    }

    /** A task that spans the end of the scalar start counts under both backends. */
    private void countBackend() {
        SQLMetric tasks = Backend.runsVectorLoops() ? metrics.vectorTasks() : metrics.scalarTasks();
        if (!tasks.equals(countedIn)) {
            countedIn = tasks;
            tasks.add(1L);
        }
    }

    private ColumnarBatch survivors(ColumnarBatch batch) {
        if (rowIds.length < batch.numRows()) {
            rowIds = new int[batch.numRows()];
        }
        // Iceberg adds columns of its own to the batches of a file that has deletes.
        if (columns.length != batch.numCols()) {
            columns = new SelectedVector[batch.numCols()];
            Arrays.setAll(columns, i -> new SelectedVector(batch.column(i)));
        }
        int count = rows.toRowIds(rowIds);
        for (int i = 0; i < columns.length; i++) {
            columns[i].show(batch.column(i), rowIds, count);
        }
        return new ColumnarBatch(columns, count);
    }
}
