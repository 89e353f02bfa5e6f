package io.rowsieve.internal;

import io.rowsieve.internal.VectorProvider.Choice;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.memory.MaskLanes;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Picks a storage and lanes, once and apart: any lanes run on any storage. Both are loaded by name, since they lie in
 * modules that depend on this one, and the kernel's classes are too new for JDK 17.
 *
 * <p>Choosing the lanes loads the Vector API and the management beans, so it waits until someone asks for the choice,
 * or the {@link ScalarStart} ends.
 */
public final class Backends {
    /** Forces {@code scalar} or {@code vector}. */
    private static final String PROPERTY = "rowsieve.backend";

    /** On JDK 17 the vector loops were level with the scalar ones, or slower. */
    private static final int FIRST_VECTOR_JDK = 21;

    /** The first JDK whose MemorySegment is final. */
    private static final int FIRST_SEGMENT_JDK = 22;

    /** Vectors save about 7 ns a key, and take about a second to load and compile (Ice Lake, JDK 25). */
    private static final long KEYS_BEFORE_VECTORS = 1 << 27;

    /** On a row of a mask they save about 0.4 ns. */
    private static final int MASK_ROWS_PER_KEY = 16;

    private static final int JDK = Runtime.version().feature();
    private static final String FORCED = System.getProperty(PROPERTY, "").strip();
    private static final String ADD_KERNEL = "add the dependency io.rowsieve:rowsieve-kernel";

    // A failure is kept and thrown on use: thrown from here, every later use would get a bare NoClassDefFoundError in
    // place of the cause.
    private static final Outcome OUTCOME = start();

    private sealed interface Outcome {}

    private record Started(Storage storage, ScalarStart lanes) implements Outcome {}

    private record Failed(String problem) implements Outcome {}

    private Backends() {}

    public static Storage storage() {
        return started().storage();
    }

    /** A call over so many keys reads this once and passes it down, so that a whole batch runs on one kind of lane. */
    public static Lanes lanes(int keys) {
        return started().lanes().lanesFor((long) keys * MASK_ROWS_PER_KEY);
    }

    /** The same for a call that hashes nothing. */
    public static Lanes lanesForMasks(int rows) {
        return started().lanes().lanesFor(rows);
    }

    public static MaskLanes masks(int rows) {
        return lanesForMasks(rows).masks();
    }

    public static boolean runsVectors() {
        return !started().lanes().givesScalar();
    }

    /** Unlike forcing the vector backend, this still leaves the choice to the checks of the JVM and the CPU. */
    public static void endScalarStart() {
        started().lanes().end();
    }

    /** Which lanes run once the scalar start is over, and why. */
    public static Choice choice() {
        started();
        return Chosen.CHOICE;
    }

    private static Started started() {
        if (OUTCOME instanceof Failed failed) {
            throw new IllegalStateException(failed.problem());
        }
        return (Started) OUTCOME;
    }

    private static Outcome start() {
        if (!FORCED.isEmpty() && !FORCED.equals("scalar") && !FORCED.equals("vector")) {
            return new Failed("-D" + PROPERTY + " must be scalar or vector, not '" + FORCED + "'");
        }
        Storage storage = chooseStorage();
        Lanes scalar = load("io.rowsieve.fallback.ScalarLanes", Lanes.class);
        if (storage == null || scalar == null) {
            return new Failed("Rowsieve has no backend: " + ADD_KERNEL);
        }
        if (FORCED.equals("vector") && Chosen.CHOICE.vectors() == null) {
            return new Failed("-D" + PROPERTY + "=vector cannot run: " + Chosen.CHOICE.reason());
        }
        long work = FORCED.isEmpty() && JDK >= FIRST_VECTOR_JDK ? KEYS_BEFORE_VECTORS * MASK_ROWS_PER_KEY : -1;
        // No lambda: the first one in a JVM takes tens of milliseconds to link.
        return new Started(storage, new ScalarStart(scalar, work, new Supplier<>() {
            @Override
            public Lanes get() {
                return Objects.requireNonNullElse(Chosen.CHOICE.vectors(), scalar);
            }
        }));
    }

    private static @Nullable Storage chooseStorage() {
        Storage segments = JDK < FIRST_SEGMENT_JDK
                ? null
                : load("io.rowsieve.kernel.internal.segment.SegmentStorage", Storage.class);
        return segments != null ? segments : load("io.rowsieve.fallback.BufferStorage", Storage.class);
    }

    private static Choice chooseLanes() {
        if (JDK < FIRST_VECTOR_JDK) {
            return Choice.scalar(
                    "JDK " + JDK + " is older than 21, which the vector backend needs",
                    "run on JDK 21 or later with --add-modules jdk.incubator.vector");
        }
        VectorProvider provider = load(
                JDK < FIRST_SEGMENT_JDK
                        ? "io.rowsieve.kernel.internal.vector.ArrayVectors"
                        : "io.rowsieve.kernel.internal.segment.SegmentVectors",
                VectorProvider.class);
        if (provider == null) {
            return Choice.scalar("rowsieve-kernel is missing", ADD_KERNEL);
        }
        return FORCED.equals("scalar")
                ? Choice.scalar("forced by -D" + PROPERTY + "=scalar", "remove -D" + PROPERTY + "=scalar")
                : provider.choose(FORCED.equals("vector"));
    }

    private static <T> @Nullable T load(String className, Class<T> type) {
        try {
            return Class.forName(className).asSubclass(type).getConstructor().newInstance();
        } catch (ClassNotFoundException | NoClassDefFoundError absent) {
            return null;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot start " + className, e);
        }
    }

    private static final class Chosen {
        static final Choice CHOICE = chooseLanes();

        private Chosen() {}
    }
}
