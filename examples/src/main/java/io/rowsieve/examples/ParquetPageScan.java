package io.rowsieve.examples;

import io.rowsieve.Backend;
import io.rowsieve.DeletionVector;
import io.rowsieve.Selection;
import io.rowsieve.deletes.DeletionVectorBuilder;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Finds the pages of a Parquet file that may match, and has parquet-java read just their rows, less the deleted ones. */
public final class ParquetPageScan {
    private static final int ROWS = 200_000;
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

        long read = 0;
        long matches = 0;
        try (ParquetFileReader parquet = ParquetFileReader.open(new LocalInputFile(file))) {
            for (int group : selection.keptGroups()) {
                try (PageReadStore pages = parquet.readFilteredRowGroup(group, liveRows(selection, group))) {
                    RecordReader<Group> records = new ColumnIOFactory()
                            .getColumnIO(SCHEMA)
                            .getRecordReader(pages, new GroupRecordConverter(SCHEMA));
                    for (long left = pages.getRowCount(); left > 0; left--, read++) {
                        long id = records.read().getLong("id", 0);
                        matches += id >= 112_345 && id <= 112_354 ? 1 : 0;
                    }
                }
            }
        }
        System.out.println(read + " live rows were read, and " + matches + " match");
    }

    /** parquet-java counts rows from the start of their group. */
    private static RowRanges liveRows(FileSelection selection, int group) {
        RowRange whole = selection.rowGroups().get(group);
        RowRanges.Builder live = RowRanges.builder();
        Selection rows = new Selection();
        for (RowRange range : selection.and(List.of(whole)).rowRanges()) {
            rows.selectAll(Math.toIntExact(range.count()));
            selection.narrow(range.start(), rows);
            for (int row : rows.toRowIds()) {
                live.addSelectedRow(range.start() - whole.start() + row);
            }
        }
        return live.build();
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
