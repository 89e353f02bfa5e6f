package io.rowsieve.predicate;

import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.util.List;
import java.util.Optional;

/**
 * The rows of a file that are left to read. They include every match, and the reader still has to apply the predicate
 * to them. Immutable and thread-safe, and valid after the file is closed. Not for callers to implement.
 */
public interface FileSelection {
    /** Returns the rows of every row group of the file, kept or not. */
    List<RowRange> rowGroups();

    /** Returns the numbers of the groups to read, ascending, in a new array. */
    int[] keptGroups();

    /**
     * Returns why a group is skipped, or nothing if it is kept.
     *
     * @throws IndexOutOfBoundsException if there is no such group
     */
    Optional<Skip> skip(int rowGroup);

    /**
     * Returns the rows to read, ascending, with neighbours joined. Parquet's page indexes can leave just a part of a kept
     * group. Deleted rows may lie among them.
     */
    List<RowRange> rowRanges();

    /** Returns the number of rows in {@link #rowRanges}. */
    long rowsToRead();

    /**
     * Returns those of the {@link #rowRanges} in which statistics show the predicate to be true for every row, so that
     * the reader need not evaluate it. Wherever there is a doubt, the rows are left out. Deleted rows may lie among them.
     */
    List<RowRange> matchingRanges();

    /** Returns the rows that are also in the caller's ranges, which may overlap and come in any order. */
    FileSelection and(List<RowRange> ranges);

    /**
     * Returns this selection without the deleted rows. A group with no live row left is skipped. Where a reader can skip
     * pages, the runs of deleted rows that may cover one leave the {@link #rowRanges}. Scattered deleted rows are taken
     * out by {@code narrow}, so the vector's memory must stay open while that is called.
     */
    FileSelection without(DeletionVector deletes);

    /**
     * Removes from a batch the rows that are outside this selection or deleted, given each row's position in the file. It
     * is right for any batch, and the only form for a reader that skips rows, as one does that reads {@link #rowRanges}.
     *
     * @param positions plain ints or longs in any order, counted from the start of the file and not of a row group. Only
     *     those of selected rows are read
     * @throws IllegalArgumentException if the column has another type or size, or a selected row's position is null or
     *     negative; the selection is then unchanged
     */
    void narrow(Keys positions, Selection rows);

    /**
     * As {@link #narrow(Keys, Selection)}, for a batch with no gap: row {@code i} has position {@code firstPosition + i}.
     *
     * @param firstPosition the position in the file of the batch's row 0
     * @throws IllegalArgumentException if {@code firstPosition} is negative
     */
    void narrow(long firstPosition, Selection rows);

    /** Returns up to 100 sentences on indexes that were damaged or distrusted, and literals that could not be used. */
    List<String> notes();

    /** Returns how many bytes pruning read, beyond those that opened the file. */
    long bytesRead();
}
