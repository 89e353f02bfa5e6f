package io.rowsieve.cli.files;

import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A file named on the command line, where {@code -} is standard input. */
public record Source(Path path, Console console) {
    /** Work that reads a source. */
    interface Reading<T> {
        T run() throws IOException;
    }

    public Source {
        Descriptors.requireOpen(isStandardStream(path) ? Descriptors.STANDARD_INPUT : path, nameOf(path));
    }

    static boolean isStandardStream(Path path) {
        return path.toString().equals("-");
    }

    public static void requireOneStandardInput(List<Path> paths) {
        if (paths.stream().filter(Source::isStandardStream).count() > 1) {
            throw Failure.usage("only one file can be standard input (-)");
        }
    }

    public String name() {
        return nameOf(path);
    }

    private static String nameOf(Path path) {
        return isStandardStream(path) ? "standard input" : path.toString();
    }

    /** Whether it can be mapped and read twice, as a pipe cannot. */
    public boolean isRegularFile() {
        if (isStandardStream(path)) {
            return false;
        }
        BasicFileAttributes attributes = blame(() -> Files.readAttributes(path, BasicFileAttributes.class));
        if (attributes.isDirectory()) {
            throw Failure.data(name(), "is a directory");
        }
        return attributes.isRegularFile();
    }

    /** The size in bytes, or {@link Progress#UNKNOWN}. */
    public long size() {
        return isRegularFile() ? blame(() -> Files.size(path)) : Progress.UNKNOWN;
    }

    /** Closing the stream leaves standard input open: the JVM crashes if that descriptor was its own. */
    InputStream open() {
        return isStandardStream(path)
                ? CloseShieldInputStream.wrap(console.in())
                : blame(() -> Files.newInputStream(path));
    }

    /** Runs the work, and puts this file's name on whatever it could not read. */
    <T> T blame(Reading<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw Failure.data(name(), e);
        }
    }
}
