package io.rowsieve.orc;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.internal.memory.Wire;
import io.rowsieve.predicate.internal.Input;
import io.rowsieve.predicate.internal.Input.Span;
import java.io.IOException;

/**
 * Walks forward through a stream of Bloom filters, holding about one chunk of it. A stripe's filters take megabytes, and
 * probing them while they are still in the CPU's cache is several times quicker than loading them all first.
 */
final class FilterCursor {
    private static final int ENTRY_TAG = 1 << Wire.TYPE_BITS | Wire.DELIMITED;
    private static final int MAX_ENTRY_HEADER = 11;
    private static final int PLAIN_READ = 128 << 10;

    /** Bounds the time that a stream of highly compressed chunks can take. */
    private static final int MAX_EXPANDED_BYTES = 1 << 30;

    /** Makes room in a buffer, keeping its content, or refuses. */
    interface Growth {
        void reserve(Sections.Buffer buffer, int size);
    }

    private final Input input;
    private final Sections sections;
    private final Span span;
    private final int expected;
    private final Sections.Buffer window;
    private final Growth growth;

    /** In the file: the next byte to read. */
    private long offset;
    /** Of the chunk whose body lies at {@link #offset}, or -1. */
    private int header = -1;

    // The window's bytes that have been expanded and not yet walked.
    private int start;
    private int end;
    private long expanded;
    private int entries;

    FilterCursor(Input input, Sections sections, Span span, int expected, Sections.Buffer window, Growth growth) {
        this.input = input;
        this.sections = sections;
        this.span = span;
        this.expected = expected;
        this.window = window;
        this.growth = growth;
        offset = span.offset();
    }

    /** Returns a later entry than any before, valid until the next call. */
    Memory advanceTo(int entry) throws IOException {
        int length = 0;
        while (entries <= entry) {
            length = skipEntry();
        }
        return Memory.wrap(window.bytes, start - length, length);
    }

    /** Checks that there is one entry for each group. Until then, those handed out may have been other groups'. */
    void finish() throws IOException {
        while (entries < expected) {
            skipEntry();
        }
        if (fill(1)) {
            throw malformed("it has more than the " + expected + " entries that are needed");
        }
    }

    /** Returns the entry's length. It ends at {@link #start}. */
    private int skipEntry() throws IOException {
        fill(MAX_ENTRY_HEADER);
        if (start == end) {
            throw malformed("it has " + entries + " entries where " + expected + " are needed");
        }
        Proto header = new Proto(window.bytes, start, end, span.offset());
        long length;
        try {
            length = header.readVarint() == ENTRY_TAG ? header.readVarint() : -1;
        } catch (MalformedDataException garbled) {
            length = -1;
        }
        start = header.position();
        if (length < 0 || length > Sections.MAX_BYTES || !fill((int) length)) {
            throw malformed("entry " + entries + " is cut short or garbled");
        }
        start += (int) length;
        entries++;
        return (int) length;
    }

    /** Returns whether the stream still has this many bytes, which then lie in the window. */
    private boolean fill(int count) throws IOException {
        while (end - start < count) {
            if (remaining() == 0 && header < 0) {
                return false;
            }
            if (start > 0) {
                System.arraycopy(window.bytes, start, window.bytes, 0, end - start);
                end -= start;
                start = 0;
            }
            int added = sections.isChunked() ? readChunk() : append((int) Math.min(PLAIN_READ, remaining()));
            end += added;
            expanded += added;
            if (expanded > MAX_EXPANDED_BYTES) {
                throw malformed("it expands to more than " + MAX_EXPANDED_BYTES + " bytes");
            }
        }
        return true;
    }

    /** A chunk is read together with the next one's header, and a stored one lands straight in its place. */
    private int readChunk() throws IOException {
        if (header < 0) {
            append((int) Math.min(Sections.CHUNK_HEADER, remaining()));
            header = Sections.chunkHeader(window.bytes, end, span.length(), span.offset());
        }
        int length = Sections.chunkLength(header);
        boolean stored = Sections.isStored(header);
        long body = offset;
        long after = remaining() - length;
        int ahead = (int) Math.min(Sections.CHUNK_HEADER, after);
        append(length + ahead);
        header = after == 0 ? -1 : Sections.chunkHeader(window.bytes, end + length, after, body + length);
        if (stored) {
            return length;
        }
        int size = sections.expand(window.bytes, end, length, body);
        growth.reserve(window, end + size);
        sections.copyExpanded(size, window.bytes, end);
        return size;
    }

    /** Reads into the window behind {@link #end}, which stays where it is. */
    private int append(int length) throws IOException {
        growth.reserve(window, end + length);
        input.readInto(offset, window.bytes, end, length);
        offset += length;
        return length;
    }

    private long remaining() {
        return span.offset() + span.length() - offset;
    }

    private MalformedDataException malformed(String problem) {
        return new MalformedDataException(Proto.FORMAT, span.offset(), problem);
    }
}
