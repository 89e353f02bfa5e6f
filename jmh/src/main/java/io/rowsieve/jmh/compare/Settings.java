package io.rowsieve.jmh.compare;

import java.io.File;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command line. The script {@code jmh/compare} describes it. */
final class Settings {
    final List<String> jvmFlags = new ArrayList<>();
    final List<String> profilers = new ArrayList<>();
    boolean quick;
    boolean sample;
    boolean oursOnly;
    boolean merge;
    boolean verbose;
    boolean noBuild;

    /** The folder of the jars that take the peers' place, or an empty string. */
    String earlierJars = "";

    private String group = "compare";
    private int rounds;
    private final Map<String, List<String>> wantedValues = new HashMap<>();
    private Pattern caseNames = Pattern.compile("");

    Settings(String... args) {
        Deque<String> rest = new ArrayDeque<>(List.of(args));
        while (!rest.isEmpty()) {
            String arg = rest.remove();
            switch (arg) {
                case "--quick" -> quick = true;
                case "--sample" -> sample = true;
                case "--cliffs", "--published" -> group = arg.substring(2);
                case "--jars" -> earlierJars = valueOf(arg, rest);
                case "--rounds" -> rounds = positive(arg, valueOf(arg, rest));
                case "--ours" -> oursOnly = true;
                case "--merge" -> merge = true;
                case "--no-build" -> noBuild = true;
                case "--verbose" -> verbose = true;
                case "--jvm" -> jvmFlags.add(valueOf(arg, rest));
                case "--prof" -> profilers.add(valueOf(arg, rest));
                case "-p" -> want(valueOf(arg, rest));
                default -> {
                    if (arg.startsWith("-") || !caseNames.pattern().isEmpty()) {
                        throw new IllegalArgumentException("unexpected argument " + arg + "; see --help");
                    }
                    caseNames = Pattern.compile(arg);
                }
            }
        }
        verbose |= !profilers.isEmpty();
    }

    /** Returns every case of the chosen group. */
    List<Case> cases() {
        List<Case> cases = switch (group) {
            case "cliffs" -> CliffCases.all();
            case "published" -> PublishedCases.all();
            default -> TargetCases.all();
        };
        return earlierJars.isEmpty()
                ? cases
                : cases.stream()
                        .filter(of -> !of.name().contains("predicate") || earlierJarsEvaluatePredicates())
                        .map(of -> of.againstJars(earlierJars))
                        .toList();
    }

    /** That came with the adapter for parquet-java. */
    private boolean earlierJarsEvaluatePredicates() {
        return Stream.of(new File(earlierJars).list()).anyMatch(jar -> jar.startsWith("rowsieve-parquet-java"));
    }

    String reportName() {
        return earlierJars.isEmpty() ? group : group + "-against";
    }

    /** How often the two sides take turns. Two JVMs that run the same code can differ by far more than 10%. */
    int rounds() {
        if (rounds > 0) {
            return rounds;
        }
        return quick && earlierJars.isEmpty() ? 1 : 3;
    }

    boolean includes(Case candidate) {
        return caseNames.matcher(candidate.name()).find();
    }

    boolean includes(Side side) {
        return side.label().entrySet().stream()
                .allMatch(param -> wantedValues
                        .getOrDefault(param.getKey(), List.of(param.getValue()))
                        .contains(param.getValue()));
    }

    /** Tells whether this run is an experiment, whose results must not pass for a case's figure. */
    boolean isTuning() {
        return oursOnly || !wantedValues.isEmpty() || !jvmFlags.isEmpty() || !profilers.isEmpty();
    }

    private void want(String assignment) {
        String[] parts = assignment.split("=", 2);
        if (parts.length != 2) {
            throw new IllegalArgumentException("-p takes NAME=VALUE[,VALUE]: " + assignment);
        }
        wantedValues.put(parts[0], List.of(parts[1].split(",", -1)));
    }

    private static int positive(String option, String value) {
        if (!value.matches("[1-9]\\d{0,3}")) {
            throw new IllegalArgumentException(option + " takes a number from 1 to 9999, not " + value);
        }
        return Integer.parseInt(value);
    }

    private static String valueOf(String option, Deque<String> rest) {
        if (rest.isEmpty()) {
            throw new IllegalArgumentException(option + " needs a value");
        }
        return rest.remove();
    }
}
