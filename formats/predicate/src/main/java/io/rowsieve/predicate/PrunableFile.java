package io.rowsieve.predicate;

import io.rowsieve.BloomFilter;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * An opened ORC or Parquet file, of which only metadata, indexes and dictionaries are read. For one thread at a time. Closing it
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
     * From now on, believes a writer only up to its last release that was checked, and not at all if it names no
     * release. Without this call, later releases of a checked writer are believed too.
     *
     * @return this file
     */
    PrunableFile cautious();

    /**
     * From now on, believes a writer's indexes although they have not been checked, also in cautious mode. Its known
     * faults still count. Without this call, an unchecked index keeps its rows, gives no filter, and leaves a {@linkplain
     * FileSelection#notes note} that has the name to give here. Call it once for each writer that you know to be right:
     * a name that is not one of this file's writers changes nothing.
     *
     * @param name a program's name without its version, such as {@code "parquet-go"}, in any case
     * @return this file
     */
    PrunableFile trustWriter(String name);

    /**
     * Sets what a column means when a predicate names it and this file lacks it. It starts as an error.
     *
     * @return this file
     */
    PrunableFile missingColumns(MissingColumns meaning);

    /**
     * From now on, prunes for an engine that compares floats in just this way. Without this call it allows for all the
     * ways at once, and so a one-sided comparison keeps any rows that may hold a NaN.
     *
     * @return this file
     */
    PrunableFile nanOrder(NanOrder order);

    /**
     * Returns the rows that may be ones for which the predicate is true. Whatever cannot be judged, a damaged
     * or unchecked index included, keeps its groups and leaves a {@linkplain FileSelection#notes note}.
     *
     * @throws IllegalArgumentException if a column is unknown or ambiguous, or the predicate is nested too deeply
     * @throws IOException if reading fails or is interrupted; the file stays open
     */
    FileSelection prune(RowPredicate predicate) throws IOException;

    /**
     * As {@link #prune(RowPredicate)}, for some row groups, in any order. Only their indexes are read, and the other
     * groups are {@linkplain Skip.Reason#NOT_SELECTED not selected}.
     *
     * @throws IndexOutOfBoundsException if there is no such group
     */
    FileSelection prune(RowPredicate predicate, int[] rowGroups) throws IOException;

    /**
     * Returns the rows of some row groups in the order in which {@code ORDER BY ... LIMIT} should read them: first the
     * part whose bounds allow the greatest value of a column, or else the least. A part is a group, or in Parquet one
     * of the column's pages. Those without a believed bound come last. Nulls and NaN take no part in the order, so
     * <b>skip by {@link #prune} alone</b>, once the first parts have given a value to beat.
     *
     * @throws IllegalArgumentException if the column is not one of this file
     * @throws IndexOutOfBoundsException if there is no such group
     * @throws IOException if reading fails
     */
    List<RowRange> bestFirst(Column column, boolean greatest, int[] rowGroups) throws IOException;

    /**
     * Returns the row groups that belong to a range of the file's bytes, as its own library assigns them: in ORC those of
     * the stripes that start in it, and in Parquet those whose middle lies in it. Ranges that cover the file once give
     * each group once. Nothing is read.
     *
     * @throws IllegalArgumentException if the offset or the length is negative
     * @throws io.rowsieve.MalformedDataException if the footer is damaged where it places a group
     */
    int[] groupsOfSplit(long offset, long length);

    /**
     * Returns a copy of the file's last bytes, from its footer on; in ORC, from its stripe statistics. An engine can cache
     * them, and give them to the pruner's {@code wrap} to open the file again without a read.
     *
     * @throws IOException if reading fails
     */
    byte[] tail() throws IOException;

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
