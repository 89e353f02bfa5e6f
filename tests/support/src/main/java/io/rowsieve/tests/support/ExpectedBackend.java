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
        boolean hasVectorModule =
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
        String outsideMaven = java >= 22 && hasVectorModule ? "vector" : "scalar";

        assertEquals(System.getProperty("expected.backend", outsideMaven), backend.name(), backend.reason());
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
