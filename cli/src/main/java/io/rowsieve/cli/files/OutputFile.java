package io.rowsieve.cli.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** A file that appears whole or not at all. Standard output, pipes and devices are written as they are. */
public final class OutputFile {
    /** What goes into the file. */
    public interface Writing {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Path path;
    private final Console console;

    /** Refuses at once a path that cannot be written, so that no long build is wasted. */
    public OutputFile(Path path, Console console) {
        this.path = path;
        this.console = console;
        if (Source.isStandardStream(path)) {
            if (console.outIsTerminal()) {
                throw Failure.usage("standard output is a terminal, and a filter is binary: redirect it");
            }
            return;
        }
        Descriptors.requireOpen(path, path.toString());
        if (Files.isDirectory(path)) {
            throw Failure.data(path.toString(), "is a directory");
        }
        boolean exists = Files.exists(path);
        if (!exists && !Files.isDirectory(folderOf(path))) {
            throw Failure.data(path.toString(), "its directory does not exist");
        }
        if (!Files.isWritable(exists ? path : folderOf(path))) {
            throw Failure.data(path.toString(), "permission denied, or a read-only file system");
        }
    }

    public boolean isSameFile(Path other) {
        try {
            return !isStream() && !Source.isStandardStream(other) && Files.isSameFile(path, other);
        } catch (IOException oneIsMissing) {
            return false;
        }
    }

    public boolean isStream() {
        return Source.isStandardStream(path) || (Files.exists(path) && !Files.isRegularFile(path));
    }

    public void write(Writing content) {
        try {
            if (Source.isStandardStream(path)) {
                content.writeTo(console.out().stream());
            } else if (isStream()) {
                try (OutputStream out = Files.newOutputStream(path, WRITE)) {
                    content.writeTo(out);
                }
            } else {
                replace(Files.exists(path) ? path.toRealPath() : path, content);
            }
        } catch (IOException e) {
            throw Output.failureOf(Source.isStandardStream(path) ? "standard output" : path.toString(), e);
        } catch (UncheckedIOException e) {
            throw Failure.data(path.toString(), e);
        }
    }

    private static void replace(Path target, Writing content) throws IOException {
        // Not Files.createTempFile: that would leave a new file readable by its owner alone, whatever the umask.
        String name =
                ".rowsieve-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
        try (TempFile partial = new TempFile(folderOf(target).resolve(name))) {
            try (FileChannel channel = FileChannel.open(partial.path(), CREATE_NEW, WRITE)) {
                keepPermissions(target, partial.path());
                content.writeTo(Channels.newOutputStream(channel));
                channel.force(true);
            }
            Files.move(partial.path(), target, ATOMIC_MOVE);
        }
    }

    private static void keepPermissions(Path earlier, Path replacement) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(replacement, PosixFileAttributeView.class);
        if (view != null && Files.exists(earlier)) {
            view.setPermissions(Files.getPosixFilePermissions(earlier));
        }
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(file.toAbsolutePath().getParent());
    }
}
