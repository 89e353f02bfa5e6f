package io.rowsieve.iceberg;

import static io.rowsieve.iceberg.LocalTable.SCHEMA;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Selection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.data.DeleteFilter;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.data.GenericDeleteFilter;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.DeleteCounter;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.Pair;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A version 3 table that Iceberg wrote reads the same through our loader as through Iceberg's. */
class RealTableTest {
    private static final int BATCH = 5000;

    private static LocalTable local;
    /** A position delete file from before the upgrade to version 3, and equality deletes. */
    private static String withDeleteFile;
    /** A vector of a bitset, an array and runs, and equality deletes. */
    private static String withBoth;

    private static String withVector;
    private static String untouched;

    @BeforeAll
    static void writeTable(@TempDir Path folder) throws IOException {
        local = new LocalTable(folder, 2);
        withDeleteFile = local.append(0, 6000);
        local.deleteByPositionFile(withDeleteFile, 0, 17, 4999, 5000);
        local.table.updateProperties().set("format-version", "3").commit();
        withBoth = local.append(1_000_000, 150_000);
        local.deleteByEquality(17, 18, 1_000_001, 1_070_000, 1_135_000, 1_149_999);
        withVector = local.append(2_000_000, 12_000);
        untouched = local.append(3_000_000, 100);

        Random random = new Random(1);
        long[] mixed = LongStream.range(0, 150_000)
                .filter(p -> p < 65_536
                        ? random.nextInt(4) == 0
                        : p < 131_072 ? random.nextInt(100) == 0 : p >= 134_000 && p < 141_000)
                .toArray();
        local.deleteByVectors(Map.of(withBoth, mixed, withVector, new long[] {3, 11_999}), file -> null);
    }

    @Test
    void runsOnTheIcebergThatTheBuildNames() {
        String jar = DeleteFilter.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath();
        assertTrue(jar.endsWith("-" + System.getProperty("expected.iceberg") + ".jar"), jar);
    }

    @Test
    void rowsAreThoseOfTheStockReader() throws IOException {
        List<Long> ours = new ArrayList<>();
        for (String file : files()) {
            ours.addAll(readThroughOurLoader(local, file));
        }
        try (CloseableIterable<Record> stock = IcebergGenerics.read(local.table).build()) {
            assertEquals(LocalTable.ids(stock).stream().sorted().toList(), ours);
        }
        assertTrue(ours.size() > 140_000 && ours.size() < 145_000, "live rows: " + ours.size());
        assertInstanceOf(DeletionVectorIndex.class, ourFilter(local, withBoth).deletedRowPositions());
        assertFalse(ourFilter(local, withDeleteFile).deletedRowPositions() instanceof DeletionVectorIndex);
    }

    @Test
    void batchesKeepIcebergsContracts() throws IOException {
        BatchDeletes batches = BatchDeletes.create();
        int cleanBatches = 0;
        int emptiedBatches = 0;
        for (String file : files()) {
            DeleteFilter<Record> stock = new GenericDeleteFilter(local.table.io(), local.task(file), SCHEMA, SCHEMA);
            List<Record> rows = local.read(file, stock.requiredSchema());
            DeleteCounter counter = new DeleteCounter();
            DeleteFilter<Record> ours = countingFilter(file, counter);
            PositionDeleteIndex positions = stock.deletedRowPositions();
            long deletedSoFar = 0;
            for (int start = 0; start < rows.size(); start += BATCH) {
                List<Record> batch = rows.subList(start, Math.min(start + BATCH, rows.size()));
                long first = start;
                boolean[] expected = new boolean[batch.size()];
                for (int i = 0; i < expected.length; i++) {
                    expected[i] = (positions != null && positions.isDeleted(first + i))
                            || !stock.eqDeletedRowFilter().test(batch.get(i));
                }
                int[] live = IntStream.range(0, expected.length)
                        .filter(i -> !expected[i])
                        .toArray();
                IntFunction<Record> rowAt = !stock.hasEqDeletes()
                        ? RealTableTest::noRow
                        : i -> {
                            assertFalse(positions.isDeleted(first + i), "read a row deleted by position");
                            return batch.get(i);
                        };

                assertArrayEquals(expected, batches.buildIsDeleted(rowAt, ours, first, batch.size()));
                Pair<int[], Integer> mapping = batches.buildRowIdMapping(rowAt, ours, first, batch.size());
                if (live.length == batch.size()) {
                    assertNull(mapping);
                    cleanBatches++;
                } else {
                    assertArrayEquals(Arrays.copyOf(live, batch.size()), mapping.first());
                    assertEquals(live.length, mapping.second());
                    emptiedBatches += live.length == 0 ? 1 : 0;
                }
                deletedSoFar += 2L * (batch.size() - live.length);
                assertEquals(deletedSoFar, counter.get());
            }
        }
        assertTrue(cleanBatches > 0 && emptiedBatches > 0);
    }

