package io.rowsieve.parquet;

import io.rowsieve.MalformedDataException;
import io.rowsieve.predicate.internal.Input;
import io.rowsieve.predicate.internal.Input.Span;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads page indexes for one pass over the row groups. Those of one group are all held at once while it is judged. */
final class PageLoader {
    /** Room for about 100,000 pages. */
    private static final int MAX_BYTES = 8 << 20;

    private final Input input;
    private final long end;
    private long room;
    private long loaded;

    /** Indexes must lie before {@code end}, where the footer begins. */
    PageLoader(Input input, long end) {
        this.input = input;
        this.end = end;
    }

    void startGroup() {
        room = MAX_BYTES;
    }

    /** Returns the bytes that {@link #load} would read. */
    List<Span> wanted(ColumnChunk chunk) {
        return refusal(chunk, MAX_BYTES) == null ? List.of(chunk.offsetIndex(), chunk.columnIndex()) : List.of();
    }

    /** Throws a {@link MalformedDataException} if the chunk's indexes are damaged or too large. */
    PageIndex load(ColumnChunk chunk) throws IOException {
        String refusal = refusal(chunk, room);
        if (refusal != null) {
            throw new MalformedDataException(Footer.FORMAT, end, refusal);
        }
        room -= lengthOf(chunk);
        loaded += lengthOf(chunk);
        return new PageIndex(read(chunk.offsetIndex()), read(chunk.columnIndex()), chunk.valueCount);
    }

    private @Nullable String refusal(ColumnChunk chunk, long bytesLeft) {
        if (!liesInData(chunk.offsetIndex()) || !liesInData(chunk.columnIndex())) {
            return "they lie outside the file's data";
        }
        // Groups that share one index could make a small file take hours.
        if (loaded > end) {
            return "they overlap";
        }
        return lengthOf(chunk) > bytesLeft ? "a row group's are over the limit of " + MAX_BYTES + " bytes" : null;
    }

    private boolean liesInData(Span span) {
        return span.offset() >= Footer.MAGIC_BYTES && span.length() <= end - span.offset();
    }

    private static long lengthOf(ColumnChunk chunk) {
        return chunk.offsetIndex().length() + chunk.columnIndex().length();
    }

    private ThriftCursor read(Span span) throws IOException {
        return new ThriftCursor(Footer.FORMAT, input.readBytes(span.offset(), (int) span.length()), span.offset());
    }
}
