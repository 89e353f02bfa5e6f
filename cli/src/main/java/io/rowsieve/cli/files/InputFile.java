package io.rowsieve.cli.files;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A binary input with random access. A pipe is first copied to a temporary file, so that it needs no heap. */
public final class InputFile {
    /** What a command does while the file is open. */
    public interface Work {
        void accept(InputFile file) throws IOException;
    }

    private final String name;
    private final Path path;
    private final OffHeap mappings;
    private @Nullable Memory memory;

    private InputFile(String name, Path path, OffHeap mappings) {
        this.name = name;
        this.path = path;
        this.mappings = mappings;
    }

    /** Opens the file for the work, and puts its name on whatever could not be read. */
    public static void read(Source source, Work work) {
        try {
            if (source.isRegularFile()) {
                read(source.name(), source.path(), work);
            } else {
                readCopy(source, work);
            }
        } catch (IOException | UncheckedIOException | MalformedDataException | InternalError e) {
            throw Failure.data(source.name(), e);
        }
    }

    private static void readCopy(Source source, Work work) throws IOException {
        try (TempFile copy = new TempFile(Files.createTempFile("rowsieve-", ".tmp"))) {
            try (InputStream in = source.open();
                    OutputStream out = Files.newOutputStream(copy.path());
                    Progress progress = source.console().progress("bytes copied", Progress.UNKNOWN)) {
                byte[] buffer = new byte[1 << 16];
                long copied = 0;
                for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                    out.write(buffer, 0, length);
                    copied += length;
                    progress.update(copied, copied);
                }
            }
            read(source.name(), copy.path(), work);
        }
    }

    private static void read(String name, Path path, Work work) throws IOException {
        try (OffHeap mappings = OffHeap.open()) {
            work.accept(new InputFile(name, path, mappings));
        }
    }

    public String name() {
        return name;
    }

    boolean isCopyOfPipe() {
        return !name.equals(path.toString());
    }

    Path path() {
        return path;
    }

    public long size() throws IOException {
        return Files.size(path);
    }

    byte[] head(int length) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return in.readNBytes(length);
        }
    }

    /** Mapped only on demand: before JDK 22 a large ORC or Parquet file can be read, but not mapped. */
    Memory memory() throws IOException {
        if (memory == null) {
            try {
                memory = mappings.map(path);
            } catch (IllegalArgumentException tooLarge) {
                throw Failure.data(name, tooLarge);
            }
        }
        return memory;
    }
}
