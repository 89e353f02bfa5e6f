package io.rowsieve.parquet;

import io.rowsieve.MalformedDataException;
import io.rowsieve.parquet.KnownWriters.Claim;
import io.rowsieve.predicate.internal.index.Statistics;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Walks forward through a chunk's pages, and says what can be vouched for in each. A claim counts only where the same
 * claim of the chunk would, and none does if the pages contradict each other or the chunk.
 */
final class PageCursor {
    private final ChunkIndex chunk;
    private final PageIndex pages;
    private int page;

    private PageCursor(ChunkIndex chunk, PageIndex pages) {
        this.chunk = chunk;
        this.pages = pages;
    }

    /** Returns null, and leaves a note, if the pages are not believed. */
    static @Nullable PageCursor open(ChunkIndex chunk, PageLoader loader) throws IOException {
        String problem;
        try {
            PageCursor cursor = new PageCursor(chunk, loader.load(chunk.claims()));
            problem = cursor.countsDisagree()
                    ? "their counts of nulls or NaNs contradict each other or the footer"
                    : cursor.problemWithBounds();
            if (problem == null) {
                return cursor;
            }
        } catch (MalformedDataException e) {
            problem = e.problem();
        }
        chunk.ignore("page indexes", problem);
        return null;
    }

    /** Moves to the page that holds a row of the group, and returns the row at which it ends. */
    long moveTo(long row) {
        while (pages.end(page) <= row) {
            page++;
        }
        return pages.end(page);
    }

    /** Whether the page began before a row that it holds. */
    boolean beganBefore(long row) {
        return pages.end(page) - pages.rows(page) < row;
    }

    void addStatistics(Statistics into) {
        chunk.addCounts(pages.nullCount(page), pages.rows(page), into);
        if (chunk.claims().nullCount == 0 && chunk.believes(Claim.NO_NULLS)) {
            into.noNulls();
        }
        chunk.addNaNs(pages.nanCount(page), into);
        if (pages.isNullPage(page)) {
            if (!pages.hasNullCounts()) {
                // Writers have also marked pages so when they had no statistics for them.
                chunk.ignore("marks of null pages", "no count of nulls confirms them");
            }
        } else if (chunk.hasOrderedBounds()) {
            byte[] max = pages.max(page);
            if (max.length == 0) {
                // ClickHouse has written these for strings that were too long.
                chunk.ignore("bounds of a page", "the maximum is empty");
            } else {
                chunk.setBounds(pages.min(page), max, into);
            }
        }
    }

    private boolean countsDisagree() {
        long allNulls = 0;
        for (int at = 0; at < pages.size(); at++) {
            long nulls = pages.hasNullCounts() ? pages.nullCount(at) : 0;
            long values = pages.rows(at) - nulls;
            boolean markDiffers = pages.hasNullCounts() && pages.isNullPage(at) != (values == 0);
            if (nulls < 0 || values < 0 || markDiffers || pages.nanCount(at) > values) {
                return true;
            }
            if (pages.nanCount(at) > 0 && chunk.claims().nanCount == 0) {
                return true;
            }
            allNulls += nulls;
        }
        long stated = chunk.field().nullable() ? chunk.claims().nullCount : 0;
        return pages.hasNullCounts() && stated != ColumnChunk.ABSENT && stated != allNulls;
    }

    /** Bounds that are cut wrongly, or ordered wrongly, mostly show in that the pages fall short of the chunk. */
    private @Nullable String problemWithBounds() {
        byte[] chunkMin = chunk.claims().min;
        byte[] chunkMax = chunk.claims().max;
        if (!chunk.hasOrderedBounds() || chunkMin == null || chunkMax == null) {
            return null;
        }
        ValueType type = chunk.field().type();
        boolean reachMin = false;
        boolean reachMax = false;
        for (int at = 0; at < pages.size(); at++) {
            if (!pages.isNullPage(at)) {
                byte[] min = pages.min(at);
                byte[] max = pages.max(at);
                if (!type.admits(min) || !type.admits(max) || type.compare(min, max) > 0) {
                    return "a page's bounds are no range of the column's type";
                }
                reachMin |= type.compare(min, chunkMin) <= 0
                        || (!chunk.claims().minIsExact && type.mayBeCutFrom(chunkMin, min));
                reachMax |= type.compare(max, chunkMax) >= 0
                        || (!chunk.claims().maxIsExact && type.mayBeCutFrom(chunkMax, max));
            }
        }
        return reachMin && reachMax ? null : "the pages together do not reach the bounds in the footer";
    }
}
