package io.rowsieve.parquet;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.internal.bloom.FilterCodec;
import io.rowsieve.predicate.internal.io.Input;
import io.rowsieve.predicate.internal.io.Input.Span;
import java.io.IOException;
import java.util.List;

/** Reads filters for one pass over the row groups. */
final class FilterLoader {
    /** Room for parquet-java's largest filter and its header. */
    private static final int MAX_BYTES = 129 << 20;

    /** More than any header takes, and less than any header with its bit set. */
    private static final int HEADER_BYTES = 40;

    private final Input input;
    private final IndexBudget budget;

    FilterLoader(Input input, Footer footer) {
        this.input = input;
        budget = new IndexBudget("filters", MAX_BYTES, footer.offset());
    }

    void startGroup() {
        budget.startGroup();
    }

    static Span header(ColumnChunk chunk) {
        return new Span(chunk.filterOffset, HEADER_BYTES);
    }

    /** Returns where the chunk's filter lies, or throws a {@link MalformedDataException} if it cannot lie there. */
    Span locate(ColumnChunk chunk) throws IOException {
        long offset = budget.check(header(chunk)).offset();
        return budget.check(new Span(offset, chunk.filterLength > 0 ? chunk.filterLength : lengthFromHeader(offset)));
    }

    /** Returns the chunk's filter, or throws a {@link MalformedDataException} if it is damaged or too large. */
    BloomFilter load(ColumnChunk chunk) throws IOException {
        Span span = locate(chunk);
        budget.spend(List.of(span));
        Memory bytes = input.read(span.offset(), (int) span.length());
        BloomFilter filter = BloomFilter.wrap(BloomFormat.PARQUET, bytes.asReadOnly());
        long bitSetBytes = filter.spec().bitSize() / Byte.SIZE;
        if (chunk.nullCount != chunk.valueCount && isZero(bytes.slice(span.length() - bitSetBytes, bitSetBytes))) {
            throw new MalformedDataException(
                    Footer.FORMAT, span.offset(), "it is empty, although the column may have values");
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
}