    @Test
    void nothingIsDeletedWithoutAFilterRowsOrPositionDeletes() {
        BatchDeletes batches = BatchDeletes.create();
        assertNull(batches.buildRowIdMapping(RealTableTest::noRow, null, 0, 3));
        assertArrayEquals(new boolean[3], batches.buildIsDeleted(RealTableTest::noRow, null, 0, 3));
        assertNull(batches.buildRowIdMapping(RealTableTest::noRow, ourFilter(local, withVector), 3, 0));
        // Iceberg passes -1 when it does not read positions.
        assertNull(batches.buildRowIdMapping(RealTableTest::noRow, ourFilter(local, untouched), -1, 100));
    }

    @Test
    void rowsThatAreNotSelectedAreNotCounted() {
        DeleteCounter counter = new DeleteCounter();
        Selection rows = new Selection();
        rows.selectAll(12_000);
        rows.removeRange(0, 10);
        assertEquals(1, BatchDeletes.removeDeleted(RealTableTest::noRow, countingFilter(withVector, counter), 0, rows));
        assertEquals(1, counter.get());
        assertEquals(11_989, rows.count());
    }

    @Test
    void theManualsBatchLoopFindsTheLiveRows() throws IOException {
        DeleteFilter<Record> deletes = ourFilter(local, withVector);
        List<Record> batch = local.read(withVector, deletes.requiredSchema()).subList(0, 5);
        long firstPosition = 0;
        // docs:begin iceberg-batch
        BatchDeletes batches = BatchDeletes.create(); // one for each reader

        Pair<int[], Integer> mapping = batches.buildRowIdMapping(batch::get, deletes, firstPosition, batch.size());
        int liveRows = mapping == null ? batch.size() : mapping.second();
        // docs:end
        assertEquals(4, liveRows);
        assertArrayEquals(new int[] {0, 1, 2, 4, 0}, mapping.first());
    }

    @Test
    void icebergsWriterMergesOurIndexAndReplacesItsFile(@TempDir Path folder) throws IOException {
        LocalTable small = new LocalTable(folder, 3);
        String file = small.append(0, 6);
        small.deleteByVectors(Map.of(file, new long[] {1, 2}), path -> null);
        small.deleteByVectors(
                Map.of(file, new long[] {4}), path -> ourFilter(small, path).deletedRowPositions());

        assertEquals(1, small.task(file).deletes().size());
        assertEquals("1", small.table.currentSnapshot().summary().get("removed-dvs"));
        assertEquals(List.of(0L, 3L, 5L), readThroughOurLoader(small, file));
    }

    @Test
    void metadataThatDoesNotMatchTheVectorIsRefused() {
        DeleteFile vector = vectorOf(withVector);
        assertThrows(IllegalArgumentException.class, () -> load(vector, withBoth));
        assertThrows(
                MalformedDataException.class,
                () -> load(copyOf(vector).withRecordCount(3).build(), withVector));
        assertThrows(
                UncheckedIOException.class,
                () -> load(copyOf(vector).withContentSizeInBytes(1 << 20).build(), withVector));
        assertThrows(
                IllegalArgumentException.class,
                () -> load(copyOf(vector).withContentSizeInBytes(1 << 30).build(), withVector));
    }

