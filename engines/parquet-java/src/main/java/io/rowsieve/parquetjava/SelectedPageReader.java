package io.rowsieve.parquetjava;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowRange;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Queue;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.filter2.columnindex.RowRanges;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a {@link FileSelection} as parquet-java's page stores, and tells which row of the file each decoded
 * one is. Pages with no selected row are not read. Decoding, and applying the predicate, are left to the caller:
 *
 * <pre>{@code
 * while (reader.nextGroup()) {
 *     // Make column or record readers over reader.pages().
 *     while (reader.nextBatch(1024, rows)) {
 *         // Decode the next rows.size() rows, and keep those that are selected.
 *     }
 * }
 * }</pre>
 *
 * <p>For one thread at a time.
 */
public final class SelectedPageReader implements AutoCloseable {
    /** A row group, by its place among the reader's, and its selected rows. */
    private record Wanted(int block, RowRange group, List<RowRange> ranges) {}

    private final ParquetFileReader file;
    private final FileSelection selection;
    private final Queue<Wanted> groups;
    private final Queue<RowRange> matching;

    private @Nullable PageReadStore pages;
    private boolean closed;

    // The rows of the pages that no batch has had yet, counted from the group's first.
    private PrimitiveIterator.OfLong rowsLeft = LongStream.empty().iterator();
    private long groupStart;

    private long[] positions = {};
    private Keys batch = Keys.longs(positions);
    private boolean allMatch;

    private SelectedPageReader(ParquetFileReader file, FileSelection selection, Queue<Wanted> groups) {
        this.file = file;
        this.selection = selection;
        this.groups = groups;
        matching = new ArrayDeque<>(selection.matchingRanges());
    }

    /**
     * Starts reading. The reader's requested schema chooses the columns, and its range of bytes or its filter the row
     * groups, as usual. The caller still owns {@code file}, and closes it after this reader.
     *
     * @param selection from pruning the same file
     * @throws IllegalArgumentException if the reader has a row group that the selection does not
     */
    public static SelectedPageReader open(ParquetFileReader file, FileSelection selection) {
        Set<RowRange> known = new HashSet<>(selection.rowGroups());
        Queue<RowRange> selected = new ArrayDeque<>(selection.rowRanges());
        Queue<Wanted> wanted = new ArrayDeque<>();
        List<BlockMetaData> blocks = file.getRowGroups();
        for (int block = 0; block < blocks.size(); block++) {
            long start = blocks.get(block).getRowIndexOffset();
            RowRange group = start < 0
                    ? null
                    : new RowRange(start, start + blocks.get(block).getRowCount());
            if (group == null || !known.contains(group)) {
                throw new IllegalArgumentException("the selection is of another file: their row groups differ");
            }
            dropUpTo(selected, start);
            List<RowRange> ranges = selected.stream()
                    .takeWhile(range -> range.start() < group.end() && group.count() > 0)
                    .toList();
            if (!ranges.isEmpty()) {
                wanted.add(new Wanted(block, group, ranges));
            }
        }
        return new SelectedPageReader(file, selection, wanted);
    }

    /**
     * Reads the pages of the next row group that has a selected row, or returns false at the end. The pages of the group
     * before are released.
     *
     * @throws IllegalStateException if this reader is closed
     */
    public boolean nextGroup() throws IOException {
        if (closed) {
            throw new IllegalStateException("the reader is closed");
        }
        release();
        Wanted next = groups.peek();
        if (next == null) {
            return false;
        }
        // Without its offset indexes parquet-java finds no page, and the whole group is read.
        boolean canSkip = file.getRowGroups().get(next.block).getColumns().stream()
                .allMatch(chunk -> chunk.getOffsetIndexReference() != null);
        RowRanges ranges = canSkip ? rangesOf(next) : RowRanges.createSingle(next.group.count());
        pages = file.readFilteredRowGroup(next.block, ranges);
        rowsLeft = ranges.iterator();
        groupStart = next.group.start();
        groups.remove();
        return true;
    }

    /**
     * Returns the current group's pages. Its column and record readers give just the rows that the batches count.
     *
     * @throws IllegalStateException unless {@link #nextGroup} last returned true
     */
    public PageReadStore pages() {
        if (pages == null) {
            throw new IllegalStateException(closed ? "the reader is closed" : "there is no current row group");
        }
        return pages;
    }

    /**
     * Starts a batch of the group's next rows, or returns false at the group's end. <b>Decode or skip all {@code
     * rows.size()} of them</b>: those that are deleted, or that lie outside the selection, are there but not selected.
     *
     * @param maxRows at least 1
     * @throws IllegalStateException as {@link #pages} does
     */
    public boolean nextBatch(int maxRows, Selection rows) {
        if (maxRows < 1) {
            throw new IllegalArgumentException("a batch needs room for a row, and has it for " + maxRows);
        }
        int room = (int) Math.min(maxRows, pages().getRowCount());
        if (positions.length < room) {
            positions = new long[room];
        }
        int size = 0;
        while (size < room && rowsLeft.hasNext()) {
            positions[size++] = groupStart + rowsLeft.nextLong();
        }
        batch = Keys.longs(positions).slice(0, size);
        rows.selectAll(size);
        if (size > 0 && positions[size - 1] - positions[0] == size - 1) {
            selection.narrow(positions[0], rows);
        } else {
            selection.narrow(batch, rows);
        }
        allMatch = isMatching(size);
        return size > 0;
    }

    /** Returns the position in the file of each row of the batch, as longs. They are valid until the next batch. */
    public Keys positions() {
        return batch;
    }

    /** Returns whether the batch lies in the {@link FileSelection#matchingRanges}, and so needs no evaluating. */
    public boolean allMatch() {
        return allMatch;
    }

    /** Releases the current pages. */
    @Override
    public void close() {
        closed = true;
        release();
    }

    private static RowRanges rangesOf(Wanted wanted) {
        RowRange group = wanted.group;
        RowRanges.Builder builder = RowRanges.builder();
        for (int at = 0; at < wanted.ranges.size(); at++) {
            RowRange range = wanted.ranges.get(at);
            long first = Math.max(range.start(), group.start()) - group.start();
            long last = Math.min(range.end(), group.end()) - 1 - group.start();
            // parquet-java 1.18.2 can give another value in place of a last range that has just one row.
            boolean isAlone = at == wanted.ranges.size() - 1 && first == last && first > 0;
            builder.addSelectedRange(isAlone ? first - 1 : first, last);
        }
        return builder.build();
    }

    private boolean isMatching(int size) {
        for (int row = 0; row < size; ) {
            dropUpTo(matching, positions[row]);
            RowRange range = matching.peek();
            if (range == null || range.start() > positions[row]) {
                return false;
            }
            while (row < size && positions[row] < range.end()) {
                row++;
            }
        }
        return size > 0;
    }

    private static void dropUpTo(Queue<RowRange> ranges, long row) {
        while (!ranges.isEmpty() && ranges.element().end() <= row) {
            ranges.remove();
        }
    }

    private void release() {
        PageReadStore open = pages;
        pages = null;
        if (open != null) {
            open.close();
        }
    }
}
