package io.rowsieve.orccore;

import static io.rowsieve.predicate.RowPredicate.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.orc.OrcPruner;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcUtils;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

class SelectedRowReaderTest {
    private static final int STRIDE = 1_000;
    private static final int STRIPE_ROWS = 30_500;
    private static final Configuration CONF = new Configuration(false);
    private static final RowPredicate EVERYTHING = new RowPredicate.And(List.of());

    private static CountingFileSystem fileSystem;
    /** Three stripes. {@code id} is twice the row's position, and {@code noise} does not compress. */
    private static Path file;

    @BeforeAll
    static void write(@TempDir java.nio.file.Path folder) throws IOException {
        fileSystem = new CountingFileSystem();
        fileSystem.initialize(URI.create("file:///"), CONF);
        file = new Path(folder.resolve("orders.orc").toUri());
        TypeDescription schema = TypeDescription.fromString("struct<noise:bigint,id:bigint,status:string>");
        Random random = new Random(5);
        try (Writer writer = OrcFile.createWriter(
                file,
                OrcFile.writerOptions(CONF)
                        .fileSystem(fileSystem)
                        .setSchema(schema)
                        .bufferSize(4_096)
                        .rowIndexStride(STRIDE)
                        .bloomFilterColumns("id,noise")
                        .bloomFilterFpp(1e-6))) {
            for (long first = 0; first < 3 * STRIPE_ROWS; first += STRIPE_ROWS) {
                VectorizedRowBatch batch = schema.createRowBatch(STRIPE_ROWS);
                for (int i = 0; i < STRIPE_ROWS; i++) {
                    ((LongColumnVector) batch.cols[0]).vector[i] = random.nextLong();
                    ((LongColumnVector) batch.cols[1]).vector[i] = 2 * (first + i);
                    ((BytesColumnVector) batch.cols[2]).setVal(i, (i % 3 == 0 ? "open" : "paid").getBytes(UTF_8));
                }
                batch.size = STRIPE_ROWS;
                writer.addRowBatch(batch);
                writer.writeIntermediateFooter();
            }
        }
    }

    @Test
    void aFileOfZeroBytesGivesNoBatch() throws IOException {
        Path empty = file.suffix(".zero");
        fileSystem.create(empty).close();
        FileSelection selection = HadoopFiles.pruneOrc(fileSystem, empty, RowPredicate.parse("id = 1"));
        try (Reader orc = openFile(empty);
                SelectedRowReader rows = SelectedRowReader.open(orc, selection)) {
            assertFalse(rows.nextBatch(orc.getSchema().createRowBatch()));
        }
    }

    private static Reader openFile(Path path) throws IOException {
        return OrcFile.createReader(path, OrcFile.readerOptions(CONF).filesystem(fileSystem));
    }

    private static FileSelection prune(String sql) throws IOException {
        return HadoopFiles.pruneOrc(fileSystem, file, RowPredicate.parse(sql));
    }

    /** Returns the positions read, having checked each against the row's id. */
    private static List<Long> positions(FileSelection selection, UnaryOperator<Reader.Options> options, int idColumn)
            throws IOException {
        List<Long> positions = new ArrayList<>();
        try (Reader orc = openFile(file)) {
            Reader.Options chosen = options.apply(orc.options());
            VectorizedRowBatch batch =
                    (chosen.getSchema() == null ? orc.getSchema() : chosen.getSchema()).createRowBatch(700);
            try (SelectedRowReader rows = SelectedRowReader.open(orc, chosen, selection)) {
                while (rows.nextBatch(batch)) {
                    for (int i = 0; i < batch.size; i++) {
                        int row = batch.selectedInUse ? batch.selected[i] : i;
                        positions.add(rows.firstPosition() + row);
                        assertEquals(
                                2 * (rows.firstPosition() + row),
                                ((LongColumnVector) batch.cols[idColumn]).vector[row]);
                    }
                }
            }
        }
        return positions;
    }

