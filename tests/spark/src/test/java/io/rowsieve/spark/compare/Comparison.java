package io.rowsieve.spark.compare;

import io.rowsieve.Backend;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** Times two ways of getting one result, taking turns so that a drift in the machine's speed falls on both. */
record Comparison(int warmUps, int rounds, long rows) {
    private static final double CONFIDENCE = 0.95;

    record Run(long nanos, ByteBuffer result) {}

    static void requireTheJdksUsualBackend() {
        if (Backend.current().isVector() != Runtime.version().feature() >= 21) {
            throw new IllegalStateException(
                    "this is not the JDK's usual backend: " + Backend.current().reason());
        }
    }

    /** Returns the line for the table: name, params, then both times a row, their ratio, and both half-widths. */
    String measure(String name, String params, Supplier<Run> ours, Supplier<Run> peer) {
        SummaryStatistics oursNanos = new SummaryStatistics();
        SummaryStatistics peerNanos = new SummaryStatistics();
        for (int round = -warmUps; round < rounds; round++) {
            boolean oursFirst = round % 2 == 0;
            Run first = (oursFirst ? ours : peer).get();
            Run second = (oursFirst ? peer : ours).get();
            if (!first.result.equals(second.result)) {
                throw new IllegalStateException(name + ": the two sides gave different results");
            }
            double oursPerRow = (double) (oursFirst ? first : second).nanos / rows;
            double peerPerRow = (double) (oursFirst ? second : first).nanos / rows;
            System.err.printf(Locale.ROOT, "%s round %d: %.1f against %.1f ns%n", name, round, oursPerRow, peerPerRow);
            if (round >= 0) {
                oursNanos.addValue(oursPerRow);
                peerNanos.addValue(peerPerRow);
            }
        }
        return String.format(
                Locale.ROOT,
                "%s\t%s\t%.3f\t%.3f\t%.3f\t%.3f\t%.3f",
                name,
                params,
                oursNanos.getMean(),
                peerNanos.getMean(),
                peerNanos.getMean() / oursNanos.getMean(),
                halfWidth(oursNanos),
                halfWidth(peerNanos));
    }

    private double halfWidth(SummaryStatistics nanos) {
        double t = new TDistribution(rounds - 1).inverseCumulativeProbability((1 + CONFIDENCE) / 2);
        return t * nanos.getStandardDeviation() / Math.sqrt(rounds);
    }
}
