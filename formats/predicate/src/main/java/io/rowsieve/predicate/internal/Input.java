package io.rowsieve.predicate.internal;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.predicate.PositionalReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes, wherever they lie: checks each range against the file, joins neighbouring reads and counts what was
 * read. Callers bound a length before they ask for it. For one thread at a time.
 */
public final class Input implements Closeable {
    /** A range of bytes. */
    public record Span(long offset, long length) {
        long end() {
            return offset + length;
        }
    }

    /** What one {@link #prefetch} may hold. The rest is read when it is asked for. */
    private static final int MAX_PREFETCH = 16 << 20;

    private final String format;
    private final long size;
    private final Source source;
    private final boolean local;
    private final int joinDistance;
    private final @Nullable Memory memory;
    private final Closeable owned;
    private final NavigableMap<Long, byte[]> prefetched = new TreeMap<>();
    private long bytesRead;
    private boolean closed;

    private interface Source {
        void readFully(long position, byte[] target, int targetOffset, int length) throws IOException;
    }

    private Input(
            String format,
            long size,
            Source source,
            @Nullable PositionalReader remote,
            @Nullable Memory memory,
            Closeable owned) {
        this.format = format;
        this.size = size;
        this.source = source;
        local = remote == null;
        joinDistance = remote == null ? 0 : remote.joinDistance();
        this.memory = memory;
        this.owned = owned;
    }

    /** Opens a file, which {@link #close} closes. {@code format} names it in errors. */
    public static Input open(String format, Path path) throws IOException {
        LocalFile file = LocalFile.open(path);
        try {
            return new Input(format, file.byteSize(), file::readFully, null, null, file);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Views a file in memory. */
    public static Input wrap(String format, Memory memory) {
        return new Input(format, memory.byteSize(), memory::copyTo, null, memory.asReadOnly(), () -> {});
    }

    /** Reads through the caller's reader. */
    public static Input wrap(String format, PositionalReader reader) throws IOException {
        return new Input(format, reader.byteSize(), reader::readFully, reader, null, () -> {});
    }

    /** Returns the file's length. */
    public long size() {
        return size;
    }

    /** Returns whether the file is a path or memory, where many small reads cost little. */
    public boolean isLocal() {
        return local;
    }

    /** Returns the bytes read so far, gaps between joined reads included. */
    public long bytesRead() {
        return bytesRead;
    }

    /**
     * Reads ranges that are about to be asked for, each run of neighbours in one request, and holds them until the next
     * call. A range outside the file is left for {@link #read} to refuse.
     */
    public void prefetch(List<Span> spans) throws IOException {
        checkOpen();
        prefetched.clear();
        if (memory != null) {
            return;
        }
        List<Span> sorted = new ArrayList<>(spans);
        sorted.removeIf(span -> span.length() == 0 || !contains(span.offset(), span.length()));
        sorted.sort(Comparator.comparingLong(Span::offset));
        long room = MAX_PREFETCH;
        for (int i = 0; i < sorted.size(); ) {
            long start = sorted.get(i).offset();
            long end = sorted.get(i++).end();
            while (i < sorted.size()
                    && sorted.get(i).offset() - end <= joinDistance
                    && sorted.get(i).end() - start <= room) {
                end = Math.max(end, sorted.get(i++).end());
            }
            if (end - start <= room) {
                room -= end - start;
                prefetched.put(start, readBytes(start, (int) (end - start)));
            }
        }
    }

    /** Returns a range, as a view where the bytes are at hand. It stays valid while the file's memory does. */
    public Memory read(long offset, int length) throws IOException {
        check(offset, length);
        if (memory != null) {
            bytesRead += length;
            return memory.slice(offset, length);
        }
        Map.Entry<Long, byte[]> block = blockOf(offset, length);
        return block == null
                ? Memory.wrap(readBytes(offset, length))
                : Memory.wrap(block.getValue(), (int) (offset - block.getKey()), length);
    }

    /** Returns a range in a new array. */
    public byte[] readBytes(long offset, int length) throws IOException {
        check(offset, length);
        byte[] bytes = new byte[length];
        readInto(offset, bytes, 0, length);
        return bytes;
    }

    /** Copies a range into the caller's array. */
    public void readInto(long offset, byte[] target, int targetOffset, int length) throws IOException {
        check(offset, length);
        Map.Entry<Long, byte[]> block = blockOf(offset, length);
        if (block != null) {
            System.arraycopy(block.getValue(), (int) (offset - block.getKey()), target, targetOffset, length);
        } else if (length > 0) {
            source.readFully(offset, target, targetOffset, length);
            bytesRead += length;
        }
    }

    /** Returns the prefetched bytes that hold a range, by their offset. */
    private Map.@Nullable Entry<Long, byte[]> blockOf(long offset, int length) {
        Map.Entry<Long, byte[]> block = prefetched.floorEntry(offset);
        return block != null && offset + length <= block.getKey() + block.getValue().length ? block : null;
    }

    private boolean contains(long offset, long length) {
        return offset >= 0 && length >= 0 && length <= size - offset;
    }

    private void check(long offset, int length) {
        checkOpen();
        if (!contains(offset, length)) {
            throw new MalformedDataException(
                    format, offset, length + " bytes here do not lie within the file's " + size + " bytes");
        }
    }

    /** Throws an {@link IllegalStateException} after {@link #close}. */
    public void checkOpen() {
        if (closed) {
            throw new IllegalStateException("the file is closed");
        }
    }

    @Override
    public void close() throws IOException {
        closed = true;
        prefetched.clear();
        owned.close();
    }
}
