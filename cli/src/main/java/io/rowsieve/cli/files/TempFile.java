package io.rowsieve.cli.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that is deleted on close, and also when the command is interrupted. */
record TempFile(Path path) implements AutoCloseable {
    TempFile {
        path.toFile().deleteOnExit();
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }
}
