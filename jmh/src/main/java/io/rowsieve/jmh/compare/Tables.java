package io.rowsieve.jmh.compare;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Results as text, for the terminal and for the manual. */
final class Tables {
    private static final String LINE = "%-30s %-58s %14s %14s %7s %8s  %s";
    private static final String SUMMARY = "%-30s %7s %14s %14s %8s  %s%n";

    static final String LINE_HEADER = String.format(
                    LINE, "case", "params", "ours ns", "peer ns", "ratio", "B/batch", "")
            .stripTrailing();

    private Tables() {}

    static String line(Line line) {
        return String.format(
                        LINE,
                        line.caseName(),
                        line.params(),
                        time(line.ours(), " +-"),
                        time(line.peer(), " +-"),
                        ratio(line.ratio()),
                        bytes(line.ours().bytesPerBatch()),
                        line.ours().note())
                .stripTrailing();
    }

    static String summary(List<Outcome> outcomes) {
        StringBuilder table =
                new StringBuilder(String.format(SUMMARY, "case", "ratio", "interval", "lines", "B/batch", "target"));
        for (Outcome outcome : outcomes) {
            table.append(String.format(
                    SUMMARY,
                    outcome.of().name(),
                    ratio(outcome.figure()),
                    interval(outcome),
                    range(outcome),
                    bytes(outcome.mostBytesPerBatch()),
                    goal(outcome)));
        }
        return table.toString();
    }

    /** Returns a table of the cases, then one of their lines. */
    static String markdown(List<Outcome> outcomes) {
        StringBuilder page = new StringBuilder("""
                | Case | Peer | Ours, ns | Peer, ns | C, ns | Ratio | 95% interval | Worst to best setting |
                |---|---|--:|--:|--:|--:|--:|--:|
                """);
        for (Outcome outcome : outcomes) {
            page.append(markdownRow(
                    "`" + outcome.of().name() + "`",
                    outcome.of().peer(),
                    digits(outcome.geometricMean(line -> line.ours().nanos()), 2),
                    digits(outcome.geometricMean(line -> line.peer().nanos()), 2),
                    digits(outcome.geometricMean(Line::cNanos), 2),
                    "**" + ratio(outcome.figure()) + "**",
                    interval(outcome),
                    range(outcome)));
        }
        page.append("""

                | Case | Parameters | Ours, ns | Peer, ns | Ratio | 95% interval | Bytes a batch | Note |
                |---|---|--:|--:|--:|--:|--:|---|
                """);
        for (Outcome outcome : outcomes) {
            for (Line line : outcome.lines()) {
                page.append(markdownRow(
                        "`" + line.caseName() + "`",
                        line.params().replace(",", ", "),
                        time(line.ours(), " ±"),
                        time(line.peer(), " ±"),
                        ratio(line.ratio()),
                        interval(new Outcome(outcome.of(), List.of(line))),
                        bytes(line.ours().bytesPerBatch()),
                        line.ours().note()));
            }
        }
        return page.toString();
    }

    static String ratio(double ratio) {
        return Double.isNaN(ratio) ? "" : digits(ratio, 2) + "x";
    }

    private static String markdownRow(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String range(Outcome outcome) {
        return outcome.lines().size() == 1 ? "" : digits(outcome.lowest(), 2) + " to " + ratio(outcome.highest());
    }

    private static String interval(Outcome outcome) {
        double factor = outcome.uncertainty();
        return Double.isNaN(factor)
                ? ""
                : digits(outcome.figure() / factor, 2) + " to " + ratio(outcome.figure() * factor);
    }

    private static String goal(Outcome outcome) {
        List<String> parts = new ArrayList<>();
        if (outcome.of().target() > 0) {
            parts.add(ratio(outcome.of().target()));
        }
        if (outcome.of().floor() > 0) {
            parts.add("no line under " + ratio(outcome.of().floor()));
        }
        return outcome.hasGoal() ? String.join(", ", parts) + (outcome.fallsShort() ? ": missed" : ": met") : "";
    }

    private static String time(Timing timing, String plusOrMinus) {
        if (Double.isNaN(timing.nanos())) {
            return "";
        }
        double percent = 100 * timing.error() / timing.nanos();
        return digits(timing.nanos(), 3)
                + (Double.isNaN(percent) ? "" : String.format(Locale.ROOT, "%s%.0f%%", plusOrMinus, percent));
    }

    private static String bytes(double bytes) {
        return Double.isNaN(bytes) ? "" : Long.toString(Math.round(bytes));
    }

    private static String digits(double value, int count) {
        if (Double.isNaN(value)) {
            return "";
        }
        return BigDecimal.valueOf(value).round(new MathContext(count)).toPlainString();
    }
}
