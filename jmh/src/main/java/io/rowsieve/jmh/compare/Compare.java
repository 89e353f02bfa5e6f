package io.rowsieve.jmh.compare;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Runs the chosen cases and reports them. The working directory must be the root of the checkout. */
public final class Compare {
    private final Settings settings;
    private final Stopwatch stopwatch;
    private final Report report;
    private final Yardstick yardstick = new Yardstick();
    private final List<String> failed = new ArrayList<>();
    private boolean sparkIsBuilt;

    private Compare(Settings settings) {
        this.settings = settings;
        this.stopwatch = new Stopwatch(settings);
        this.report = new Report(settings.cases(), Path.of("jmh", "target"), settings.reportName());
    }

    /** Exits with 1 if a case could not be measured, and with 2 on wrong usage. A missed target is only reported. */
    public static void main(String[] args) throws IOException {
        try {
            System.exit(new Compare(new Settings(args)).run() ? 0 : 1);
        } catch (IllegalArgumentException e) {
            System.err.println("compare: " + e.getMessage());
            System.exit(2);
        }
    }

    private boolean run() throws IOException {
        List<Case> chosen = settings.cases().stream().filter(settings::includes).toList();
        if (chosen.isEmpty()) {
            throw new IllegalArgumentException("no case matches; there are "
                    + settings.cases().stream().map(Case::name).collect(Collectors.joining(", ")));
        }
        if (settings.merge) {
            report.readEarlierRun();
        }
        System.out.println(Tables.LINE_HEADER);
        for (Case next : chosen) {
            if (next.spark() == null || !settings.isTuning()) {
                runCase(next);
            }
        }
        if (!settings.oursOnly) {
            System.out.println();
            System.out.print(Tables.summary(report.outcomes()));
        }
        if (!settings.isTuning()) {
            System.out.println("\nWrote " + report.fileNames());
        }
        if (!failed.isEmpty()) {
            System.err.println("compare: could not measure " + String.join(", ", failed));
        }
        return failed.isEmpty();
    }

    private void runCase(Case next) throws IOException {
        try {
            report.replace(next.spark() != null ? measure(next, next.spark()) : measureGrid(next));
        } catch (IllegalStateException e) {
            System.err.println(next.name() + ": " + e.getMessage());
            failed.add(next.name());
            return;
        }
        // After every case, so that an interrupted run keeps what it measured.
        if (!settings.isTuning()) {
            report.write();
        }
    }

    private List<Line> measureGrid(Case of) throws IOException {
        List<Line> lines = new ArrayList<>();
        for (Side side : (settings.sample ? of.grid().sample() : of.grid()).sides()) {
            if (settings.includes(side)) {
                lines.add(measure(of, side));
            }
        }
        return lines;
    }

    private Line measure(Case of, Side side) throws IOException {
        String params = side.label().entrySet().stream().map(Object::toString).collect(Collectors.joining(","));
        List<Timing> timings = stopwatch.time(
                settings.oursOnly ? List.of(side) : List.of(side, of.toPeer().apply(side)));
        Timing ours = timings.get(0);
        Timing peer = settings.oursOnly ? Timing.NONE : timings.get(1);
        double inC = settings.isTuning() || !settings.earlierJars.isEmpty() ? Double.NaN : yardstick.nanosOf(of, side);
        Line line = new Line(of.name(), params, ours.withNoteOf(peer), peer, inC);
        System.out.println(Tables.line(line));
        return line;
    }

    private List<Line> measure(Case of, SparkWorkload workload) throws IOException {
        if (!settings.noBuild && !sparkIsBuilt) {
            SparkWorkload.build();
            sparkIsBuilt = true;
        }
        List<Line> lines = workload.measure(of.name(), settings);
        lines.forEach(line -> System.out.println(Tables.line(line)));
        return lines;
    }
}
