package io.rowsieve.tests.pruning;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.Memory;
import io.rowsieve.deletes.DeletionVectorBuilder;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import javax.tools.ToolProvider;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example's own source, which is the manual's recipe, gives the rows that parquet-java's full scan has there. */
@Tag("once")
class PageScanExampleTest {
    private static final String SOURCE = "../examples/src/main/java/io/rowsieve/examples/ParquetPageScan.java";

    private static URLClassLoader example;

    @BeforeAll
    static void compile(@TempDir Path classes) throws IOException {
        String[] arguments = {
            "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes.toString(), SOURCE
        };
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments));
        example = new URLClassLoader(new URL[] {classes.toUri().toURL()}, PageScanExampleTest.class.getClassLoader());
    }

    @AfterAll
    static void close() throws IOException {
        example.close();
    }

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

    private static List<String> scan(byte[] file, FileSelection selection) throws Exception {
        Method scan = example.loadClass("io.rowsieve.examples.ParquetPageScan")
                .getMethod("scan", ParquetFileReader.class, FileSelection.class, Consumer.class);
        List<String> rows = new ArrayList<>();
        Consumer<Group> collect = row -> rows.add(row.toString());
        try (ParquetFileReader parquet = ParquetFiles.open(file, options -> {})) {
            scan.invoke(null, parquet, selection, collect);
        }
        return rows;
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
