package io.rowsieve.cli.files;

import io.rowsieve.cli.output.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Tells a descriptor that the caller closed. Its number goes to the first files that the JVM opens, so {@code
 * /dev/stdin} would read the class library as keys, and {@code /dev/stdout} would put a filter in its place.
 */
final class Descriptors {
    static final Path STANDARD_INPUT = Path.of("/dev/stdin");

    private Descriptors() {}

    /** Passes any path that is not a link, as the name of a descriptor is. */
    static void requireOpen(Path path, String name) {
        if (!Files.isSymbolicLink(path)) {
            return;
        }
        Path classLibrary = Path.of(System.getProperty("java.home"), "lib", "modules");
        Path jar = Path.of(System.getProperty("java.class.path").split(File.pathSeparator, 2)[0]);
        if (isSameFile(path, classLibrary) || isSameFile(path, jar)) {
            throw Failure.data(name, "is closed");
        }
    }

    private static boolean isSameFile(Path first, Path second) {
        try {
            return Files.isSameFile(first, second);
        } catch (IOException oneIsMissing) {
            return false;
        }
    }
}
