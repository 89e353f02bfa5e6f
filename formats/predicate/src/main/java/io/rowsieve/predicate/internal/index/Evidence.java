package io.rowsieve.predicate.internal.index;

import io.rowsieve.BloomFilter;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.internal.bind.Bound;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.PaddedText;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One column's statistics and filter for the rows being judged, fetched on first use and shared by its terms. */
final class Evidence {
    final Column column;
    final Domain domain;
    final int slot;

    /** The column in a term's sets of NaN columns. It is in none if it holds no NaN, or comes after the first 64. */
    final long nanBit;

    /** Whether some term has a question for the column's filters. */
    boolean hasList;

    private final Notes notes;
    private final Statistics statistics = new Statistics();
    private boolean hasStatistics;
    private boolean hasFilter;
    private @Nullable BloomFilter filter;

    Evidence(Bound.Subject subject, Notes notes) {
        column = subject.column();
        domain = subject.domain();
        slot = subject.slot();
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
            if (statistics.runBackwards(domain)) {
                notes.add("bounds of " + column.name() + " are ignored where the minimum is above the maximum");
                statistics.clearBounds();
            }
            if (domain.mayLackPadding() && statistics.max.known && statistics.max.object instanceof byte[] text) {
                // A minimum without its padding is only the lower for that.
                statistics.max.set(PaddedText.upperLimit(PaddedText.pad(text, domain.paddedLength())));
            }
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
