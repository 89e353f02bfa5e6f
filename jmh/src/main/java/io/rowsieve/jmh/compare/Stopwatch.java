package io.rowsieve.jmh.compare;

import io.rowsieve.jmh.ColdProbe;
import io.rowsieve.jmh.Contest;
import io.rowsieve.jmh.compare.Side.Manner;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** Times sides through JMH, each in JVMs of its own. */
final class Stopwatch {
    private static final int ITERATIONS = 5;
    private static final int COLD_ROWS = 10_000_000;

    /** These follow the check of outputs in set-up, which is itself a warm-up of two million rows or more. */
    private static final int QUICK_VECTOR_WARM_UP_MILLIS = 600;

    private static final int QUICK_SCALAR_WARM_UP_MILLIS = 350;
    private static final int UNFORCED_WARM_UP_MILLIS = 8000;
    private static final int QUICK_ITERATION_MILLIS = 70;

    /** A JVM whose first iteration is this much slower than its last was still compiling. */
    private static final double STILL_COMPILING = 1.5;

    /** Vector code allocates more than this until C2 has compiled it. No benchmark does so on purpose. */
    private static final double BOXED_VECTOR_BYTES_PER_ROW = 7;

    private final Settings settings;

    Stopwatch(Settings settings) {
        this.settings = settings;
    }

    /**
     * Times the sides in turns, so that a drift in the machine's speed falls on all of them. For that reason a side
     * that an earlier case had is timed again.
     */
    List<Timing> time(List<Side> sides) throws IOException {
        Map<Side, List<Timing>> timed = new HashMap<>();
        List<Side> order = new ArrayList<>(sides);
        for (int round = 0; round < settings.rounds(); round++) {
            for (Side side : order) {
                timed.computeIfAbsent(side, unused -> new ArrayList<>()).add(measure(side));
            }
            Collections.reverse(order);
        }
        return sides.stream()
                .map(side -> Timing.meanOf(timed.getOrDefault(side, List.of())))
                .toList();
    }

    private Timing measure(Side side) throws IOException {
        Path file = Files.createTempFile("side", null);
        try {
            return side.manner() == Manner.PROGRAM ? runColdProbe(side, file) : measure(side, file);
        } finally {
            Files.delete(file);
        }
    }

    private Timing runColdProbe(Side side, Path filterFile) throws IOException {
        List<String> command = new ArrayList<>(List.of(side.jvm().executable()));
        command.addAll(side.jvm().flags(settings.jvmFlags, false));
        command.addAll(List.of("-cp", side.jvm().classPath(), ColdProbe.class.getName()));
        command.addAll(ColdProbe.prepare(side.method(), side.params(), filterFile));
        List<String> output = Programs.outputOf(command).lines().toList();
        return new Timing(Double.parseDouble(output.get(output.size() - 1)), Double.NaN, 1, Double.NaN, "");
    }

    private Timing measure(Side side, Path notes) throws IOException {
        int quickWarmUp = side.mayUseVectors() ? QUICK_VECTOR_WARM_UP_MILLIS : QUICK_SCALAR_WARM_UP_MILLIS;
        int warmUp = settings.quick ? quickWarmUp : 3000;
        RunResult result = run(side, side.manner() == Manner.UNFORCED ? UNFORCED_WARM_UP_MILLIS : warmUp, notes);
        if (settings.quick && !settings.verbose && side.manner() != Manner.UNFORCED && neededLonger(side, result)) {
            result = run(side, 4 * quickWarmUp, notes);
        }
        if (neededLonger(side, result)) {
            Files.writeString(notes, "unsettled", StandardOpenOption.APPEND);
        }
        Statistics times = result.getPrimaryResult().getStatistics();
        double rows = rowsPerOperation(side);
        String note = Files.readAllLines(notes).stream().distinct().collect(Collectors.joining("; "));
        return new Timing(
                times.getMean() / rows, times.getMeanErrorAt(0.95) / rows, 1, bytesPerBatch(side, result), note);
    }

    private static boolean neededLonger(Side side, RunResult result) {
        if (side.manner() == Manner.COLD) {
            return false;
        }
        List<IterationResult> iterations =
                List.copyOf(result.getAggregatedResult().getIterationResults());
        double first = iterations.get(0).getPrimaryResult().getScore();
        double last = iterations.get(iterations.size() - 1).getPrimaryResult().getScore();
        boolean boxesVectors = side.mayUseVectors()
                && side.rowsPerBatch() > 1
                && bytesPerBatch(side, result) > BOXED_VECTOR_BYTES_PER_ROW * side.rowsPerBatch();
        return first > STILL_COMPILING * last || boxesVectors;
    }

    private static double bytesPerBatch(Side side, RunResult result) {
        Result<?> allocated = result.getSecondaryResults().get("gc.alloc.rate.norm");
        return allocated == null ? Double.NaN : allocated.getScore() / rowsPerOperation(side) * side.rowsPerBatch();
    }

    private static double rowsPerOperation(Side side) {
        return (double) side.rowsPerCall() * callsPerOperation(side);
    }

    private static int callsPerOperation(Side side) {
        return side.manner() == Manner.COLD ? COLD_ROWS / side.rowsPerCall() : 1;
    }

    private RunResult run(Side side, int warmUpMillis, Path notes) {
        boolean skipScalarStart = side.manner() == Manner.WARM || side.manner() == Manner.TWO_THREADS;
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(side.benchmark().getName() + "." + side.method()) + "$")
                .jvm(side.jvm().executable())
                .jvmArgs(side.jvm().flags(settings.jvmFlags, skipScalarStart).toArray(String[]::new))
                .jvmArgsAppend("-D" + Contest.NOTES_FILE + "=" + notes)
                .threads(side.manner() == Manner.TWO_THREADS ? 2 : 1)
                .shouldFailOnError(true);
        side.params().forEach(options::param);
        settings.profilers.forEach(options::addProfiler);
        if (side.manner() == Manner.COLD) {
            options.mode(Mode.SingleShotTime)
                    .forks(settings.quick ? 3 : 10)
                    .warmupIterations(0)
                    .measurementIterations(1)
                    .measurementBatchSize(callsPerOperation(side));
        } else {
            // Two warm-up iterations: leaving JMH's loop for the first time deoptimizes it.
            options.addProfiler(GCProfiler.class)
                    .forks(1)
                    .warmupIterations(2)
                    .warmupTime(TimeValue.milliseconds(warmUpMillis / 2))
                    .measurementIterations(ITERATIONS)
                    .measurementTime(TimeValue.milliseconds(settings.quick ? QUICK_ITERATION_MILLIS : 500));
        }
        // JMH has no option for a fork's class path, and takes it from here.
        System.setProperty("java.class.path", side.jvm().classPath());
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream out = settings.verbose ? System.out : new PrintStream(log, true, StandardCharsets.UTF_8);
        try {
            return new Runner(options.build(), OutputFormatFactory.createFormatInstance(out, VerboseMode.NORMAL))
                    .runSingle();
        } catch (RunnerException e) {
            throw new IllegalStateException(log.toString(StandardCharsets.UTF_8) + e.getMessage(), e);
        }
    }
}
