package io.rowsieve.parquet;

import static io.rowsieve.parquet.Verdicts.kept;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.PositionalReader;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.format.ColumnMetaData;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** What is read from a file, and when. */
@Tag("once")
class ParquetReadingTest {
    /** A header and a bit set. */
    private static final int FILTER_BYTES = 16 + 1024;

    /** Ten groups of 100 rows. Ids ascend in steps of two, while every group's names span nearly all names. */
    private static final byte[] FILE = ParquetFiles.write(
            "required int64 id; optional binary name (STRING);",
            1_000,
            100,
            options -> {},
            (row, i) -> row.append("id", 2L * i).append("name", "n" + (1_000 + i % 100 * 10 + i / 100)));

    private static final class RecordingReader implements PositionalReader {
        final List<Integer> reads = new ArrayList<>();
        Executable beforeNextRead = () -> {};

        @Override
        public long byteSize() {
            return FILE.length;
        }

        @Override
        public void readFully(long position, byte[] target, int targetOffset, int length) {
            Executable once = beforeNextRead;
            beforeNextRead = () -> {};
            assertDoesNotThrow(once);
            reads.add(length);
            System.arraycopy(FILE, (int) position, target, targetOffset, length);
        }
    }

    @Test
    void anInterruptFailsOneCallAndLeavesTheFileOpen(@TempDir Path folder) throws IOException {
        RowPredicate needsFilters = RowPredicate.parse("name = 'n1503'");
        try (ParquetPruner file = ParquetPruner.open(Files.write(folder.resolve("a.parquet"), FILE))) {
            Thread.currentThread().interrupt();
            assertThrows(InterruptedIOException.class, () -> file.prune(needsFilters));
            assertTrue(Thread.interrupted());
            assertEquals(List.of(3), Verdicts.kept(file.prune(needsFilters)));
        }
    }

