package io.rowsieve.spark.internal.scan.parquet;

import io.rowsieve.predicate.RowRange;
import io.rowsieve.spark.internal.catalyst.Insides;
import io.rowsieve.spark.internal.skip.split.RowSets;
import io.rowsieve.spark.internal.skip.split.SplitRows;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.internal.filter2.columnindex.RowRanges;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.roaringbitmap.RoaringBitmap;

/**
 * Spark's reader, fed with the pages of chosen rows. It takes each store of pages for a row group, and learns from the
 * store where the rows lie in the file, so the row index stays right. For one thread.
 */
final class ChosenRowsReader extends RecordReader<Void, Object> {
    /** Rows of one of the file reader's groups. */
    private record Piece(int group, RowRanges rows) {}

    private final VectorizedParquetRecordReader reader;
    private final OpenFile open;
    private final SplitRows rows;
    private final Queue<Piece> round = new ArrayDeque<>();
    private long leftInPiece;

    ChosenRowsReader(VectorizedParquetRecordReader reader, OpenFile open, SplitRows rows) {
        this.reader = reader;
        this.open = open;
        this.rows = rows;
        // Whatever a release may lack is tried before the reader is changed.
        Insides.get(reader, "totalRowCount", Long.class);
        Class<?> source = Insides.field(reader, "reader").getType();
        if (!Arrays.stream(source.getMethods())
                .allMatch(method -> Set.of("readNextRowGroup", "close").contains(method.getName()))) {
            throw new LinkageError(source + " is not as expected");
        }
        Insides.set(
                reader,
                "reader",
                Proxy.newProxyInstance(source.getClassLoader(), new Class<?>[] {source}, (proxy, method, arguments) -> {
                    if (method.getName().equals("readNextRowGroup")) {
                        Piece next = round.remove();
                        return open.file.readFilteredRowGroup(next.group, next.rows);
                    }
                    open.file.close();
                    return null;
                }));
        // It is never asked for more than was chosen, and that is not known in advance.
        Insides.set(reader, "totalRowCount", Long.MAX_VALUE);
    }

    @Override
    public boolean nextKeyValue() throws IOException {
        if (leftInPiece == 0) {
            if (round.isEmpty()) {
                cutIntoPieces(rows.nextRound());
            }
            if (round.isEmpty()) {
                return false;
            }
            leftInPiece = round.element().rows.rowCount();
        }
        boolean hasBatch = reader.nextKeyValue();
        leftInPiece -= reader.resultBatch().numRows();
        return hasBatch;
    }

    private void cutIntoPieces(RoaringBitmap chosen) {
        for (int group = 0; group < open.groups().size(); group++) {
            RowRange all = open.rowsOf(group);
            List<RowRange> ranges = RowSets.toRanges(RowSets.within(chosen, all));
            if (!ranges.isEmpty()) {
                round.add(new Piece(
                        group,
                        RowRanges.create(
                                all.count(), IntStream.range(0, ranges.size()).iterator(), new AsPages(ranges, all))));
            }
        }
    }

    /** Before parquet-java 1.18, the only way to make its ranges is from the pages of an offset index. */
    private record AsPages(List<RowRange> ranges, RowRange group) implements OffsetIndex {
        @Override
        public int getPageCount() {
            return ranges.size();
        }

        @Override
        public long getFirstRowIndex(int page) {
            return ranges.get(page).start() - group.start();
        }

        @Override
        public long getLastRowIndex(int page, long groupRows) {
            return ranges.get(page).end() - 1 - group.start();
        }

        @Override
        public long getOffset(int page) {
            throw new UnsupportedOperationException("ranges have no bytes");
        }

        @Override
        public int getCompressedPageSize(int page) {
            throw new UnsupportedOperationException("ranges have no bytes");
        }
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {
        throw new IllegalStateException("Spark has opened the reader already");
    }

    @Override
    public Void getCurrentKey() {
        return reader.getCurrentKey();
    }

    @Override
    public Object getCurrentValue() {
        return reader.getCurrentValue();
    }

    @Override
    public float getProgress() {
        return reader.getProgress();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
