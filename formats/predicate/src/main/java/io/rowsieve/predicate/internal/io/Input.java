package io.rowsieve.predicate.internal.io;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.predicate.PositionalReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes, wherever they lie: checks each range against the file, joins neighbouring reads and counts what was
 * read. Callers bound a length before they ask for it. For one thread at a time.
 */
public final class Input implements Closeable {
    public record Span(long offset, long length) {
        long end() {
            return offset + length;
        }
    }

    /** What one {@link #fetch} may hold. The rest is read when it is asked for. */
    static final int MAX_FETCH = 64 << 20;

    /** And besides, of the unwanted bytes between ranges that it joins. */
    private static final int MAX_GAPS = 16 << 20;

    private final String format;
    private final long size;

    // The bytes come from one of the two.
    private final @Nullable PositionalReader reader;
    private final @Nullable Memory memory;

    /** The bytes of each fetch that has not been released, by their offset. */
    private final Deque<NavigableMap<Long, byte[]>> fetches = new ArrayDeque<>();

    /** The file's last bytes, which are held until it is closed. */
    private byte[] tail = {};

    private long bytesRead;
    private boolean closed;

    private Input(String format, long size, @Nullable PositionalReader reader, @Nullable Memory memory) {
        this.format = format;
        this.size = size;
        this.reader = reader;
        this.memory = memory;
    }

    /** Opens a file, which {@link #close} closes. {@code format} names it in errors. */
    public static Input open(String format, Path path) throws IOException {
        LocalFile file = LocalFile.open(path);
        try {
            return wrap(format, file);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    public static Input wrap(String format, Memory memory) {
        return new Input(format, memory.byteSize(), null, memory.asReadOnly());
    }

    public static Input wrap(String format, PositionalReader reader) throws IOException {
        return new Input(format, reader.byteSize(), reader, null);
    }

    /** As {@link #wrap(String, PositionalReader)}, for a file whose last bytes the caller has. They are not copied. */
    public static Input wrap(String format, PositionalReader reader, byte[] tail) throws IOException {
        Input input = wrap(format, reader);
        if (tail.length > input.size) {
            throw new IllegalArgumentException(
                    "a tail of " + tail.length + " bytes is not that of a file of " + input.size);
        }
        input.tail = tail;
        return input;
    }

    public long size() {
        return size;
    }

    /** Returns whether the file is a path or memory, where many small reads cost little. */
    public boolean isLocal() {
        return memory != null || reader instanceof LocalFile;
    }

    /** Returns the bytes read so far, gaps between joined reads included. */
    public long bytesRead() {
        return bytesRead;
    }

    /** Holds the file's last bytes until it is closed, and reads those of them that are not held yet. */
    public void holdTail(int length) throws IOException {
        if (memory == null && length > tail.length) {
            byte[] longer = new byte[length];
            readInto(size - length, longer, 0, length - tail.length);
            System.arraycopy(tail, 0, longer, length - tail.length, tail.length);
            tail = longer;
        }
    }

    /** Returns whether a range can be had without a read. */
    public boolean holds(Span span) {
        return memory != null || blockOf(span.offset(), span.length()) != null;
    }

    /**
     * Reads ranges from a store in one call, with neighbours joined, and holds them until {@link #releaseLastFetch}. A
     * range outside the file is left for {@link #read} to refuse.
     */
    void fetch(List<Span> spans) throws IOException {
        checkOpen();
        PositionalReader store = Objects.requireNonNull(reader);
        List<Span> requests = join(spans, store.joinDistance());
        long[] positions = requests.stream().mapToLong(Span::offset).toArray();
        byte[][] targets =
                requests.stream().map(span -> new byte[(int) span.length()]).toArray(byte[][]::new);
        NavigableMap<Long, byte[]> fetched = new TreeMap<>();
        for (int i = 0; i < targets.length; i++) {
            fetched.put(positions[i], targets[i]);
        }
        if (!requests.isEmpty()) {
            store.readAll(positions, targets);
            bytesRead += requests.stream().mapToLong(Span::length).sum();
        }
        fetches.push(fetched);
    }

    void releaseLastFetch() {
        fetches.poll();
    }

    private List<Span> join(List<Span> spans, int joinDistance) {
        List<Span> sorted = new ArrayList<>(spans);
        sorted.removeIf(span -> span.length() == 0 || !contains(span.offset(), span.length()) || holds(span));
        sorted.sort(Comparator.comparingLong(Span::offset));
        List<Span> joined = new ArrayList<>();
        long room = MAX_FETCH;
        long gapRoom = MAX_GAPS;
        for (Span span : sorted) {
            if (span.length() > room) {
                continue;
            }
            room -= span.length();
            Span last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            long gap = last == null ? 0 : Math.max(0, span.offset() - last.end());
            if (last != null && gap <= Math.max(0, Math.min(joinDistance, gapRoom))) {
                gapRoom -= gap;
                joined.set(
                        joined.size() - 1, new Span(last.offset(), Math.max(last.end(), span.end()) - last.offset()));
            } else {
                joined.add(span);
            }
        }
        return joined;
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

    public byte[] readBytes(long offset, int length) throws IOException {
        check(offset, length);
        byte[] bytes = new byte[length];
        readInto(offset, bytes, 0, length);
        return bytes;
    }

    public void readInto(long offset, byte[] target, int targetOffset, int length) throws IOException {
        check(offset, length);
        Map.Entry<Long, byte[]> block = blockOf(offset, length);
        if (block != null) {
            System.arraycopy(block.getValue(), (int) (offset - block.getKey()), target, targetOffset, length);
        } else if (length > 0) {
            if (memory != null) {
                memory.copyTo(offset, target, targetOffset, length);
            } else {
                Objects.requireNonNull(reader).readFully(offset, target, targetOffset, length);
            }
            bytesRead += length;
        }
    }

    /** Returns the held bytes that have all of a range, by their offset. */
    private Map.@Nullable Entry<Long, byte[]> blockOf(long offset, long length) {
        if (offset >= size - tail.length) {
            return Map.entry(size - tail.length, tail);
        }
        for (NavigableMap<Long, byte[]> fetched : fetches) {
            Map.Entry<Long, byte[]> block = fetched.floorEntry(offset);
            if (block != null && offset + length <= block.getKey() + block.getValue().length) {
                return block;
            }
        }
        return null;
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
        tail = new byte[0];
        if (reader instanceof LocalFile opened) {
            opened.close();
        }
    }
}
