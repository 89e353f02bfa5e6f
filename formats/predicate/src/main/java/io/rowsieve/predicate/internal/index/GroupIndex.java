package io.rowsieve.predicate.internal.index;

import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.predicate.Column;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What a file says about the rows being judged: a row group, a stripe or the whole file. Each method is called at most
 * once a column in a judgement, and only when the answer can matter. On damage, add a note and answer "unknown".
 */
@FunctionalInterface
public interface GroupIndex {
    /** Adds what is known of the column to statistics that know nothing. */
    void statistics(Column column, Statistics into) throws IOException;

    /** Returns whether the column's statistics are those of the last judgement, and need not be asked for again. */
    default boolean isUnchanged(Column column) {
        return false;
    }

    /** Returns the column's filter, or null. It is used only until the judgement ends. */
    default @Nullable BloomFilter filter(Column column) throws IOException {
        return null;
    }

    /** Returns whether all the column's values are believed to be in a dictionary. It reads nothing. */
    default boolean hasDictionary(Column column) {
        return false;
    }

    /** Returns that dictionary, or null. Decimals are unscaled, and may have any scale. */
    default @Nullable Keys dictionary(Column column) throws IOException {
        return null;
    }
}
