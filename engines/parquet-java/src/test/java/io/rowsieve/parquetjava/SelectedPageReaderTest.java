package io.rowsieve.parquetjava;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.deletes.DeletionVectorBuilder;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;

/** The adapter gives the rows that parquet-java's full scan has at the selected positions. */
class SelectedPageReaderTest {
    @Test
    void aLastRowThatIsAloneInItsPageIsRead() throws Exception {
        byte[] file = write(40, 40, 10, new Random(1));
        List<String> all = fullScan(file);
        List<String> wanted = new ArrayList<>(all.subList(10, 15));
        wanted.add(all.get(29));
        FileSelection pages = prune(file, "id BETWEEN 12 AND 27");
        assertEquals(
                wanted,
                scan(
                        file,
                        pages.without(
                                DeletionVectorBuilder.create().addRange(15, 29).build())));
        assertEquals(wanted, scan(file, pages.and(List.of(new RowRange(10, 15), new RowRange(29, 30)))));
    }

    @Test
    void randomSelectionsGiveTheRowsOfAFullScan() throws Exception {
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(seed);
            int rows = seed == 0 ? 3_000 : 150;
            byte[] file = write(rows, random.nextInt(rows / 3, rows + 1), random.nextInt(1, 20), random);
            List<String> all = fullScan(file);
            for (int trial = 0; trial < 40; trial++) {
                List<RowRange> own = new ArrayList<>();
                BitSet deleted = new BitSet();
                for (int i = random.nextInt(8); i >= 0; i--) {
                    int start = random.nextInt(rows);
                    own.add(new RowRange(start, start + 1 + (random.nextBoolean() ? 0 : random.nextInt(rows / 2))));
                    start = random.nextInt(rows);
                    deleted.set(start, start + random.nextInt(15));
                }
                DeletionVectorBuilder deletes = DeletionVectorBuilder.create();
                deleted.stream().forEach(row -> deletes.addRange(row, row + 1L));
                FileSelection pages = prune(file, "id >= " + random.nextInt(rows) + " OR id = " + random.nextInt(rows));
                FileSelection selection = trial % 4 == 0 ? pages : pages.and(own);

                List<String> wanted = new ArrayList<>();
                for (RowRange range : selection.rowRanges()) {
                    for (int row = (int) range.start(); row < range.end(); row++) {
                        if (!deleted.get(row)) {
                            wanted.add(all.get(row));
                        }
                    }
                }
                assertEquals(
                        wanted,
                        scan(file, selection.without(deletes.build())),
                        "seed " + seed + ", " + selection.rowRanges());
            }
        }
    }

    @Test
    void pagesThatAreWhollyDeletedAreNotRead() throws IOException {
        byte[] file = write(100, 100, 10, new Random(1));
        List<String> wanted = new ArrayList<>(fullScan(file));
        wanted.subList(35, 75).clear();
        ColumnChunk ids = ParquetFiles.footer(file).row_groups.get(0).columns.get(0);
        try (ParquetFileReader parquet = ParquetFiles.open(file, options -> {})) {
            int page = (int) parquet.readOffsetIndex(
                            parquet.getRowGroups().get(0).getColumns().get(0))
                    .getOffset(5);
            assertTrue(page > ids.meta_data.data_page_offset);
            Arrays.fill(file, page, page + 12, (byte) -1);
        }
        assertThrows(IOException.class, () -> fullScan(file));
        FileSelection live = prune(file, "TRUE")
                .without(DeletionVectorBuilder.create().addRange(35, 75).build());
        assertEquals(List.of(new RowRange(0, 35), new RowRange(75, 100)), live.rowRanges());
        assertEquals(wanted, scan(file, live));
    }

    /** As pyarrow writes them by default. */
    @Test
    void aFileWithoutOffsetIndexesIsReadInWholeGroups() throws IOException {
        byte[] file = ParquetFiles.editFooter(
                write(100, 50, 10, new Random(1)),
                footer -> footer.row_groups.forEach(group -> {
                    group.columns.get(1).unsetOffset_index_offset();
                    group.columns.get(1).unsetOffset_index_length();
                }));
        FileSelection live = prune(file, "TRUE")
                .without(DeletionVectorBuilder.create().addRange(0, 70).build());
        assertEquals(List.of(new RowRange(50, 100)), live.rowRanges());
        assertEquals(fullScan(file).subList(70, 80), scan(file, live.and(List.of(new RowRange(60, 80)))));
    }

    @Test
    void splitsTogetherGiveEachRowOnce() throws IOException {
        byte[] file = write(200, 40, 10, new Random(2));
        FileSelection selection = prune(file, "id >= 50");
        List<String> first = scan(file, selection, options -> options.withRange(0, file.length / 3));
        List<String> second = scan(file, selection, options -> options.withRange(file.length / 3, file.length));
        assertFalse(first.isEmpty() || second.isEmpty());
        first.addAll(second);
        assertEquals(fullScan(file).subList(50, 200), first);
    }

    @Test
    void theManualsLoop() throws IOException {
        byte[] file = write(100, 50, 10, new Random(1));
        FileSelection selection = prune(file, "id >= 90")
                .without(DeletionVectorBuilder.create().addRange(92, 99).build());
        List<Long> ids = new ArrayList<>();
        Consumer<Group> consumer = record -> ids.add(record.getLong("id", 0));
        Selection rows = new Selection();
        try (ParquetFileReader parquet = ParquetFiles.open(file, options -> {})) {
            MessageType schema = parquet.getFileMetaData().getSchema();
            MessageColumnIO columns = new ColumnIOFactory().getColumnIO(schema);
            // docs:begin parquet-java-read
            try (SelectedPageReader reader = SelectedPageReader.open(parquet, selection)) {
                while (reader.nextGroup()) {
                    var records = columns.getRecordReader(reader.pages(), new GroupRecordConverter(schema));
                    while (reader.nextBatch(1024, rows)) {
                        for (int row = 0; row < rows.size(); row++) {
                            Group record = records.read(); // every row, selected or not
                            if (rows.isSelected(row)) {
                                consumer.accept(record);
                            }
                        }
                    }
                }
            }
            // docs:end
        }
        assertEquals(List.of(90L, 91L, 99L), ids);
    }

    @Test
    void mistakesAreNamed() throws IOException {
        byte[] file = write(100, 50, 10, new Random(1));
        FileSelection other = prune(write(100, 40, 10, new Random(1)), "TRUE");
        try (ParquetFileReader parquet = ParquetFiles.open(file, options -> {})) {
            assertEquals(
                    "the selection is of another file: their row groups differ",
                    assertThrows(IllegalArgumentException.class, () -> SelectedPageReader.open(parquet, other))
                            .getMessage());
            SelectedPageReader reader = SelectedPageReader.open(parquet, prune(file, "TRUE"));
            assertThrows(IllegalStateException.class, () -> reader.nextBatch(1, new Selection()));
            assertTrue(reader.nextGroup());
            assertThrows(IllegalArgumentException.class, () -> reader.nextBatch(0, new Selection()));
            reader.close();
            assertThrows(IllegalStateException.class, reader::pages);
            assertThrows(IllegalStateException.class, reader::nextGroup);
        }
    }

    /** The columns' pages end at different rows, since long texts fill theirs early. */
    private static byte[] write(int rows, int rowsPerGroup, int rowsPerPage, Random random) {
        return ParquetFiles.write(
                "required int64 id; optional binary text (STRING); repeated int32 list;",
                rows,
                rowsPerGroup,
                options -> options.withPageRowCountLimit(rowsPerPage)
                        .withMinRowCountForPageSizeCheck(1)
                        .withMaxRowCountForPageSizeCheck(1)
                        .withPageSize(256)
                        .withDictionaryEncoding(random.nextBoolean())
                        .withWriterVersion(
                                random.nextBoolean() ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0),
                (row, id) -> {
                    row.add("id", (long) id);
                    ParquetFiles.add(row, "text", random.nextInt(4) == 0 ? null : id + "x".repeat(random.nextInt(90)));
                    for (int i = random.nextInt(4); i > 0; i--) {
                        row.add("list", random.nextInt(9));
                    }
                });
    }

    private static FileSelection prune(byte[] file, String sql) throws IOException {
        try (ParquetPruner pruner = ParquetPruner.wrap(Memory.wrap(file))) {
            return pruner.prune(RowPredicate.parse(sql));
        }
    }

    private static List<String> scan(byte[] file, FileSelection selection) throws IOException {
        return scan(file, selection, options -> {});
    }

    /** Each row's id is its position, which the reader must confirm. */
    private static List<String> scan(byte[] file, FileSelection selection, Consumer<ParquetReadOptions.Builder> options)
            throws IOException {
        List<String> kept = new ArrayList<>();
        Selection rows = new Selection();
        try (ParquetFileReader parquet = ParquetFiles.open(file, options);
                SelectedPageReader reader = SelectedPageReader.open(parquet, selection)) {
            MessageType schema = parquet.getFileMetaData().getSchema();
            while (reader.nextGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(reader.pages(), new GroupRecordConverter(schema));
                while (reader.nextBatch(1 + kept.size() % 37, rows)) {
                    boolean allMatch = true;
                    for (int row = 0; row < rows.size(); row++) {
                        Group record = records.read();
                        long id = record.getLong("id", 0);
                        assertEquals(id, reader.positions().getLong(row));
                        allMatch &= selection.matchingRanges().stream().anyMatch(r -> r.start() <= id && id < r.end());
                        if (rows.isSelected(row)) {
                            kept.add(record.toString());
                        }
                    }
                    assertEquals(allMatch, reader.allMatch());
                }
            }
        }
        return kept;
    }

    private static List<String> fullScan(byte[] file) throws IOException {
        List<String> rows = new ArrayList<>();
        try (ParquetFileReader parquet = ParquetFiles.open(file, options -> {})) {
            MessageType schema = parquet.getFileMetaData().getSchema();
            for (PageReadStore pages = parquet.readNextRowGroup(); pages != null; pages = parquet.readNextRowGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(pages, new GroupRecordConverter(schema));
                for (long left = pages.getRowCount(); left > 0; left--) {
                    rows.add(records.read().toString());
                }
            }
        }
        return rows;
    }
}
