package io.rowsieve.predicate;

import io.rowsieve.BloomFilter;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * An opened ORC or Parquet file, of which only metadata and indexes are ever read. For one thread at a time. Closing it
 * closes what it opened itself, and never a caller's memory or reader; reading after that is an {@link
 * IllegalStateException}. Not for callers to implement.
 */
public interface PrunableFile extends Closeable {
    /** Returns what the file says about the software that wrote it, for display. */
    String writer();

    /** Returns the number of rows. */
    long rowCount();

    /** Returns the columns that a predicate can name, in the file's order. */
    List<Column> columns();

    /** Returns the rows of each row group. Groups are numbered from 0 through the file. */
    List<RowRange> rowGroups();

    /**
     * From now on, believes this file's indexes only if every writer that it names is a release known to write them
     * right. Otherwise its groups are kept, with a {@linkplain FileSelection#notes note}, and it gives no filter. Without
     * this call, indexes are believed unless a fault is known.
     *
     * @return this file
     * @throws UnsupportedOperationException if this is not one of Rowsieve's pruners
     */
    default PrunableFile cautious() {
        throw new UnsupportedOperationException(getClass().getName() + " has no cautious mode");
    }

    /**
     * Returns the row groups that may hold a row for which the predicate is true. Whatever cannot be judged, a damaged
     * index included, keeps its groups and leaves a {@linkplain FileSelection#notes note}.
     *
     * @throws IllegalArgumentException if a column is unknown or ambiguous, or the predicate is nested too deeply
     * @throws IOException if reading fails or is interrupted; the file stays open
     */
    FileSelection prune(RowPredicate predicate) throws IOException;

    /**
     * Returns the Bloom filter of one of {@link #columns} in one row group; empty if there is none, or it is damaged or
     * not to be trusted. It must not be changed, and is valid until this file, or the memory under it, is closed.
     *
     * @throws IllegalArgumentException if the column is not one of this file
     * @throws IndexOutOfBoundsException if there is no such group
     * @throws IOException if reading fails
     */
    Optional<BloomFilter> bloomFilter(Column column, int rowGroup) throws IOException;

    /** Returns how many bytes have been read from the file so far, those that opened it included. */
    long bytesRead();
}
