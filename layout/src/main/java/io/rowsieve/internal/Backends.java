package io.rowsieve.internal;

import io.rowsieve.internal.VectorProvider.Choice;
import io.rowsieve.internal.batch.Lanes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Picks a storage and lanes, once and apart: any lanes run on any storage. Both are loaded by name, since they lie in
 * modules that depend on this one, and the kernel's classes are too new for JDK 17.
 */
public final class Backends {
    /** Forces {@code scalar} or {@code vector}. */
    private static final String PROPERTY = "rowsieve.backend";

    /** The first JDK whose MemorySegment is final. */
    private static final int FIRST_SEGMENT_JDK = 22;

    private static final int JDK = Runtime.version().feature();
    private static final String SEGMENTS = "io.rowsieve.kernel.internal.segment.";
    private static final String FALLBACK = "io.rowsieve.fallback.";
    private static final String ADD_KERNEL = "add the dependency io.rowsieve:rowsieve-kernel";

    // A failure is kept and thrown on use: thrown from here, every later use would get a bare NoClassDefFoundError in
    // place of the cause.
    private static final Outcome OUTCOME =
            choose(System.getProperty(PROPERTY, "").strip());

    private sealed interface Outcome {}

    private record Chosen(Storage storage, Lanes lanes, Choice choice) implements Outcome {}

    private record Failed(String problem) implements Outcome {}

    private Backends() {}

    public static Storage storage() {
        return chosen().storage();
    }

    /** A call reads this once and passes it down, so that a whole batch runs on one kind of lane. */
    public static Lanes lanes() {
        return chosen().lanes();
    }

    /** Why those lanes. */
    public static Choice choice() {
        return chosen().choice();
    }

    private static Chosen chosen() {
        if (OUTCOME instanceof Failed failed) {
            throw new IllegalStateException(failed.problem());
        }
        return (Chosen) OUTCOME;
    }

    private static Outcome choose(String forced) {
        if (!forced.isEmpty() && !forced.equals("scalar") && !forced.equals("vector")) {
            return new Failed("-D" + PROPERTY + " must be scalar or vector, not '" + forced + "'");
        }
        Storage storage = chooseStorage();
        Lanes scalar = load(FALLBACK + "ScalarLanes", Lanes.class);
        if (storage == null || scalar == null) {
            return new Failed("Rowsieve has no backend: " + ADD_KERNEL);
        }
        Choice choice = chooseLanes(forced);
        if (forced.equals("vector") && choice.vectors() == null) {
            return new Failed("-D" + PROPERTY + "=vector cannot run: " + choice.reason());
        }
        return new Chosen(storage, Objects.requireNonNullElse(choice.vectors(), scalar), choice);
    }

    private static @Nullable Storage chooseStorage() {
        Storage segments = JDK < FIRST_SEGMENT_JDK ? null : load(SEGMENTS + "SegmentStorage", Storage.class);
        return segments != null ? segments : load(FALLBACK + "BufferStorage", Storage.class);
    }

    private static Choice chooseLanes(String forced) {
        if (JDK < FIRST_SEGMENT_JDK) {
            return Choice.scalar(
                    "JDK " + JDK + " is older than 22, which the vector backend needs",
                    "run on JDK 22 or later with --add-modules jdk.incubator.vector");
        }
        VectorProvider provider = load(SEGMENTS + "SegmentVectors", VectorProvider.class);
        if (provider == null) {
            return Choice.scalar("rowsieve-kernel is missing", ADD_KERNEL);
        }
        return forced.equals("scalar")
                ? Choice.scalar("forced by -D" + PROPERTY + "=scalar", "remove -D" + PROPERTY + "=scalar")
                : provider.choose(forced.equals("vector"));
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
}
