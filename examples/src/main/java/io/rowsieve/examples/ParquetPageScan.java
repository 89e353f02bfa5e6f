package io.rowsieve.examples;

import io.rowsieve.Backend;
import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.deletes.DeletionVectorBuilder;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.filter2.columnindex.RowRanges;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Finds the pages of a Parquet file that may match, and has parquet-java read just their rows, less the deleted ones. */
public final class ParquetPageScan {
    private static final int ROWS = 200_000;
    private static final int BATCH_ROWS = 1_024;
    private static final MessageType SCHEMA =
            MessageTypeParser.parseMessageType("message orders { required int64 id; }");

    private ParquetPageScan() {}

    public static void main(String[] args) throws IOException {
        System.out.println("backend: " + Backend.current().name());
        Path file = Files.createTempFile("orders", ".parquet");
        file.toFile().deleteOnExit();
        write(file);
        DeletionVector deletes =
                DeletionVectorBuilder.create().addRange(112_000, 112_350).build();

        FileSelection selection;
        try (ParquetPruner pruner = ParquetPruner.open(file)) {
            selection = pruner.prune(RowPredicate.parse("id BETWEEN 112345 AND 112354"))
                    .without(deletes);
        }
        System.out.println("rows in the pages left: " + selection.rowsToRead() + " of " + ROWS);

        List<Long> ids = new ArrayList<>();
        try (ParquetFileReader parquet = ParquetFileReader.open(new LocalInputFile(file))) {
            scan(parquet, selection, record -> ids.add(record.getLong("id", 0)));
        }
        long matches = ids.stream().filter(id -> id >= 112_345 && id <= 112_354).count();
        System.out.println(ids.size() + " live rows were read, and " + matches + " match");
    }

    /** Hands over the selection's live rows, in order. The reader must have no filter or range of its own. */
    public static void scan(ParquetFileReader parquet, FileSelection selection, Consumer<Group> consumer)
            throws IOException {
        MessageType schema = parquet.getFileMetaData().getSchema();
        MessageColumnIO columns = new ColumnIOFactory().getColumnIO(schema);
        long[] positions = new long[BATCH_ROWS];
        Selection rows = new Selection();
        for (int group : selection.keptGroups()) {
            RowRange whole = selection.rowGroups().get(group);
            RowRanges.Builder builder = RowRanges.builder();
            for (RowRange range : selection.and(List.of(whole)).rowRanges()) {
                // parquet-java counts from the group's start, and can misread a last range that has just one row.
                long last = range.end() - 1 - whole.start();
                long first = Math.min(range.start() - whole.start(), Math.max(0, last - 1));
                builder.addSelectedRange(first, last);
            }
            RowRanges ranges = builder.build();
            try (PageReadStore pages = parquet.readFilteredRowGroup(group, ranges)) {
                RecordReader<Group> records = columns.getRecordReader(pages, new GroupRecordConverter(schema));
                for (PrimitiveIterator.OfLong rowsRead = ranges.iterator(); rowsRead.hasNext(); ) {
                    int size = 0;
                    while (size < positions.length && rowsRead.hasNext()) {
                        positions[size++] = whole.start() + rowsRead.nextLong();
                    }
                    rows.selectAll(size);
                    selection.narrow(Keys.longs(positions).slice(0, size), rows);
                    for (int row = 0; row < size; row++) {
                        Group record = records.read();
                        if (rows.isSelected(row)) {
                            consumer.accept(record);
                        }
                    }
                }
            }
        }
    }

    /** Each row's id is its position. */
    private static void write(Path file) throws IOException {
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(SCHEMA)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withRowGroupRowCountLimit(100_000)
                .withPageRowCountLimit(2_000)
                .build()) {
            for (long id = 0; id < ROWS; id++) {
                writer.write(new SimpleGroup(SCHEMA).append("id", id));
            }
        }
    }
}