    private static List<Long> rows(long... bounds) {
        List<Long> rows = new ArrayList<>();
        for (int i = 0; i < bounds.length; i += 2) {
            LongStream.range(bounds[i], bounds[i + 1]).forEach(rows::add);
        }
        return rows;
    }

    private static DeletionVector deleting(int... positions) {
        RoaringBitmap bitmap = RoaringBitmap.bitmapOf(positions);
        ByteBuffer bytes = ByteBuffer.allocate(bitmap.serializedSizeInBytes());
        bitmap.serialize(bytes);
        return DeletionVector.wrapRoaring32(Memory.wrap(bytes.array()));
    }

    @Test
    void readsExactlyTheKeptGroups() throws IOException {
        FileSelection selection = prune("id IN (0, 4001, 10000, 60998, 61000, 182998)");
        assertEquals(rows(0, 1_000, 5_000, 6_000, 30_000, 31_500, 91_000, 91_500), positions(selection, o -> o, 1));
        assertEquals(rows(0, 3 * STRIPE_ROWS), positions(prune("id >= 0"), o -> o, 1));
        assertEquals(rows(), positions(prune("id = 1"), o -> o, 1));
    }

    @Test
    void aCallersRangesAndDeletesNarrowTheBatches() throws IOException {
        FileSelection selection = prune("id < 8000")
                .and(List.of(new RowRange(1_900, 2_010), new RowRange(3_998, 50_000)))
                .without(deleting(2_000, 3_998));
        assertEquals(rows(1_900, 2_000, 2_001, 2_010, 3_999, 4_000), positions(selection, o -> o, 1));
    }

    @Test
    void theOptionsChooseColumnsAndStripes() throws IOException {
        FileSelection selection = prune("id IN (10000, 70000)");
        List<Long> both = rows(5_000, 6_000, 34_500, 35_500);
        assertEquals(both, positions(selection, o -> o.include(new boolean[] {true, false, true, false}), 1));
        TypeDescription evolved = TypeDescription.fromString("struct<added:int,id:bigint>");
        assertEquals(both, positions(selection, o -> o.schema(evolved), 1));
        assertEquals(rows(34_500, 35_500), positions(selection, o -> o.range(100, Long.MAX_VALUE), 1));
    }

    @Test
    void skippedGroupsAndFiltersAreNotRead() throws IOException {
        FileSelection selection = prune("id = 30000");
        long stripeBytes;
        try (Reader orc = openFile(file)) {
            stripeBytes = orc.getStripes().get(0).getDataLength();
        }
        long opening = bytesReadFor(selection.and(List.of()));
        long reading = bytesReadFor(selection) - opening;
        assertTrue(reading > STRIDE * Long.BYTES && reading < stripeBytes / 5, reading + " of " + stripeBytes);
    }

    private static long bytesReadFor(FileSelection selection) throws IOException {
        long before = fileSystem.bytesRead;
        positions(selection, o -> o, 1);
        return fileSystem.bytesRead - before;
    }

    @Test
    void misuseIsRefused() throws IOException {
        FileSelection selection = prune("id = 0");
        try (Reader orc = openFile(file)) {
            Reader.Options filtered = orc.options().setRowFilter(new String[] {"id"}, batch -> {});
            assertThrows(IllegalArgumentException.class, () -> SelectedRowReader.open(orc, filtered, selection));
            SelectedRowReader rows = SelectedRowReader.open(orc, selection);
            rows.close();
            assertThrows(IllegalStateException.class, () -> rows.nextBatch(new VectorizedRowBatch(0)));
        }
        Path empty = file.suffix(".empty");
        OrcFile.createWriter(
                        empty,
                        OrcFile.writerOptions(CONF).fileSystem(fileSystem).setSchema(TypeDescription.createStruct()))
                .close();
        try (Reader orc = openFile(empty)) {
            assertThrows(IllegalArgumentException.class, () -> SelectedRowReader.open(orc, selection));
        }
    }

