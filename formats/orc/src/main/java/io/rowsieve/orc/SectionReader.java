package io.rowsieve.orc;

import io.rowsieve.MalformedDataException;
import io.rowsieve.orc.Buffers.Buffer;
import io.rowsieve.predicate.internal.io.Input;
import io.rowsieve.predicate.internal.io.Input.Span;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Expands a section of the file into a window, a chunk at a time. Footers and every kind of index are read so. */
final class SectionReader {
    private static final int CHUNK_HEADER = 3;

    /** How much of a file without a codec is taken at a time, where small reads are cheap. */
    private static final int PLAIN_READ = 128 << 10;

    /** Bounds the time that a stream of highly compressed chunks can take. */
    private static final int MAX_EXPANDED_BYTES = 1 << 30;

    private final Input input;
    private final Span span;
    private final @Nullable ChunkExpander expander;
    private final Buffer window;

    /** The window's bytes up to here have been expanded. */
    private int end;

    private long expanded;

    /** How many of the section's stored bytes have been taken. */
    private long taken;

    /** Of the chunk whose body comes next, or -1. */
    private int header = -1;

    /** The stored bytes that one request fetches, or 0 to fetch each chunk straight into the window. */
    private final int requestBytes;

    private final Buffer fetched;

    /** A null expander stands for a file without a codec. {@code fetched} is used only for requests. */
    SectionReader(
            Input input, Span span, @Nullable ChunkExpander expander, Buffer window, int requestBytes, Buffer fetched) {
        this.input = input;
        this.span = span;
        this.expander = expander;
        this.window = window;
        this.requestBytes = requestBytes;
        this.fetched = fetched;
    }

    byte[] bytes() {
        return window.bytes;
    }

    int end() {
        return end;
    }

    /** The window from the given index on. It is valid until the window changes. */
    Proto message(int start) {
        return new Proto(window.bytes, start, end, span.offset());
    }

    boolean hasMore() {
        return remaining() > 0 || header >= 0;
    }

    /** Adds to the window. There must be more. */
    void readMore() throws IOException {
        int added = expander == null ? readPlain() : readChunk(expander);
        end += added;
        expanded += added;
        if (expanded > MAX_EXPANDED_BYTES) {
            throw malformed("it expands to more than " + MAX_EXPANDED_BYTES + " bytes");
        }
    }

    /** Drops the window's first bytes, and moves the rest to its start. */
    void slide(int count) {
        if (count > 0) {
            end -= count;
            System.arraycopy(window.bytes, count, window.bytes, 0, end);
        }
    }

    MalformedDataException malformed(String problem) {
        return new MalformedDataException(Proto.FORMAT, span.offset(), problem);
    }

    private int readPlain() throws IOException {
        int length = (int) Math.min(Math.max(PLAIN_READ, requestBytes), remaining());
        window.reserve((long) end + length, span.offset());
        input.readInto(position(), window.bytes, end, length);
        taken += length;
        return length;
    }

    /**
     * A chunk is read together with the next one's header. Well-filled filters do not compress, so their chunks are
     * stored as they are, and land straight in their place.
     */
    private int readChunk(ChunkExpander codec) throws IOException {
        if (header < 0) {
            take((int) Math.min(CHUNK_HEADER, remaining()));
            header = parseHeader(end, span.length(), span.offset());
        }
        int length = header >>> 1;
        boolean isStored = (header & 1) == 1;
        long body = position();
        long after = remaining() - length;
        take(length + (int) Math.min(CHUNK_HEADER, after));
        header = after == 0 ? -1 : parseHeader(end + length, after, body + length);
        if (isStored) {
            return length;
        }
        int size = codec.expand(window.bytes, end, length, body - CHUNK_HEADER);
        window.reserve((long) end + size, span.offset());
        codec.copyExpanded(size, window.bytes, end);
        return size;
    }

    /** {@code left} is what the section has from the header on, all of which need not be in the window. */
    private int parseHeader(int at, long left, long fileOffset) {
        if (left < CHUNK_HEADER) {
            throw new MalformedDataException(Proto.FORMAT, fileOffset, "a chunk's header is cut short");
        }
        byte[] in = window.bytes;
        int parsed = (in[at] & 0xFF) | (in[at + 1] & 0xFF) << 8 | (in[at + 2] & 0xFF) << 16;
        if (parsed >>> 1 > left - CHUNK_HEADER) {
            throw new MalformedDataException(Proto.FORMAT, fileOffset, "a chunk runs past the end of its section");
        }
        return parsed;
    }

    /** Puts stored bytes in the window behind {@link #end}, which stays where it is. */
    private void take(int length) throws IOException {
        window.reserve((long) end + length, span.offset());
        if (requestBytes == 0) {
            input.readInto(position(), window.bytes, end, length);
            taken += length;
            return;
        }
        for (int done = 0; done < length; ) {
            int at = (int) (taken % requestBytes);
            if (at == 0) {
                int request = (int) Math.min(requestBytes, remaining());
                fetched.reserve(request, span.offset());
                input.readInto(position(), fetched.bytes, 0, request);
            }
            int count = Math.min(length - done, requestBytes - at);
            System.arraycopy(fetched.bytes, at, window.bytes, end + done, count);
            done += count;
            taken += count;
        }
    }

    private long position() {
        return span.offset() + taken;
    }

    private long remaining() {
        return span.length() - taken;
    }
}
