package io.rowsieve.jmh.compare;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/**
 * What one side measured.
 *
 * @param nanos the mean time a row, or a call where the job has no rows
 * @param error half of the 95% confidence interval of that mean
 * @param bytesPerBatch the heap allocated for each batch or call; NaN when it was not measured
 * @param note what the benchmark remarked, or an empty string
 */
record Timing(double nanos, double error, double bytesPerBatch, String note) {
    /** Sums up the rounds of one side. With several, the error is that between them. */
    static Timing medianOf(List<Timing> rounds) {
        if (rounds.size() == 1) {
            return rounds.get(0);
        }
        Statistics nanos = statisticsOf(rounds, Timing::nanos);
        String notes = rounds.stream()
                .map(Timing::note)
                .filter(note -> !note.isEmpty())
                .distinct()
                .collect(Collectors.joining("; "));
        return new Timing(
                nanos.getPercentile(50),
                nanos.getMeanErrorAt(0.95),
                statisticsOf(rounds, Timing::bytesPerBatch).getPercentile(50),
                notes);
    }

    private static Statistics statisticsOf(List<Timing> rounds, ToDoubleFunction<Timing> value) {
        return new ListStatistics(rounds.stream().mapToDouble(value).toArray());
    }

    /** A line has one note, so ours takes in what is remarked of the other side alone. */
    Timing withNoteOf(Timing peer) {
        if (peer.note.isEmpty() || peer.note.equals(note)) {
            return this;
        }
        return new Timing(nanos, error, bytesPerBatch, (note.isEmpty() ? "" : note + "; ") + "peer: " + peer.note);
    }
}
