package io.rowsieve.kernel.internal.vector;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the loops over arrays take for granted, of the CPU and of the JDK. */
class CapabilitiesTest {
    @ParameterizedTest
    @CsvSource({
        "amd64,   128, false, false, false, false",
        "amd64,   256, true,  false, true,  true",
        "x86_64,  512, true,  true,  true,  true",
        "aarch64, 128, false, false, false, false",
        "aarch64, 256, false, false, false, true",
        "aarch64, 512, false, false, false, true"
    })
    void eachCpuHasItsOwn(
            String architecture, int bits, boolean compress, boolean instruction, boolean multiply, boolean shifts) {
        assertEquals(
                new Capabilities(compress, instruction, multiply, shifts, true),
                Capabilities.of(architecture, bits, 25));
        assertEquals(
                new Capabilities(compress, instruction, multiply, shifts, false),
                Capabilities.of(architecture, bits, 21));
    }

    @Test
    void thisPackageLoadsOnJdk21() throws IOException {
        List<Path> classes;
        try (Stream<Path> files = Files.list(Path.of("target/classes/io/rowsieve/kernel/internal/vector"))) {
            classes = files.toList();
        }
        assertFalse(classes.isEmpty());
        for (Path file : classes) {
            byte[] bytes = Files.readAllBytes(file);
            assertEquals(65, ByteBuffer.wrap(bytes).getShort(6), file + " is not for Java 21");
            assertFalse(new String(bytes, StandardCharsets.ISO_8859_1).contains("internal/segment"), file::toString);
        }
    }
}
