package io.rowsieve.predicate;

import java.util.List;
import java.util.Locale;

/**
 * Why a row group need not be read. Immutable and thread-safe.
 *
 * @param reason the kind of evidence
 * @param columns the dotted names of the columns that gave it; empty if it came from none
 */
public record Skip(Reason reason, List<String> columns) {
    /** Copies the list. */
    public Skip {
        columns = List.copyOf(columns);
    }

    /** Returns a phrase such as {@code bloom filter of id}. */
    @Override
    public String toString() {
        String phrase = reason.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return columns.isEmpty() ? phrase : phrase + " of " + String.join(", ", columns);
    }

    /** The kinds of evidence. Later versions may add more. Immutable. */
    public enum Reason {
        /** No row of this schema could match, as with {@code x = NULL}, or {@code x = 2.5} on integers. */
        NEVER_TRUE,
        /** The statistics of the whole file. */
        FILE_STATISTICS,
        /** The statistics of the group's ORC stripe. */
        STRIPE_STATISTICS,
        /** The group's own statistics, or in Parquet those of its pages. */
        ROW_GROUP_STATISTICS,
        /** Statistics allowed a match, and a Bloom filter ruled it out. */
        BLOOM_FILTER,
        /** None of its rows is in the caller's own selection, or split. */
        NOT_SELECTED,
        /** A deletion vector holds all its remaining rows. */
        DELETED,
        /** Statistics allowed a match, and no entry of a dictionary is one. */
        DICTIONARY
    }
}
