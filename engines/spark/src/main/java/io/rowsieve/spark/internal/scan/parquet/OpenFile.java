package io.rowsieve.spark.internal.scan.parquet;

import io.rowsieve.predicate.PositionalReader;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.spark.internal.catalyst.Insides;
import io.rowsieve.spark.internal.skip.split.RowSets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.internal.filter2.columnindex.ColumnIndexStore;
import org.apache.parquet.internal.filter2.columnindex.RowRanges;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.spark.sql.execution.datasources.parquet.ParquetColumn;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.types.StructField;
import org.roaringbitmap.RoaringBitmap;

/** The insides of a reader that Spark has just opened: its file, its columns, and the rows that it is set to read. */
final class OpenFile {
    /** Those in whose pages Spark is known to skip rightly. Before 4.3 it gives wrong values from delta-encoded ones. */
    private static final Set<String> SKIPPABLE =
            Set.of("PLAIN", "PLAIN_DICTIONARY", "RLE_DICTIONARY", "RLE", "BIT_PACKED");

    final ParquetFileReader file;

    private final VectorizedParquetRecordReader reader;

    /** For each of the file reader's groups, the rows that Spark's own filters leave, or null if it has none. */
    private final List<?> pushedRanges;

    OpenFile(VectorizedParquetRecordReader reader) {
        this.reader = reader;
        file = Insides.get(Insides.get(reader, "reader", Object.class), "reader", ParquetFileReader.class);
        pushedRanges = Insides.get(file, "blockRowRanges", List.class);
    }

    /** Finds a column by its place among those that Spark asked for, so that names, ids and case are Spark's matter. */
    Optional<StoredColumn> find(StructField column, int ordinal) {
        ParquetColumn read = Insides.get(reader, "parquetColumn", ParquetColumn.class)
                .children()
                .apply(ordinal);
        if (read.descriptor().isEmpty()) {
            return Optional.empty();
        }
        // A column that the file lacks is null, or has a default.
        return file.getFileMetaData().getSchema().getColumns().stream()
                .filter(leaf -> leaf.equals(read.descriptor().get()) && leaf.getMaxRepetitionLevel() == 0)
                .map(leaf -> new StoredColumn(column.name(), ColumnPath.get(leaf.getPath()), leaf.getPrimitiveType()))
                .filter(stored -> stored.isReadAsItIs(column.dataType()))
                .findFirst();
    }

    boolean rebasesOldTimes() {
        return Insides.get(reader, "datetimeRebaseMode", Object.class)
                .toString()
                .equals("LEGACY");
    }

    Configuration configuration() {
        return Insides.get(file, "file", HadoopInputFile.class).getConfiguration();
    }

    List<BlockMetaData> groups() {
        return file.getRowGroups();
    }

    RowRange rowsOf(int group) {
        BlockMetaData block = groups().get(group);
        return new RowRange(block.getRowIndexOffset(), block.getRowIndexOffset() + block.getRowCount());
    }

    /** Whether Spark has read the group's page indexes, for the columns that its own filters name. */
    boolean hasLoadedIndexes(int group) {
        return pushedRanges.get(group) != null;
    }

    RoaringBitmap sparksRows() {
        List<RowRange> rows = new ArrayList<>();
        for (int group = 0; group < groups().size(); group++) {
            RowRange all = rowsOf(group);
            if (hasLoadedIndexes(group)) {
                for (RowRanges.Range range : ((RowRanges) pushedRanges.get(group)).getRanges()) {
                    rows.add(new RowRange(all.start() + range.from, all.start() + range.to + 1));
                }
            } else {
                rows.add(all);
            }
        }
        return RowSets.of(rows);
    }

    /** Reads through the stream that is open already. The file reader seeks before each read of its own. */
    PositionalReader bytes(long size) {
        SeekableInputStream stream = Insides.get(file, "f", SeekableInputStream.class);
        return new PositionalReader() {
            @Override
            public long byteSize() {
                return size;
            }

            @Override
            public void readFully(long position, byte[] target, int offset, int length) throws IOException {
                stream.seek(position);
                stream.readFully(target, offset, length);
            }
        };
    }

    /** Widens rows to what Spark's reader can be trusted to pick out of each group. */
    RoaringBitmap readable(RoaringBitmap rows) {
        List<RowRange> widened = new ArrayList<>();
        for (int group = 0; group < groups().size(); group++) {
            RowRange all = rowsOf(group);
            List<RowRange> wanted = RowSets.toRanges(RowSets.within(rows, all));
            Optional<NavigableSet<Long>> cuts =
                    wanted.isEmpty() || wanted.equals(List.of(all)) ? Optional.empty() : onlyCutsOf(group);
            for (RowRange range : wanted) {
                widened.add(cuts.map(at -> new RowRange(
                                Objects.requireNonNull(at.floor(range.start())),
                                Objects.requireNonNull(at.ceiling(range.end()))))
                        .orElse(range));
            }
        }
        return RowSets.of(widened);
    }

    /** Gives the rows at which a range may start or end, unless any will do. Without offset indexes no page is found. */
    private Optional<NavigableSet<Long>> onlyCutsOf(int group) {
        RowRange all = rowsOf(group);
        NavigableSet<Long> ends = new TreeSet<>(List.of(all.start(), all.end()));
        NavigableSet<Long> cuts = null;
        Map<?, ?> requested = Insides.get(file, "paths", Map.class);
        for (ColumnChunkMetaData chunk : groups().get(group).getColumns()) {
            if (!requested.containsKey(chunk.getPath())) {
                continue;
            }
            OffsetIndex pages;
            try {
                pages = file.getColumnIndexStore(group).getOffsetIndex(chunk.getPath());
            } catch (ColumnIndexStore.MissingOffsetIndexException none) {
                return Optional.of(ends);
            }
            if (!chunk.getEncodings().stream().map(Encoding::name).allMatch(SKIPPABLE::contains)) {
                NavigableSet<Long> starts = new TreeSet<>(ends);
                IntStream.range(0, pages.getPageCount())
                        .forEach(page -> starts.add(all.start() + pages.getFirstRowIndex(page)));
                starts.retainAll(cuts == null ? starts : cuts);
                cuts = starts;
            }
        }
        return Optional.ofNullable(cuts);
    }
}