    /** The adapter leans on orc-core's internals: before raising this, read {@link StripeReaders} against them. */
    @Test
    void orcCoreIsTheVersionThatWasChecked() {
        assertEquals("2.3.1", OrcUtils.getOrcVersion());
    }

    @Test
    void theLastRowsOfRealFilesEqualThoseOfAPlainScan() throws IOException {
        String corpus = System.getProperty("rowsieve.corpus", "");
        assumeFalse(corpus.isBlank(), "set -Drowsieve.corpus to the folder of real files");
        List<Path> paths;
        try (Stream<java.nio.file.Path> listing = Files.list(java.nio.file.Path.of(corpus, "orc"))) {
            paths = listing.filter(p -> p.toString().endsWith(".orc"))
                    .map(p -> new Path(p.toUri()))
                    .toList();
        }
        assertTrue(paths.size() > 10);
        for (Path path : paths) {
            try (Reader orc = openFile(path)) {
                long from = Math.max(0, orc.getNumberOfRows() - 50);
                List<String> expected = new ArrayList<>();
                VectorizedRowBatch batch = orc.getSchema().createRowBatch();
                try (RecordReader all = orc.rows()) {
                    for (long first = 0; all.nextBatch(batch); first += batch.size) {
                        describe(batch, (int) Math.max(0, from - first), expected);
                    }
                }
                FileSelection last = HadoopFiles.pruneOrc(fileSystem, path, EVERYTHING)
                        .and(List.of(new RowRange(from, Long.MAX_VALUE)));
                List<String> actual = new ArrayList<>();
                try (SelectedRowReader rows = SelectedRowReader.open(orc, last)) {
                    while (rows.nextBatch(batch)) {
                        describe(batch, 0, actual);
                    }
                }
                assertEquals(expected, actual, path.getName());
            }
        }
    }

    private static void describe(VectorizedRowBatch batch, int from, List<String> rows) {
        for (int i = from; i < batch.size; i++) {
            StringBuilder text = new StringBuilder();
            for (ColumnVector vector : batch.cols) {
                vector.stringifyValue(text.append('|'), batch.selectedInUse ? batch.selected[i] : i);
            }
            rows.add(text.toString());
        }
    }

    @Test
    void theManualsExamplesRun() throws IOException {
        java.nio.file.Path path = java.nio.file.Path.of(file.toUri());
        List<RowRange> toRead = new ArrayList<>();
        try (OrcPruner orders = OrcPruner.open(path)) {
            FileSelection selection = orders.prune(RowPredicate.parse("id IN (42, 70000) AND status = 'open'"));
            toRead.addAll(selection.rowRanges());
        }
        assertEquals(List.of(new RowRange(0, 1_000), new RowRange(34_500, 35_500)), toRead);

        long[] joinKeys = {42, 43};
        // docs:begin predicate-builder
        RowPredicate predicate =
                column("id").in(Keys.longs(joinKeys)).and(column("status").equalTo(Literal.of("open")));
        // docs:end

        DeletionVector deletes = deleting(0);
        List<Long> ids = new ArrayList<>();
        LongConsumer consumer = ids::add;
        // docs:begin orc-core-read
        FileSelection selection = HadoopFiles.pruneOrc(fileSystem, file, predicate);
        try (Reader orc = OrcFile.createReader(file, OrcFile.readerOptions(CONF).filesystem(fileSystem));
                SelectedRowReader rows = SelectedRowReader.open(orc, selection.without(deletes))) {
            VectorizedRowBatch batch = orc.getSchema().createRowBatch();
            while (rows.nextBatch(batch)) {
                LongColumnVector id = (LongColumnVector) batch.cols[1];
                for (int i = 0; i < batch.size; i++) {
                    int row = batch.selectedInUse ? batch.selected[i] : i;
                    consumer.accept(id.vector[id.isRepeating ? 0 : row]);
                }
            }
        }
        // docs:end
        assertEquals(LongStream.range(1, STRIDE).map(row -> 2 * row).boxed().toList(), ids);
    }
}
