package io.rowsieve.parquet;

import io.rowsieve.MalformedDataException;
import io.rowsieve.predicate.internal.io.Input.Span;
import java.util.List;

/**
 * Limits where one kind of index may lie, and how much of it one pass over the row groups may load. Those of one group
 * are all held at once while it is judged. What is refused is a {@link MalformedDataException}.
 */
final class IndexBudget {
    private final String indexes;
    private final int maxGroupBytes;
    private final long end;
    private long groupBytes;
    private long passBytes;

    /** The indexes must lie before {@code end}, where the footer begins. */
    IndexBudget(String indexes, int maxGroupBytes, long end) {
        this.indexes = indexes;
        this.maxGroupBytes = maxGroupBytes;
        this.end = end;
    }

    void startGroup() {
        groupBytes = 0;
    }

    /** Returns the span, if it is one that a group could load. */
    Span check(Span span) {
        if (span.offset() < Footer.MAGIC_BYTES || span.offset() > end) {
            throw malformed(span, "the offset lies outside the file's data");
        }
        if (span.length() > end - span.offset()) {
            throw malformed(span, span.length() + " bytes run past the footer's start, outside the file's data");
        }
        // Groups that share one index could make a small file take hours.
        if (passBytes > end) {
            throw malformed(span, "the file's " + indexes + " overlap");
        }
        checkRoom(span, span.length());
        return span;
    }

    /** Counts the checked spans of one index as loaded, or refuses them all. */
    void spend(List<Span> index) {
        long bytes = 0;
        for (Span span : index) {
            bytes += span.length();
            checkRoom(span, groupBytes + bytes);
        }
        groupBytes += bytes;
        passBytes += bytes;
    }

    private void checkRoom(Span span, long needed) {
        if (needed > maxGroupBytes) {
            throw malformed(span, "the row group's " + indexes + " are over the limit of " + maxGroupBytes + " bytes");
        }
    }

    private static MalformedDataException malformed(Span span, String problem) {
        return new MalformedDataException(Footer.FORMAT, span.offset(), problem);
    }
}
