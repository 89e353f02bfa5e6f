package io.rowsieve.examples;

import static io.rowsieve.predicate.RowPredicate.column;

import io.rowsieve.Allocator;
import io.rowsieve.Backend;
import io.rowsieve.DeletionVector;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.deletes.DeletionVectorBuilder;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.parquetjava.SelectedPageReader;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.table.BatchPredicate;
import io.rowsieve.predicate.table.ColumnType;
import io.rowsieve.predicate.table.TableSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * A whole scan of a Parquet file: prune, read, delete, filter and join. One predicate picks the pages and the rows. It
 * counts each chosen customer's orders in a range of ids.
 */
public final class ParquetPageScan {
    private static final int ROWS = 200_000;
    private static final int BATCH_ROWS = 1_024;
    private static final MessageType FILE_SCHEMA =
            MessageTypeParser.parseMessageType("message orders { required int64 id; required int64 customer; }");
    private static final TableSchema SCHEMA = TableSchema.builder()
            .add("id", ColumnType.INTEGER)
            .add("customer", ColumnType.INTEGER)
            .build();

    private ParquetPageScan() {}

    public static void main(String[] args) throws IOException {
        System.out.println("backend: " + Backend.current().name());
        Path file = Files.createTempFile("orders", ".parquet");
        file.toFile().deleteOnExit();
        write(file);
        DeletionVector deletes = DeletionVectorBuilder.create()
                .addRange(112_000, 116_000)
                .add(110_507)
                .build();
        Map<Long, String> customers = Map.of(7L, "Ada", 42L, "Grace");
        long[] customerIds = customers.keySet().stream().mapToLong(id -> id).toArray();
        JoinFilter join = JoinFilter.builder(Allocator.heap())
                .add(Keys.longs(customerIds))
                .build();
        RowPredicate where = RowPredicate.parse("id BETWEEN 110500 AND 119499");

        // Prune, by the join's keys too.
        FileSelection selection;
        try (ParquetPruner pruner = ParquetPruner.open(file)) {
            selection = pruner.prune(where.and(column("customer").in(join))).without(deletes);
        }
        System.out.println("rows in the pages left: " + selection.rowsToRead() + " of " + ROWS);

        BatchPredicate filter = BatchPredicate.bind(where, SCHEMA);
        long[][] values = new long[2][BATCH_ROWS];
        Selection rows = new Selection();
        int[] rowIds = new int[BATCH_ROWS];
        Map<String, Integer> orders = new TreeMap<>();
        try (ParquetFileReader parquet = ParquetFileReader.open(new LocalInputFile(file));
                SelectedPageReader reader = SelectedPageReader.open(parquet, selection)) {
            while (reader.nextGroup()) {
                ColumnReader[] columns =
                        columnsOf(reader, parquet.getFileMetaData().getCreatedBy());
                // Read. The deleted rows are already not selected.
                while (reader.nextBatch(BATCH_ROWS, rows)) {
                    Keys ids = decode(columns[0], values[0], rows.size());
                    Keys buyers = decode(columns[1], values[1], rows.size());
                    // Filter, unless the statistics have shown that every row passes.
                    if (!reader.allMatch()) {
                        filter.narrow(new Keys[] {ids, buyers}, rows);
                    }
                    // Join. A filter of many keys may pass a few rows that the table then lacks.
                    join.mightContain(buyers, rows);
                    for (int i = 0, count = rows.toRowIds(rowIds); i < count; i++) {
                        String name = customers.get(values[1][rowIds[i]]);
                        if (name != null) {
                            orders.merge(name, 1, Integer::sum);
                        }
                    }
                }
            }
        }
        System.out.println("orders: " + orders);
    }

    private static ColumnReader[] columnsOf(SelectedPageReader reader, String createdBy) {
        ColumnReadStore store = new ColumnReadStoreImpl(
                reader.pages(), new DummyRecordConverter(FILE_SCHEMA).getRootConverter(), FILE_SCHEMA, createdBy);
        ColumnReader[] columns = new ColumnReader[FILE_SCHEMA.getColumns().size()];
        int at = 0;
        for (ColumnDescriptor column : FILE_SCHEMA.getColumns()) {
            columns[at++] = store.getColumnReader(column);
        }
        return columns;
    }

    private static Keys decode(ColumnReader column, long[] values, int count) {
        for (int row = 0; row < count; row++) {
            values[row] = column.getLong();
            column.consume();
        }
        return Keys.longs(values).slice(0, count);
    }

    /** Each order's id is its position, and a hundred customers take turns. */
    private static void write(Path file) throws IOException {
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(FILE_SCHEMA)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withRowGroupRowCountLimit(100_000)
                .withPageRowCountLimit(2_000)
                .build()) {
            for (long id = 0; id < ROWS; id++) {
                writer.write(new SimpleGroup(FILE_SCHEMA).append("id", id).append("customer", id % 100));
            }
        }
    }
}
