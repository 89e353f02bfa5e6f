package io.rowsieve.predicate.internal;

import io.rowsieve.BloomFilter;
import io.rowsieve.predicate.Column;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One column's statistics and filter for the rows being judged, fetched on first use and shared by its terms. */
final class Evidence {
    final Column column;
    final Domain domain;

    /** The column's place among those that the predicate names. */
    final int slot;

    /** The column in a term's sets of NaN columns. It is in none if it holds no NaN, or comes after the first 64. */
    final long nanBit;

    private final Notes notes;
    private final Statistics statistics = new Statistics();
    private boolean hasStatistics;
    private boolean hasFilter;
    private @Nullable BloomFilter filter;

    Evidence(Column column, Domain domain, int slot, Notes notes) {
        this.column = column;
        this.domain = domain;
        this.slot = slot;
        nanBit = domain.isFloatingPoint() && slot < Long.SIZE ? 1L << slot : 0;
        this.notes = notes;
    }

    void forget() {
        hasStatistics = false;
        hasFilter = false;
        filter = null;
    }

    Statistics statistics(GroupIndex index) throws IOException {
        if (!hasStatistics) {
            statistics.clear();
            index.statistics(column, statistics);
            if (!statistics.mayHaveValues && !statistics.mayHaveNulls) {
                // Hive's compactor wrote such empty statistics for groups that have rows.
                statistics.clear();
            }
            if (domain.runsBackwards(statistics)) {
                notes.add("bounds of " + column.name() + " are ignored where the minimum is above the maximum");
                statistics.clearBounds();
            }
            domain.allowForPadding(statistics);
            statistics.mayHaveNaN &= domain.isFloatingPoint();
            hasStatistics = true;
        }
        return statistics;
    }

    @Nullable
    BloomFilter filter(GroupIndex index) throws IOException {
        if (!hasFilter) {
            filter = index.filter(column);
            hasFilter = true;
        }
        return filter;
    }
}