    @Test
    void opensAPathOfAnotherFileSystemAndNamesAMissingOne(@TempDir Path folder) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"));
                ParquetPruner file = ParquetPruner.open(Files.write(zip.getPath("a.parquet"), FILE))) {
            assertEquals(List.of(3), Verdicts.kept(file.prune(RowPredicate.parse("name = 'n1503'"))));
        }
        assertThrows(NoSuchFileException.class, () -> ParquetPruner.open(folder.resolve("missing")));
    }

    @Test
    void aCallFromInsideTheReaderDisturbsNeither() throws IOException {
        RecordingReader reader = new RecordingReader();
        try (ParquetPruner file = ParquetPruner.wrap(reader)) {
            List<Integer> inner = new ArrayList<>();
            reader.beforeNextRead = () -> inner.addAll(Verdicts.kept(file.prune(RowPredicate.parse("name = 'n1507'"))));
            assertEquals(List.of(3), Verdicts.kept(file.prune(RowPredicate.parse("name = 'n1503'"))));
            assertEquals(List.of(7), inner);
        }
    }

    @Test
    void prunesAFileOnDisk(@TempDir Path folder) throws IOException {
        Path path = Files.write(folder.resolve("orders.parquet"), FILE);
        int[] groupsToRead;
        // docs:begin parquet-prune
        try (ParquetPruner file = ParquetPruner.open(path)) {
            FileSelection selection = file.prune(RowPredicate.parse("id >= 400 AND name IN ('n1503', 'n1507')"));
            groupsToRead = selection.keptGroups();
        }
        // docs:end
        assertEquals("[3, 7]", Arrays.toString(groupsToRead));
    }

    @Test
    void describesTheFile() throws IOException {
        ParquetPruner file = ParquetPruner.wrap(Memory.wrap(FILE));
        assertEquals(ParquetFiles.footer(FILE).created_by, file.writer());
        assertEquals(1_000, file.rowCount());
        assertEquals(new RowRange(900, 1_000), file.rowGroups().get(9));
        Column id = new Column(0, List.of("id"), "int64");
        assertEquals(List.of(id, new Column(1, List.of("name"), "byte_array STRING")), file.columns());

        assertTrue(file.bloomFilter(id, 9).orElseThrow().mightContainLong(1_998));
        assertThrows(IndexOutOfBoundsException.class, () -> file.bloomFilter(id, 10));
        assertThrows(IllegalArgumentException.class, () -> file.bloomFilter(new Column(0, List.of("x"), ""), 0));
        file.close();
        assertThrows(IllegalStateException.class, () -> file.prune(RowPredicate.parse("id < 0")));
    }

    @Test
    void aFileWithoutRowsHasNoGroups() {
        byte[] empty = ParquetFiles.write("required int32 x;", 0, 1, options -> {}, (row, i) -> {});
        assertEquals(List.of(), Verdicts.prune(empty, "x = 1").rowGroups());
    }

    @Test
    void openingReadsOnlyTheFooter() throws IOException {
        RecordingReader reader = new RecordingReader();
        try (ParquetPruner file = ParquetPruner.wrap(reader)) {
            int tail = FILE.length - ParquetFiles.footerOffset(FILE);
            assertEquals(List.of(8, tail - 8), reader.reads);
            assertEquals(tail, file.bytesRead());
        }
    }

    @Test
    void aFilterIsReadOnlyWhereItCanChangeTheAnswer() throws IOException {
        assertReads("id > 500", List.of());
        assertReads("id = -1", List.of());
        assertReads("id <> 500", List.of());
        assertReads("id = 500 OR id >= 0", List.of());
        assertReads("id = 500", List.of(FILTER_BYTES));
        // A store is asked for both at once, and a local file for the second only if the first does not settle it.
        assertReads("id = 501 AND name = 'n1500'", List.of(2 * FILTER_BYTES));
        assertEquals(
                FILTER_BYTES,
                Verdicts.prune(FILE, "id = 501 AND name = 'n1500'").bytesRead());
    }

    @Test
    void neighbouringFiltersComeInOneRead() throws IOException {
        // The other column's nine filters lie between the ten that are needed.
        assertReads("name = 'n1500'", List.of(19 * FILTER_BYTES));
    }

    @Test
    void aFilterWithNoLengthInTheFooterIsMeasuredByItsHeader() {
        byte[] file = ParquetFiles.editChunks(FILE, ColumnMetaData::unsetBloom_filter_length);
        assertEquals(List.of(2), kept(Verdicts.prune(file, "id = 500")));
        FileSelection absent = Verdicts.prune(file, "id = 501");
        assertEquals(List.of(), kept(absent));
        assertTrue(absent.bytesRead() < FILTER_BYTES + 64, absent.bytesRead() + " bytes");
    }

    @Test
    void aJoinsKeysPruneManyGroups() throws IOException {
        byte[] bytes =
                ParquetFiles.write("required int64 x;", 1_200, 2, options -> {}, (row, i) -> row.append("x", 400L * i));
        // Odd keys, inside every group's bounds and in no row, and a present key for each hundredth group.
        long[] keys = LongStream.concat(
                        LongStream.range(0, 100_000).map(i -> 6 * i + 1),
                        LongStream.range(0, 6).map(i -> 80_000 * i))
                .toArray();
        try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(bytes))) {
            assertEquals(
                    IntStream.range(0, 6).mapToObj(i -> 100 * i).toList(),
                    kept(file.prune(RowPredicate.column("x").in(Keys.longs(keys)))));
        }
    }

    private static void assertReads(String predicate, List<Integer> expected) throws IOException {
        RecordingReader reader = new RecordingReader();
        try (ParquetPruner file = ParquetPruner.wrap(reader).withoutPages()) {
            reader.reads.clear();
            long reported = file.prune(RowPredicate.parse(predicate)).bytesRead();
            assertEquals(expected, reader.reads, predicate);
            assertEquals(expected.stream().mapToLong(Integer::longValue).sum(), reported, predicate);
        }
    }
}
