package io.rowsieve.jmh.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Runs the driver of the whole-query cases, which needs Spark's class path and so has a script of its own. */
final class SparkQueries {
    private static final String SCRIPT = "engines/spark/compare-queries";

    private SparkQueries() {}

    static List<Line> run(List<Case> cases, Settings settings) throws IOException {
        List<String> names = cases.stream().map(Case::name).toList();
        boolean againstJars = !settings.earlierJars.isEmpty();
        List<Line> current = new ArrayList<>();
        List<Line> earlier = new ArrayList<>();
        for (int round = 0; round < settings.rounds(); round++) {
            current.addAll(runDriver(names, settings.quick, ""));
            if (againstJars) {
                // One JVM cannot hold two Rowsieves, so the drivers take turns, and each gives its own side alone.
                earlier.addAll(runDriver(names, settings.quick, settings.earlierJars));
            }
        }
        return current.subList(0, current.size() / settings.rounds()).stream()
                .map(line -> new Line(
                        line.caseName(),
                        line.params(),
                        meanOf(current, line, Line::ours),
                        againstJars ? meanOf(earlier, line, Line::ours) : meanOf(current, line, Line::peer),
                        Double.NaN))
                .toList();
    }

    private static Timing meanOf(List<Line> rounds, Line like, Function<Line, Timing> side) {
        return Timing.meanOf(rounds.stream()
                .filter(line ->
                        line.caseName().equals(like.caseName()) && line.params().equals(like.params()))
                .map(side)
                .toList());
    }

    private static List<Line> runDriver(List<String> names, boolean quick, String jars) throws IOException {
        List<String> command = new ArrayList<>(List.of(SCRIPT));
        if (quick) {
            command.add("--quick");
        }
        if (!jars.isEmpty()) {
            command.add("--jars=" + jars);
        }
        command.add("^(" + String.join("|", names) + ")$");
        String output = Programs.outputOf(command);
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
