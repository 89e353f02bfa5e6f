package io.rowsieve.jmh.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Whole Spark queries, which JMH cannot time. They lie in {@code tests/spark}, whose class path they need.
 *
 * @param name the simple name of a {@code Workload} there
 */
record SparkWorkload(String name, Jvm jvm) {
    private static final Path TARGET = Path.of("tests", "spark", "target").toAbsolutePath();

    /** The heap, and what Spark's own launcher opens, as far as the workloads need it. */
    private static final List<String> FLAGS = List.of(
            "-Xms2g",
            "-Xmx2g",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED");

    /** One timed run of a query on each side, as the workload prints it. */
    private record Round(String params, double ours, double stock, String note) {
        static Round parse(String row) {
            String[] cells = row.split("\t", -1);
            return new Round(cells[1], Double.parseDouble(cells[2]), Double.parseDouble(cells[3]), cells[4]);
        }
    }

    static void build() throws IOException {
        Programs.outputOf(
                List.of("mvn", "-B", "-q", "-Dquick", "-Pcompare,tpcds", "-pl", "tests/spark", "-am", "test-compile"));
    }

    List<Line> measure(String caseName, Settings settings) throws IOException {
        // A JVM that also wrote the tables would be warmer than the others.
        run(jvm, "write");
        List<Map<String, List<Round>>> current = new ArrayList<>();
        List<Map<String, List<Round>>> earlier = new ArrayList<>();
        for (int round = 0; round < settings.rounds(); round++) {
            current.add(roundsByParams(jvm, settings));
            if (!settings.earlierJars.isEmpty()) {
                // One JVM cannot hold two Rowsieves, so the JVMs take turns.
                earlier.add(roundsByParams(jvm.running(settings.earlierJars), settings));
            }
        }
        List<Line> lines = new ArrayList<>();
        for (String params : current.get(0).keySet()) {
            Timing ours = meanOf(current, params, Round::ours);
            Timing peer =
                    earlier.isEmpty() ? meanOf(current, params, Round::stock) : meanOf(earlier, params, Round::ours);
            lines.add(new Line(caseName, params, ours.withNoteOf(peer), peer, Double.NaN));
        }
        return lines;
    }

    private static Timing meanOf(List<Map<String, List<Round>>> jvms, String params, ToDoubleFunction<Round> side) {
        return Timing.meanOf(jvms.stream()
                .map(printed -> printed.getOrDefault(params, List.of()))
                .map(rounds -> Timing.ofOneJvm(rounds.stream().mapToDouble(side).toArray(), rounds.get(0).note))
                .toList());
    }

    private Map<String, List<Round>> roundsByParams(Jvm in, Settings settings) throws IOException {
        String output = run(in, settings.quick ? "quick" : "full");
        Map<String, List<Round>> rounds = output.lines()
                .filter(row -> row.startsWith("round\t"))
                .map(Round::parse)
                .collect(groupingBy(Round::params, LinkedHashMap::new, toList()));
        if (rounds.isEmpty()) {
            throw new IllegalStateException(output + name + " timed nothing");
        }
        if (settings.verbose) {
            System.out.print(output);
        }
        return rounds;
    }

    private String run(Jvm in, String mode) throws IOException {
        Path dependencies = TARGET.resolve("test-class-path");
        if (!Files.exists(dependencies)) {
            throw new IllegalStateException("run a Spark case once without --no-build first");
        }
        List<String> command = new ArrayList<>(List.of("env", "SPARK_LOCAL_IP=127.0.0.1", in.executable()));
        command.addAll(FLAGS);
        // The rounds would otherwise straddle the end of the scalar start.
        command.addAll(in.backendFlags(/* skipScalarStart= */ true));
        command.addAll(List.of("-cp", in.classPath(TARGET.resolve("test-classes"), Files.readString(dependencies))));
        command.addAll(List.of("io.rowsieve.spark.compare.RunWorkload", name, mode));
        return Programs.outputOf(command);
    }
}
