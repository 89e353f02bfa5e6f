package io.rowsieve.spark.internal.probe;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Narrows the rows of a scan that gives no batches. Like a {@link BatchProbe}, it never reads ahead. For one thread. */
final class RowProbe implements Iterator<InternalRow> {
    private final Iterator<InternalRow> input;
    private final List<KeyStep.Running> filters = new ArrayList<>();
    private final ProbeMetrics metrics;
    private @Nullable InternalRow passed;

    RowProbe(Iterator<InternalRow> input, List<KeyStep> steps, ProbeMetrics metrics) {
        this.input = input;
        this.metrics = metrics;
        for (int place = 0; place < steps.size(); place++) {
            filters.add(steps.get(place).start(metrics, place));
        }
    }

    @Override
    public boolean hasNext() {
        while (passed == null && input.hasNext()) {
            InternalRow row = input.next();
            metrics.rowsIn().add(1L);
            passed = passesAll(row) ? row : null;
        }
        return passed != null;
    }

    private boolean passesAll(InternalRow row) {
        for (KeyStep.Running filter : filters) {
            if (!filter.passes(row)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public InternalRow next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        InternalRow row = Objects.requireNonNull(passed);
        passed = null;
        metrics.rowsOut().add(1L);
        return row;
    }
}
