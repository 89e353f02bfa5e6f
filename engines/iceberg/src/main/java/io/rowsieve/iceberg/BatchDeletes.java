package io.rowsieve.iceberg;

import io.rowsieve.Selection;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.apache.iceberg.data.DeleteFilter;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.util.Pair;
import org.jspecify.annotations.Nullable;

/**
 * Applies a {@link DeleteFilter} to columnar batches, with the contracts of {@code ColumnarBatchUtil} in Iceberg's
 * Spark module.
 *
 * <p>Row {@code i} of a batch has position {@code firstPosition + i}, which matters only if the filter has
 * position deletes. {@code rowAt} gives row {@code i} to the equality deletes, and may return one reused object. It is
 * called only if there are such deletes, and not for rows deleted by position. The filter's delete count rises by one
 * for each deleted row. A null filter deletes nothing.
 *
 * <p>Any {@link PositionDeleteIndex} works; a {@link DeletionVectorIndex} is the fast one. An instance holds scratch
 * space, so it is for one thread at a time; the static method needs none. A negative size is an {@link
 * IllegalArgumentException}.
 */
public final class BatchDeletes {
    /** They do from Iceberg 1.12. */
    private static final boolean INDEXES_WALK_RANGES = Arrays.stream(PositionDeleteIndex.class.getMethods())
            .anyMatch(method -> method.getName().equals("forEachInRange"));

    private final Selection live = new Selection();

    private BatchDeletes() {}

    /** Returns an instance for one reader. */
    public static BatchDeletes create() {
        return new BatchDeletes();
    }

    /**
     * Returns a new array of {@code batchSize} entries, the ascending ids of the live rows followed by zeros, and the
     * number of live rows. Returns null if no row of the batch is deleted.
     */
    public <T> @Nullable Pair<int[], Integer> buildRowIdMapping(
            IntFunction<T> rowAt, @Nullable DeleteFilter<T> deletes, long firstPosition, int batchSize) {
        live.selectAll(batchSize);
        if (removeDeleted(rowAt, deletes, firstPosition, live) == 0) {
            return null;
        }
        int[] rowIds = new int[batchSize];
        return Pair.of(rowIds, live.toRowIds(rowIds));
    }

    /** Returns a new array of {@code batchSize} entries, true for each deleted row. */
    public <T> boolean[] buildIsDeleted(
            IntFunction<T> rowAt, @Nullable DeleteFilter<T> deletes, long firstPosition, int batchSize) {
        live.selectAll(batchSize);
        boolean[] isDeleted = new boolean[batchSize];
        if (removeDeleted(rowAt, deletes, firstPosition, live) > 0) {
            live.invert();
            live.toBooleans(isDeleted);
        }
        return isDeleted;
    }

    /**
     * Takes the deleted rows out of the caller's own selection, which a Bloom filter can then narrow further. Rows that
     * are not selected are neither examined nor counted.
     *
     * @return the number of rows that were selected and no longer are
     */
    public static <T> int removeDeleted(
            IntFunction<T> rowAt, @Nullable DeleteFilter<T> deletes, long firstPosition, Selection rows) {
        if (deletes == null || rows.size() == 0) {
            return 0;
        }
        int removed = removeByPosition(deletes.deletedRowPositions(), firstPosition, rows);
        if (deletes.hasEqDeletes()) {
            removed += removeByEquality(rowAt, deletes.eqDeletedRowFilter(), rows);
        }
        // Iceberg's counter has no bulk add.
        for (int i = 0; i < removed; i++) {
            deletes.incrementDeleteCount();
        }
        return removed;
    }

    private static int removeByPosition(@Nullable PositionDeleteIndex index, long start, Selection rows) {
        if (index == null) {
            return 0;
        }
        if (index instanceof DeletionVectorIndex ours) {
            return ours.vector().removeDeleted(start, rows);
        }
        int before = rows.count();
        if (INDEXES_WALK_RANGES) {
            index.forEachInRange(start, start + rows.size(), position -> rows.remove((int) (position - start)));
        } else {
            for (int row = 0; row < rows.size(); row++) {
                if (index.isDeleted(start + row)) {
                    rows.remove(row);
                }
            }
        }
        return before - rows.count();
    }

    private static <T> int removeByEquality(IntFunction<T> rowAt, Predicate<T> keep, Selection rows) {
        int removed = 0;
        for (int row = 0; row < rows.size(); row++) {
            if (rows.isSelected(row) && !keep.test(rowAt.apply(row))) {
                rows.remove(row);
                removed++;
            }
        }
        return removed;
    }
}
