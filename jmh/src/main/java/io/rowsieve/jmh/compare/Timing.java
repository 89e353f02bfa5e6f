package io.rowsieve.jmh.compare;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.commons.math3.distribution.TDistribution;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/**
 * What one side measured.
 *
 * @param nanos the mean time a row, or a call where the job has no rows
 * @param error half of the 95% confidence interval of that mean: between JVMs if there were several
 * @param bytesPerBatch the heap allocated for each batch or call; NaN when it was not measured
 * @param note what the benchmark remarked, or an empty string
 */
record Timing(double nanos, double error, int jvms, double bytesPerBatch, String note) {
    static final Timing NONE = new Timing(Double.NaN, Double.NaN, 0, Double.NaN, "");

    /** Sums up two or more times from one JVM, by their arithmetic mean. */
    static Timing ofOneJvm(double[] nanos, String note) {
        Statistics times = new ListStatistics(nanos);
        double standardError = times.getStandardDeviation() / Math.sqrt(nanos.length);
        double error = nanos.length == 1 ? Double.NaN : standardError * studentsT(nanos.length - 1);
        return new Timing(times.getMean(), error, 1, Double.NaN, note);
    }

    /** Sums up the rounds of one side, by their geometric mean. */
    static Timing meanOf(List<Timing> rounds) {
        if (rounds.size() == 1) {
            return rounds.get(0);
        }
        Statistics logarithms = statisticsOf(rounds, round -> Math.log(round.nanos));
        double nanos = Math.exp(logarithms.getMean());
        double standardError = logarithms.getStandardDeviation() / Math.sqrt(rounds.size());
        String notes = rounds.stream()
                .map(Timing::note)
                .filter(note -> !note.isEmpty())
                .distinct()
                .collect(Collectors.joining("; "));
        return new Timing(
                nanos,
                nanos * standardError * studentsT(rounds.size() - 1),
                rounds.size(),
                statisticsOf(rounds, Timing::bytesPerBatch).getPercentile(50),
                notes);
    }

    /**
     * Half of the 95% interval of the logarithm of a product of these times, by Welch's rule. It is NaN unless each
     * comes from several JVMs: the iterations of one JVM agree far better than two JVMs do.
     */
    static double logErrorOfProduct(List<Timing> timings) {
        double variance = 0;
        double squaresOverFreedom = 0;
        for (Timing timing : timings) {
            if (timing.jvms < 2) {
                return Double.NaN;
            }
            double share = Math.pow(timing.error / timing.nanos / studentsT(timing.jvms - 1), 2);
            variance += share;
            squaresOverFreedom += share * share / (timing.jvms - 1);
        }
        return variance == 0 ? 0 : Math.sqrt(variance) * studentsT(variance * variance / squaresOverFreedom);
    }

    /** A line has one note, so ours takes in what is remarked of the other side alone. */
    Timing withNoteOf(Timing peer) {
        if (peer.note.isEmpty() || peer.note.equals(note)) {
            return this;
        }
        String both = (note.isEmpty() ? "" : note + "; ") + "peer: " + peer.note;
        return new Timing(nanos, error, jvms, bytesPerBatch, both);
    }

    private static double studentsT(double degreesOfFreedom) {
        return new TDistribution(degreesOfFreedom).inverseCumulativeProbability(0.975);
    }

    private static Statistics statisticsOf(List<Timing> rounds, ToDoubleFunction<Timing> value) {
        return new ListStatistics(rounds.stream().mapToDouble(value).toArray());
    }
}
