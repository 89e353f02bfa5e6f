package io.rowsieve.spark.internal.probe;

import io.rowsieve.AdaptiveProbe;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Selection;
import io.rowsieve.spark.internal.batch.GatheredKeys;
import io.rowsieve.spark.internal.batch.JoinKey;
import io.rowsieve.spark.internal.batch.TupleReader;
import io.rowsieve.spark.internal.filter.RuntimeFilter;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.columnar.NULL;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Probes a filter with the keys of each batch, or of each row. */
record KeyStep(JoinKey key, RuntimeFilter filter, boolean mayPause) implements ProbeStep {
    @Override
    public Running start(ProbeMetrics metrics, int place) {
        return new Running(this, metrics.filters().get(place));
    }

    static final class Running implements Sieve {
        /** How much of {@link #passing} the latest batch makes up. */
        private static final double LATEST_WEIGHT = 0.25;

        /** A failure costs as much as a thousand probes, so after this many a filter that may pause does so for good. */
        private static final int MAX_FAILURES = 100;

        private final KeyFilter filter;
        private final @Nullable AdaptiveProbe pausing;
        private final boolean hashesKeys;
        private final @Nullable TupleReader columns;
        private final GatheredKeys gathered;
        private final Selection ofGathered = new Selection();
        private final Selection oneRow = new Selection();
        private final FilterMetrics metrics;
        private int[] rowOfKey = new int[0];
        private int failures;

        /** It starts at nothing, so that each filter is tried. */
        private double passing;

        Running(KeyStep step, FilterMetrics metrics) {
            KeyFilter shared = step.filter.open();
            this.pausing = step.mayPause ? AdaptiveProbe.evenIfExact(shared) : null;
            this.filter = pausing == null ? shared : pausing;
            this.columns = step.key.isComputed() ? null : new TupleReader(step.key.columns());
            this.gathered = new GatheredKeys(step.key);
            this.metrics = metrics;
            String form = shared instanceof JoinFilter join ? join.form() : "bloom";
            this.hashesKeys = step.key.isComputed() || (!form.equals("bitmap") && !form.equals("empty"));
            SQLMetric tasks = switch (form) {
                case "bitmap", "empty" -> metrics.bitmapTasks();
                case "set" -> metrics.setTasks();
                default -> metrics.bloomTasks();
            };
            tasks.add(1L);
        }

        @Override
        public void narrow(ColumnarBatch batch, Selection rows) {
            long offered = rows.count();
            if (isPausedFor(rows)) {
                metrics.pausedRows().add(offered);
            } else if (columns == null) {
                probeRows(batch::getRow, rows);
            } else {
                probeColumns(columns, batch, rows);
            }
            count(offered, rows.count());
        }

        boolean passes(InternalRow row) {
            oneRow.selectAll(1);
            if (isPausedFor(oneRow)) {
                metrics.pausedRows().add(1L);
            } else {
                probeRows(only -> row, oneRow);
            }
            count(1, oneRow.count());
            return !oneRow.isEmpty();
        }

        private boolean isPausedFor(Selection rows) {
            return pausing != null && (failures >= MAX_FAILURES || pausing.skipIfPaused(rows));
        }

        private void count(long offered, long passed) {
            metrics.rowsIn().add(offered);
            metrics.rowsOut().add(passed);
            passing += LATEST_WEIGHT * ((double) passed / (double) offered - passing);
        }

        /**
         * A row whose key cannot be read passes: the query's own predicate may drop it before Spark reads the key, and
         * otherwise Spark fails on it. The other rows are still probed, since not every filter may let them by.
         */
        private void probeColumns(TupleReader reader, ColumnarBatch batch, Selection rows) {
            try {
                filter.mightContain(reader.read(batch, rows), rows);
            } catch (RuntimeException perhapsOfOneRow) {
                Selection unreadable = reader.unreadable(batch, rows);
                rows.andNot(unreadable);
                filter.mightContain(reader.read(batch, rows), rows);
                rows.or(unreadable);
            }
        }

        /** Likewise a row passes whose key cannot be worked out. */
        private void probeRows(IntFunction<InternalRow> rowAt, Selection rows) {
            if (rowOfKey.length < rows.size()) {
                rowOfKey = new int[rows.size()];
            }
            gathered.clear();
            for (int row = rows.nextSelected(0); row >= 0; row = rows.nextSelected(row + 1)) {
                switch (gathered.add(rowAt.apply(row))) {
                    case ADDED -> rowOfKey[gathered.size() - 1] = row;
                    case NULL -> rows.remove(row);
                    case FAILED -> failures++;
                }
            }
            if (gathered.size() == 0) {
                return;
            }
            ofGathered.selectAll(gathered.size());
            filter.mightContain(gathered.keys(), ofGathered);
            for (int i = 0; i < gathered.size(); i++) {
                if (!ofGathered.isSelected(i)) {
                    rows.remove(rowOfKey[i]);
                }
            }
        }

        @Override
        public boolean isCostly() {
            return hashesKeys && (pausing == null || !pausing.isPaused());
        }

        @Override
        public double passing() {
            return passing;
        }
    }
}
