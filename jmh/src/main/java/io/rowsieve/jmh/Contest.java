package io.rowsieve.jmh;

import io.rowsieve.Backend;
import io.rowsieve.OffHeap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * One job done by Rowsieve and by a peer, on the same seeded data.
 *
 * <p>A benchmark method whose name starts with {@code peer} runs in a JVM where our side is never prepared. Any other
 * is ours: its JVM prepares both sides, and checks the backend and that the outputs are equal.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init")
public abstract class Contest {
    /** The system property with the backend that must run: {@code vector} (the default), {@code scalar} or any. */
    public static final String EXPECTED_BACKEND = "rowsieve.jmh.backend";

    /** The value of {@link #EXPECTED_BACKEND} that accepts either backend, and notes which one ran. */
    public static final String ANY_BACKEND = "any";

    /** The system property with the folder that Rowsieve's classes must come from, if they are an earlier commit's. */
    public static final String EXPECTED_JARS = "rowsieve.jmh.jars";

    /** The system property with the file that takes this JVM's notes for the report. */
    public static final String NOTES_FILE = "rowsieve.jmh.notes";

    /** Open from {@link #prepareOurs} until the trial ends. */
    protected OffHeap offHeap;

    /** Makes the data and the peer's structures. */
    protected abstract void preparePeer() throws Exception;

    /** Makes our structures from the same data, off-heap. Runs after {@link #preparePeer}. */
    protected abstract void prepareOurs() throws Exception;

    /** Runs both sides over the data, and throws unless they agree. */
    protected abstract void checkOutputs() throws Exception;

    @Setup
    public void setUp(BenchmarkParams run) throws Exception {
        preparePeer();
        if (isOurs(run)) {
            checkBackend();
            offHeap = OffHeap.open();
            prepareOurs();
            if (!isCold(run)) {
                checkOutputs();
            }
        }
    }

    @TearDown
    public void tearDown(BenchmarkParams run) throws Exception {
        if (isOurs(run)) {
            if (isCold(run)) {
                checkOutputs(); // Checking first would have warmed the JVM.
            }
            offHeap.close();
        }
    }

    /** Fails the trial unless the condition holds. */
    protected static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }

    /** Adds a remark to this measurement's line in the report. */
    protected static void note(String remark) {
        String file = System.getProperty(NOTES_FILE);
        if (file == null) {
            System.out.println(remark);
            return;
        }
        try {
            Files.writeString(Path.of(file), remark + "\n", StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void checkBackend() throws URISyntaxException {
        Path origin = Path.of(Backend.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        String jars = System.getProperty(EXPECTED_JARS, "");
        require(jars.isEmpty() || origin.startsWith(jars), "expected the jars in " + jars + ", got " + origin);

        Backend backend = Backend.current();
        String expected = System.getProperty(EXPECTED_BACKEND, "vector");
        if (expected.equals(ANY_BACKEND)) {
            note(backend.name() + " backend");
        } else {
            require(
                    backend.name().equals(expected),
                    "expected the " + expected + " backend, got " + backend.name() + ": " + backend.reason());
        }
    }

    private static boolean isOurs(BenchmarkParams run) {
        String name = run.getBenchmark();
        return !name.startsWith("peer", name.lastIndexOf('.') + 1);
    }

    private static boolean isCold(BenchmarkParams run) {
        return run.getMode() == Mode.SingleShotTime;
    }
}
