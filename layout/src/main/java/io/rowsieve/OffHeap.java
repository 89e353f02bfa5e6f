package io.rowsieve;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.Storage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Off-heap memory and mapped files that end together, on any JDK. Any thread may allocate, use the memory and close it.
 * Use after {@link #close()} throws {@link IllegalStateException}.
 *
 * <p>On JDK 22 and later a piece can have any size, and closing frees it at once. Closing briefly stops every thread,
 * so keep one {@code OffHeap} per task rather than per batch. On earlier JDKs a piece is under 2 GiB, and the garbage
 * collector frees it once nothing refers to it.
 */
public final class OffHeap implements Allocator, AutoCloseable {
    private final Storage.Region region = Backends.storage().openRegion();

    private OffHeap() {}

    /** {@return a new, empty owner of memory, which the caller must close} */
    public static OffHeap open() {
        return new OffHeap();
    }

    /** {@return zeroed memory, aligned to 64 bytes} */
    @Override
    public Memory allocate(long byteSize) {
        checkSize(byteSize);
        return new Memory(region.allocate(byteSize));
    }

    /**
     * {@return a whole file, mapped read-only} The file must not shrink while it is mapped.
     *
     * @param file the file
     * @throws IOException if it cannot be read
     * @throws IllegalArgumentException if it has 2 GiB or more, before JDK 22
     */
    public Memory map(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, READ)) {
            return map(channel, MapMode.READ_ONLY, 0, channel.size());
        }
    }

    /**
     * {@return part of a file, mapped read-only} The file must not shrink while it is mapped.
     *
     * @param file the file
     * @param offset the first byte
     * @param length the number of bytes
     * @throws IOException if it cannot be read
     * @throws IndexOutOfBoundsException if the part is not within the file
     */
    public Memory map(Path file, long offset, long length) throws IOException {
        try (FileChannel channel = FileChannel.open(file, READ)) {
            Objects.checkFromIndexSize(offset, length, channel.size());
            return map(channel, MapMode.READ_ONLY, offset, length);
        }
    }

    /**
     * {@return the start of a file, mapped so that writes reach the file} The file is created or lengthened as needed,
     * and never shortened.
     *
     * @param file the file
     * @param byteSize the number of bytes
     * @throws IOException if it cannot be written
     */
    public Memory mapWritable(Path file, long byteSize) throws IOException {
        checkSize(byteSize); // before the file is created
        try (FileChannel channel = FileChannel.open(file, READ, WRITE, CREATE)) {
            return map(channel, MapMode.READ_WRITE, 0, byteSize);
        }
    }

    /** Ends all memory from this owner. Closing again does nothing. */
    @Override
    public void close() {
        region.close();
    }

    private Memory map(FileChannel channel, MapMode mode, long offset, long length) throws IOException {
        checkSize(length);
        return new Memory(region.map(channel, mode, offset, length));
    }

    private void checkSize(long byteSize) {
        if (byteSize < 0) {
            throw new IllegalArgumentException("the size must not be negative: " + byteSize);
        }
        region.checkCapacity(byteSize);
    }
}
