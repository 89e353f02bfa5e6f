package io.rowsieve.predicate.internal.index;

import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.internal.bind.Bound;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.PaddedText;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column's statistics, filter and dictionary for the rows being judged, fetched on first use and shared by its terms. */
final class Evidence {
    /** In comparisons of a number: some tens of milliseconds. A wide predicate could take hours over a dictionary. */
    private static final double MAX_DICTIONARY_WORK = 1 << 26;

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
    private boolean hasDictionary;
    private @Nullable Keys dictionary;
    private double dictionaryWork;

    private Evidence(Bound.Subject subject, Notes notes) {
        column = subject.column();
        domain = subject.domain();
        slot = subject.slot();
        nanBit = domain.isFloatingPoint() && slot < Long.SIZE ? 1L << slot : 0;
        this.notes = notes;
    }

    /** One for each slot. */
    static Evidence[] of(List<Bound.Subject> subjects, Notes notes) {
        return subjects.stream().map(subject -> new Evidence(subject, notes)).toArray(Evidence[]::new);
    }

    void forget() {
        hasStatistics = false;
        hasFilter = false;
        filter = null;
        hasDictionary = false;
        dictionary = null;
        dictionaryWork = 0;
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

    /** Returns the dictionary for one more pass at such a cost an entry, or null. */
    @Nullable
    Keys dictionaryToTest(GroupIndex index, double cost) throws IOException {
        if (!hasDictionary) {
            dictionary = index.dictionary(column);
            hasDictionary = true;
        }
        dictionaryWork += dictionary == null ? 0 : dictionary.size() * cost;
        if (dictionaryWork > MAX_DICTIONARY_WORK) {
            notes.add("a dictionary of " + column.name() + " is too large for so many terms, and some were not tested");
            return null;
        }
        return dictionary;
    }
}
