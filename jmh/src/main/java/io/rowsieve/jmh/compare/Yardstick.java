package io.rowsieve.jmh.compare;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The times of {@code jmh/limit.c}, which has some of the cases in C. */
final class Yardstick {
    /** From our name of a case to C's. */
    private static final Map<String, String> CASES = Map.of(
            "spark-probe",
            "spark-probe",
            "parquet-probe",
            "parquet-probe",
            "join-dense",
            "bitmap-probe",
            "set-probe",
            "set-probe",
            "predicate-batch",
            "long-range");

    private static final String PROGRAM = "jmh/target/limit";

    private final Map<String, Double> nanos = new HashMap<>();
    private boolean hasRun;

    /** Returns NaN if C has no such line, or cannot run here. */
    double nanosOf(Case of, Side side) {
        if (!CASES.containsKey(of.name())) {
            return Double.NaN;
        }
        if (!hasRun) {
            hasRun = true;
            run();
        }
        Map<String, String> params = side.params();
        boolean isPlainRange = "LONG_RANGE".equals(params.get("condition")) && "0".equals(params.get("nulls"));
        String items = params.getOrDefault("items", isPlainRange ? "0" : "none");
        return nanos.getOrDefault(
                CASES.get(of.name()) + "\titems=" + items + ",hits=" + params.get("hits"), Double.NaN);
    }

    private void run() {
        try {
            Programs.outputOf(List.of("gcc", "-O3", "-march=native", "jmh/limit.c", "-o", PROGRAM));
            Programs.outputOf(List.of(PROGRAM)).lines().forEach(line -> {
                int lastTab = line.lastIndexOf('\t');
                nanos.put(line.substring(0, lastTab), Double.valueOf(line.substring(lastTab + 1)));
            });
        } catch (IOException | IllegalStateException e) {
            System.err.println("compare: the times in C are left out; they need gcc and AVX2: " + e.getMessage());
        }
    }
}
