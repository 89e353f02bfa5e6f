package io.rowsieve.parquet;

import io.rowsieve.MalformedDataException;
import io.rowsieve.predicate.internal.io.Input;
import io.rowsieve.predicate.internal.io.Input.Span;
import java.io.IOException;
import java.util.List;

/** Reads page indexes for one pass over the row groups. */
final class PageLoader {
    /** Room for about 100,000 pages. */
    private static final int MAX_BYTES = 8 << 20;

    private final Input input;
    private final IndexBudget budget;

    PageLoader(Input input, Footer footer) {
        this.input = input;
        budget = new IndexBudget("page indexes", MAX_BYTES, footer.offset());
    }

    void startGroup() {
        budget.startGroup();
    }

    /** Returns where the chunk's indexes lie, or throws a {@link MalformedDataException} if they cannot lie there. */
    List<Span> locate(ColumnChunk chunk) {
        return List.of(budget.check(chunk.offsetIndex()), budget.check(chunk.columnIndex()));
    }

    /** Throws a {@link MalformedDataException} if the chunk's indexes are damaged or too large. */
    PageIndex load(ColumnChunk chunk) throws IOException {
        budget.spend(locate(chunk));
        return new PageIndex(read(chunk.offsetIndex()), read(chunk.columnIndex()), chunk.valueCount);
    }

    private ThriftCursor read(Span span) throws IOException {
        return new ThriftCursor(Footer.FORMAT, input.readBytes(span.offset(), (int) span.length()), span.offset());
    }
}
