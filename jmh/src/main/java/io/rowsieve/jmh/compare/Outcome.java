package io.rowsieve.jmh.compare;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A case with its measured lines, of which there is at least one. */
record Outcome(Case of, List<Line> lines) {
    double figure() {
        return geometricMean(Line::ratio);
    }

    /** What the figure is multiplied and divided by to give its 95% interval, or NaN after one round. */
    double uncertainty() {
        List<Timing> timings = lines.stream()
                .flatMap(line -> Stream.of(line.ours(), line.peer()))
                .toList();
        return Math.exp(Timing.logErrorOfProduct(timings) / lines.size());
    }

    double lowest() {
        return lines.stream().mapToDouble(Line::ratio).min().orElseThrow();
    }

    double highest() {
        return lines.stream().mapToDouble(Line::ratio).max().orElseThrow();
    }

    double mostBytesPerBatch() {
        return lines.stream()
                .mapToDouble(line -> line.ours().bytesPerBatch())
                .max()
                .orElseThrow();
    }

    boolean hasGoal() {
        return of.target() > 0 || of.floor() > 0;
    }

    boolean fallsShort() {
        return figure() < of.target() || lowest() < of.floor();
    }

    double geometricMean(ToDoubleFunction<Line> value) {
        return Math.exp(
                lines.stream().mapToDouble(value).map(Math::log).average().orElseThrow());
    }
}
