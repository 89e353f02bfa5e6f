package io.rowsieve.tests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.Backend;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a test's own main class in another JVM: for flags that are read once, and for faults that could crash. */
public final class ChildJvm {
    private static final String VECTOR_MODULE = "jdk.incubator.vector";

    private ChildJvm() {}

    /** Runs with this JVM's backend plus the flags, and returns the output once it has ended normally. */
    public static String runLikeThisOne(Class<?> main, List<String> flags, String... arguments) {
        List<String> all = new ArrayList<>(flags);
        if (Backend.current().isVector()) {
            all.add("--add-modules=" + VECTOR_MODULE);
        }
        all.add("-Drowsieve.backend=" + Backend.current().name());
        all.add("-Dexpected.backend=" + Backend.current().name());
        all.add("-Dexpected.storage=" + (Backend.current().usesSegments() ? "segments" : "buffers"));
        return run(main, all, arguments);
    }

    /** Runs with just these flags, and returns the output once it has ended normally. */
    public static String run(Class<?> main, List<String> flags, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        try {
            ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
            builder.environment().keySet().removeAll(List.of("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS"));
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertEquals(0, process.waitFor(), output);
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
