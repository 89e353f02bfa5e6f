package io.rowsieve.spark.internal.scan.parquet;

import io.rowsieve.predicate.RowRange;
import io.rowsieve.spark.internal.skip.Bounds;
import io.rowsieve.spark.internal.skip.FileStatistics;
import io.rowsieve.spark.internal.skip.Needs;
import io.rowsieve.spark.internal.skip.split.RowSets;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.roaringbitmap.RoaringBitmap;

/**
 * Guesses, from the statistics that Spark has parsed anyway, whether pruning a split would pay. So a file in which
 * nothing can be skipped costs no request. Nothing here is believed: parquet-java does not know which writers to trust.
 */
final class Glance {
    /** Picking pages out of a group makes the reader a little slower on the rest. */
    private static final double WORTHWHILE_SHARE = 0.05;

    private final OpenFile open;
    private final Predicate<FileStatistics> isNeeded;
    private final List<RowRange> ruledOut = new ArrayList<>();
    private boolean sawAll = true;

    /** {@code pushed} has the scan's columns that Spark's own filters name. */
    Glance(OpenFile open, Needs needs, List<StoredColumn> columns, Set<String> pushed) {
        this.open = open;
        this.isNeeded = needs.judge();
        for (int group = 0; group < open.groups().size(); group++) {
            for (StoredColumn column : columns) {
                look(group, column, open.hasLoadedIndexes(group) && pushed.contains(column.scansName()));
            }
        }
    }

    boolean promisesSkipping(RoaringBitmap sparksRows) {
        return RoaringBitmap.andCardinality(sparksRows, RowSets.of(ruledOut))
                > WORTHWHILE_SHARE * (double) sparksRows.getLongCardinality();
    }

    /** Whether the file has no page index or Bloom filter that only another request would show. */
    boolean sawAll() {
        return sawAll;
    }

    private void look(int group, StoredColumn column, boolean hasPagesAtHand) {
        RowRange rows = open.rowsOf(group);
        ColumnChunkMetaData chunk = column.chunkIn(open.groups().get(group));
        Statistics<?> footer = chunk.getStatistics();
        Bounds.Nulls nulls = Bounds.Nulls.counted(footer.getNumNulls(), rows.count());
        judge(
                rows,
                column,
                footer.hasNonNullValue()
                        ? new Bounds(
                                column.decode(ByteBuffer.wrap(footer.getMinBytes())),
                                column.decode(ByteBuffer.wrap(footer.getMaxBytes())),
                                nulls)
                        : new Bounds(null, null, nulls));
        sawAll &= chunk.getBloomFilterOffset() <= 0 && (hasPagesAtHand || chunk.getColumnIndexReference() == null);
        ColumnIndex index =
                hasPagesAtHand ? open.file.getColumnIndexStore(group).getColumnIndex(column.path()) : null;
        if (index != null) {
            lookAtPages(
                    rows, column, index, open.file.getColumnIndexStore(group).getOffsetIndex(column.path()));
        }
    }

    private void lookAtPages(RowRange group, StoredColumn column, ColumnIndex index, OffsetIndex pages) {
        List<ByteBuffer> least = index.getMinValues();
        List<ByteBuffer> greatest = index.getMaxValues();
        for (int page = 0; page < pages.getPageCount(); page++) {
            judge(
                    new RowRange(
                            group.start() + pages.getFirstRowIndex(page),
                            group.start() + pages.getLastRowIndex(page, group.count()) + 1),
                    column,
                    index.getNullPages().get(page)
                            ? new Bounds(null, null, Bounds.Nulls.ALL)
                            : new Bounds(
                                    column.decode(least.get(page)),
                                    column.decode(greatest.get(page)),
                                    Bounds.Nulls.ANY));
        }
    }

    private void judge(RowRange rows, StoredColumn column, Bounds bounds) {
        if (!isNeeded.test(new FileStatistics(rows.count(), Map.of(column.scansName(), bounds)))) {
            ruledOut.add(rows);
        }
    }
}
