package io.rowsieve.internal;

import org.jspecify.annotations.Nullable;

/** Picks the backend, once. Backends are loaded by name, since the kernel's classes are too new for JDK 17. */
public final class Platforms {
    /** Forces {@code scalar} or {@code vector}. */
    public static final String BACKEND_PROPERTY = "rowsieve.backend";

    /** The first JDK whose MemorySegment is final. */
    public static final int FIRST_SEGMENT_JDK = 22;

    // A failure is kept and thrown from current(): thrown from here, every later use would get a bare
    // NoClassDefFoundError in place of the cause.
    private static final Outcome OUTCOME = choose();

    private record Outcome(@Nullable Platform platform, String problem) {}

    private Platforms() {}

    public static Platform current() {
        Platform platform = OUTCOME.platform();
        if (platform == null) {
            throw new IllegalStateException(OUTCOME.problem());
        }
        return platform;
    }

    /** The value of the backend property, or empty. */
    public static String forcedBackend() {
        return System.getProperty(BACKEND_PROPERTY, "").strip();
    }

    private static Outcome choose() {
        String forced = forcedBackend();
        if (!forced.isEmpty() && !forced.equals("scalar") && !forced.equals("vector")) {
            return new Outcome(null, "-D" + BACKEND_PROPERTY + " must be scalar or vector, not '" + forced + "'");
        }
        Platform platform = null;
        if (Runtime.version().feature() >= FIRST_SEGMENT_JDK) {
            platform = load("io.rowsieve.kernel.internal.segment.SegmentPlatform");
        }
        if (platform == null) {
            platform = load("io.rowsieve.fallback.BufferPlatform");
        }
        if (platform == null) {
            return new Outcome(null, "Rowsieve has no backend: add the dependency io.rowsieve:rowsieve-kernel");
        }
        if (forced.equals("vector") && platform.choice().vectorBits() == 0) {
            return new Outcome(
                    null,
                    "-D" + BACKEND_PROPERTY + "=vector cannot run: "
                            + platform.choice().reason());
        }
        return new Outcome(platform, "");
    }

    private static @Nullable Platform load(String className) {
        try {
            return Class.forName(className)
                    .asSubclass(Platform.class)
                    .getConstructor()
                    .newInstance();
        } catch (ClassNotFoundException | NoClassDefFoundError absent) {
            return null;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot start " + className, e);
        }
    }
}
