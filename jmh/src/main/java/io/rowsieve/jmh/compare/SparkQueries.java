package io.rowsieve.jmh.compare;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Runs the driver of the whole-query cases, which needs Spark's class path and so has a script of its own. */
final class SparkQueries {
    private static final String SCRIPT = "engines/spark/compare-queries";

    private SparkQueries() {}

    static List<Line> run(List<Case> cases, Settings settings) throws IOException, InterruptedException {
        List<String> names = cases.stream().map(Case::name).toList();
        if (settings.earlierJars.isEmpty()) {
            return runDriver(names, settings.quick, "");
        }
        // One JVM cannot hold two Rowsieves, so the drivers take turns, and each gives its own side alone.
        List<Line> ours = new ArrayList<>();
        List<Line> earlier = new ArrayList<>();
        for (int round = 0; round < settings.rounds(); round++) {
            ours.addAll(runDriver(names, settings.quick, ""));
            earlier.addAll(runDriver(names, settings.quick, settings.earlierJars));
        }
        return ours.subList(0, names.size()).stream()
                .map(line -> new Line(line.caseName(), line.params(), medianOf(ours, line), medianOf(earlier, line)))
                .toList();
    }

    private static Timing medianOf(List<Line> rounds, Line like) {
        return Timing.medianOf(rounds.stream()
                .filter(line -> line.caseName().equals(like.caseName()))
                .map(Line::ours)
                .toList());
    }

    private static List<Line> runDriver(List<String> names, boolean quick, String jars)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(SCRIPT));
        if (quick) {
            command.add("--quick");
        }
        if (!jars.isEmpty()) {
            command.add("--jars=" + jars);
        }
        command.add("^(" + String.join("|", names) + ")$");
        Process driver = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        driver.getOutputStream().close();
        String output = new String(driver.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (driver.waitFor() != 0) {
            throw new IllegalStateException(output + SCRIPT + " ended with status " + driver.exitValue());
        }
        // Maven ends even a quiet run with colour codes and no line break.
        List<Line> lines = output.replaceAll("\\e\\[\\d*m", "")
                .lines()
                .filter(row -> names.contains(row.split("\t", 2)[0]))
                .map(Line::parse)
                .toList();
        if (!lines.stream().map(Line::caseName).toList().containsAll(names)) {
            throw new IllegalStateException(output + SCRIPT + " did not report all of " + names);
        }
        return lines;
    }
}
