package io.rowsieve.tests.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.Backend;

/** What the build says this JVM should run. Without the check, a parity test might compare scalar with scalar. */
public final class ExpectedBackend {
    private ExpectedBackend() {}

    /** Fails unless the backend, its storage and its width are those that this run is meant to cover. */
    public static void check() {
        Backend backend = Backend.current();
        int java = Runtime.version().feature();
        // Unless they are forced, vectors would not run before any test has ended.
        String running = "vector".equals(System.getProperty("rowsieve.backend")) ? "vector" : "scalar";

        assertEquals(System.getProperty("expected.backend", running), running, "-Drowsieve.backend");
        assertEquals(running, backend.name(), backend.reason() + "; run with -Drowsieve.backend=vector or =scalar");
        assertEquals(Integer.getInteger("expected.java", java), java, "Java version");
        assertEquals(
                System.getProperty("expected.storage", java >= 22 ? "segments" : "buffers"),
                backend.usesSegments() ? "segments" : "buffers");
        Integer vectorBits = Integer.getInteger("expected.vectorBits");
        if (vectorBits != null) {
            assertEquals(vectorBits, backend.vectorBits(), "vector width");
        }
    }
}
