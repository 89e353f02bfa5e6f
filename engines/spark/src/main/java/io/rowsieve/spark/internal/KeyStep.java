package io.rowsieve.spark.internal;

import io.rowsieve.AdaptiveProbe;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Probes a filter with the keys of each batch.
 *
 * @param mayPause whether a join above drops whatever the filter would have, before anything can depend on it
 */
public record KeyStep(List<KeyColumn> key, Source source, boolean mayPause) implements ProbeStep {
    /** Finds the filter on an executor. */
    public interface Source extends Serializable {
        KeyFilter get();
    }

    @Override
    public Sieve start(ProbeMetrics metrics, int place) {
        return new Running(this, metrics.filters().get(place));
    }

    private static final class Running implements Sieve {
        /** How much of {@link #passing} the latest batch makes up. */
        private static final double LATEST_WEIGHT = 0.25;

        private final KeyFilter filter;
        private final @Nullable AdaptiveProbe pausing;
        private final boolean isBitmap;
        private final TupleReader reader;
        private final FilterMetrics metrics;

        /** It starts at nothing, so that each filter is tried. */
        private double passing;

        /** Stands in for the keys during a pause, when only their number matters. */
        private Keys unread = Keys.ints(new byte[0]);

        Running(KeyStep step, FilterMetrics metrics) {
            KeyFilter shared = step.source.get();
            this.pausing = step.mayPause ? AdaptiveProbe.evenIfExact(shared) : null;
            this.filter = pausing == null ? shared : pausing;
            this.reader = new TupleReader(step.key);
            this.metrics = metrics;
            this.isBitmap = shared instanceof JoinFilter join && join.isExact();
            (isBitmap ? metrics.bitmapTasks() : metrics.bloomTasks()).add(1L);
        }

        @Override
        public void narrow(ColumnarBatch batch, Selection rows) {
            long offered = rows.count();
            if (isPaused()) {
                if (unread.size() != rows.size()) {
                    unread = Keys.ints(new byte[rows.size()]);
                }
                filter.mightContain(unread, rows);
                metrics.pausedRows().add(offered);
            } else {
                filter.mightContain(reader.read(batch, rows), rows);
            }
            long passed = rows.count();
            metrics.rowsIn().add(offered);
            metrics.rowsOut().add(passed);
            passing += LATEST_WEIGHT * ((double) passed / (double) offered - passing);
        }

        private boolean isPaused() {
            return pausing != null && pausing.isPaused();
        }

        @Override
        public boolean isCostly() {
            return !isBitmap && !isPaused();
        }

        @Override
        public double passing() {
            return passing;
        }
    }
}
