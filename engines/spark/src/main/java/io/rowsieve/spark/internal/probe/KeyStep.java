package io.rowsieve.spark.internal.probe;

import io.rowsieve.AdaptiveProbe;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Selection;
import io.rowsieve.spark.internal.batch.KeyColumn;
import io.rowsieve.spark.internal.batch.TupleReader;
import io.rowsieve.spark.internal.filter.RuntimeFilter;
import java.util.List;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Probes a filter with the keys of each batch. */
record KeyStep(List<KeyColumn> key, RuntimeFilter filter, boolean mayPause) implements ProbeStep {
    @Override
    public Sieve start(ProbeMetrics metrics, int place) {
        return new Running(this, metrics.filters().get(place));
    }

    private static final class Running implements Sieve {
        /** How much of {@link #passing} the latest batch makes up. */
        private static final double LATEST_WEIGHT = 0.25;

        private final KeyFilter filter;
        private final @Nullable AdaptiveProbe pausing;
        private final boolean hashesKeys;
        private final TupleReader reader;
        private final FilterMetrics metrics;

        /** It starts at nothing, so that each filter is tried. */
        private double passing;

        Running(KeyStep step, FilterMetrics metrics) {
            KeyFilter shared = step.filter.open();
            this.pausing = step.mayPause ? AdaptiveProbe.evenIfExact(shared) : null;
            this.filter = pausing == null ? shared : pausing;
            this.reader = new TupleReader(step.key);
            this.metrics = metrics;
            String form = shared instanceof JoinFilter join ? join.form() : "bloom";
            this.hashesKeys = !form.equals("bitmap") && !form.equals("empty");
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
            if (pausing != null && pausing.skipIfPaused(rows)) {
                metrics.pausedRows().add(offered);
            } else {
                probe(batch, rows);
            }
            long passed = rows.count();
            metrics.rowsIn().add(offered);
            metrics.rowsOut().add(passed);
            passing += LATEST_WEIGHT * ((double) passed / (double) offered - passing);
        }

        /**
         * A row whose key cannot be read passes: the query's own predicate may drop it before Spark reads the key, and
         * otherwise Spark fails on it. The other rows are still probed, since not every filter may let them by.
         */
        private void probe(ColumnarBatch batch, Selection rows) {
            try {
                filter.mightContain(reader.read(batch, rows), rows);
            } catch (RuntimeException perhapsOfOneRow) {
                Selection unreadable = reader.unreadable(batch, rows);
                rows.andNot(unreadable);
                filter.mightContain(reader.read(batch, rows), rows);
                rows.or(unreadable);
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