    @Test
    void damageIsReportedWithItsFile(@TempDir Path folder) throws IOException {
        DeleteFile vector = vectorOf(withVector);
        byte[] bytes = Files.readAllBytes(Path.of(vector.location()));
        bytes[Math.toIntExact(vector.contentOffset() + vector.contentSizeInBytes() - 5)] ^= 1;
        String damaged = Files.write(folder.resolve("damaged.puffin"), bytes).toString();

        MalformedDataException e = assertThrows(
                MalformedDataException.class,
                () -> load(copyOf(vector).withPath(damaged).build(), withVector));
        assertTrue(e.problem().contains("CRC") && e.problem().contains(damaged), e.problem());
    }

    @Test
    void anObjectStoreIsAskedForTheVectorsRangeAlone() throws IOException {
        DeleteFile vector = vectorOf(withVector);
        byte[] bytes = Files.readAllBytes(Path.of(vector.location()));
        InputFile object = new InMemoryInputFile(bytes) {
            @Override
            public SeekableInputStream newStream() {
                return new RangesOnly(bytes);
            }
        };
        PositionDeleteIndex index =
                DeletionVectorLoader.create(file -> object).loadPositionDeletes(List.of(vector), withVector);
        assertTrue(index.isDeleted(11_999));
    }

    private static Record noRow(int row) {
        throw new AssertionError("row " + row + " was read, but there are no equality deletes");
    }

    private static List<String> files() {
        return List.of(withDeleteFile, withBoth, withVector, untouched);
    }

    private static DeleteFile vectorOf(String file) {
        return local.task(file).deletes().stream()
                .filter(ContentFileUtil::isDV)
                .findFirst()
                .orElseThrow();
    }

    private static FileMetadata.Builder copyOf(DeleteFile vector) {
        return FileMetadata.deleteFileBuilder(local.table.spec())
                .copy(vector)
                .withReferencedDataFile(vector.referencedDataFile())
                .withContentOffset(vector.contentOffset())
                .withContentSizeInBytes(vector.contentSizeInBytes());
    }

    private static void load(DeleteFile vector, String dataFile) {
        DeletionVectorLoader.create(file -> local.table.io().newInputFile(file.location()))
                .loadPositionDeletes(List.of(vector), dataFile);
    }

    private static List<Long> readThroughOurLoader(LocalTable from, String file) throws IOException {
        DeleteFilter<Record> deletes = ourFilter(from, file);
        List<Record> rows = from.read(file, deletes.requiredSchema());
        return LocalTable.ids(deletes.filter(CloseableIterable.withNoopClose(rows)));
    }

    private static DeleteFilter<Record> ourFilter(LocalTable from, String file) {
        Table table = from.table;
        FileScanTask task = from.task(file);
        TableScan scan = table.newScan();
        // docs:begin iceberg-loader
        DeleteFilter<Record> deletes = new GenericDeleteFilter(table.io(), task, table.schema(), scan.schema()) {
            @Override
            protected DeleteLoader newDeleteLoader() {
                return DeletionVectorLoader.create(this::loadInputFile);
            }
        };
        // docs:end
        return deletes;
    }

    private static DeleteFilter<Record> countingFilter(String file, DeleteCounter counter) {
        return new DeleteFilter<>(file, local.task(file).deletes(), SCHEMA, SCHEMA, counter) {
            @Override
            protected StructLike asStructLike(Record row) {
                return row;
            }

            @Override
            protected InputFile getInputFile(String location) {
                return local.table.io().newInputFile(location);
            }

            @Override
            protected DeleteLoader newDeleteLoader() {
                return DeletionVectorLoader.create(this::loadInputFile);
            }
        };
    }
}
