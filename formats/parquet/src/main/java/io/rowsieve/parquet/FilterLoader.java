package io.rowsieve.parquet;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.internal.bloom.FilterCodec;
import io.rowsieve.predicate.internal.Input;
import io.rowsieve.predicate.internal.Input.Span;
import java.io.IOException;

/** Reads filters for one pass over the row groups. Those of one group are all held at once while it is judged. */
final class FilterLoader {
    /** Room for parquet-java's largest filter and its header. */
    private static final int MAX_BYTES = 129 << 20;

    /** More than any header takes, and less than any header with its bit set. */
    private static final int HEADER_BYTES = 40;

    private final Input input;
    private final long end;
    private long room;
    private long loaded;

    /** Filters must lie before {@code end}, where the footer begins. */
    FilterLoader(Input input, long end) {
        this.input = input;
        this.end = end;
    }

    void startGroup() {
        room = MAX_BYTES;
    }

    static Span header(ColumnChunk chunk) {
        return new Span(chunk.filterOffset, HEADER_BYTES);
    }

    /** Returns where the chunk's filter lies, or throws a {@link MalformedDataException} if it cannot lie there. */
    Span locate(ColumnChunk chunk) throws IOException {
        long offset = chunk.filterOffset;
        if (offset < Footer.MAGIC_BYTES || offset > end - HEADER_BYTES) {
            throw malformed(offset, "it lies outside the file's data");
        }
        // Groups that share one filter could make a small file take hours.
        if (loaded > end) {
            throw malformed(offset, "the file's filters overlap");
        }
        long length = chunk.filterLength > 0 ? chunk.filterLength : lengthFromHeader(offset);
        if (length > end - offset) {
            throw malformed(offset, "its " + length + " bytes run past the file's data");
        }
        return new Span(offset, length);
    }

    /** Returns the chunk's filter, or throws a {@link MalformedDataException} if it is damaged or too large. */
    BloomFilter load(ColumnChunk chunk) throws IOException {
        long offset = chunk.filterOffset;
        long length = locate(chunk).length();
        if (length > room) {
            throw malformed(offset, "the row group's filters are over the limit of " + MAX_BYTES + " bytes");
        }
        room -= length;
        loaded += length;
        Memory bytes = input.read(offset, (int) length);
        BloomFilter filter = BloomFilter.wrap(BloomFormat.PARQUET, bytes.asReadOnly());
        long bitSetBytes = filter.spec().bitSize() / Byte.SIZE;
        if (chunk.nullCount != chunk.valueCount && isZero(bytes.slice(length - bitSetBytes, bitSetBytes))) {
            throw malformed(offset, "it is empty, although the column may have values");
        }
        return filter;
    }

    private long lengthFromHeader(long offset) throws IOException {
        return FilterCodec.parquetSize(input.readBytes(offset, HEADER_BYTES));
    }

    /** Stops at the first set bit, where counting them would touch every page of a mapped filter. */
    private static boolean isZero(Memory bitSet) {
        for (long at = 0; at < bitSet.byteSize(); at += Long.BYTES) {
            if (bitSet.getLong(at) != 0) {
                return false;
            }
        }
        return true;
    }

    private static MalformedDataException malformed(long offset, String problem) {
        return new MalformedDataException(Footer.FORMAT, offset, problem);
    }
}
