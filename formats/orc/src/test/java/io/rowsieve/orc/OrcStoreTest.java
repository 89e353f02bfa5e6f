package io.rowsieve.orc;

import static io.rowsieve.predicate.RowPredicate.parse;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.tests.support.OrcScan;
import io.rowsieve.tests.support.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Round trips to an object store, splits, and cached tails. */
@Tag("once")
class OrcStoreTest {
    private static final int STRIPES = 20;
    private static final int GROUPS = 2 * STRIPES;

    /** Every group needs its filters of two columns. Group 3 has the first row, and group 14 the second. */
    private static final RowPredicate TWO_ROWS = parse("a = 20003 AND b = 20003 OR b = 20014");

    /** The ids are dealt out to the groups in turn. A long name pushes the footer beyond the first read. */
    private static byte[] file;

    @BeforeAll
    static void write() throws IOException {
        String padding = IntStream.range(0, 6)
                .mapToObj(i -> ",p" + i + "_".repeat(3_000) + ":int")
                .collect(Collectors.joining());
        Table table = new Table("a:bigint,b:bigint" + padding)
                .with(options -> options.bloomFilterColumns("a,b").bloomFilterFpp(1e-6));
        for (int stripe = 0; stripe < STRIPES; stripe++) {
            table.stripe(IntStream.range(2 * stripe * Table.STRIDE, 2 * (stripe + 1) * Table.STRIDE)
                    .map(row -> row % Table.STRIDE * GROUPS + row / Table.STRIDE)
                    .mapToObj(id -> new Object[] {id, id, 0, 0, 0, 0, 0, 0})
                    .toList());
        }
        file = table.write();
    }

    @Test
    void aWholeFileTakesFiveRounds() throws IOException {
        Store store = new Store(file).joining(0);
        try (OrcPruner pruner = OrcPruner.wrap(store)) {
            assertEquals(2, store.rounds(), "the last 16 KiB, then the rest of the tail");
            assertArrayEquals(new int[] {3, 14}, pruner.prune(TWO_ROWS).keptGroups());
            assertEquals(5, store.rounds(), "stripe footers, row indexes, filters");
            assertTrue(store.requests().size() > 3 * STRIPES);
        }
    }

    @Test
    void theJoinDistanceReachesAcrossStripes() throws IOException {
        Store store = new Store(file).joining(1 << 20);
        try (OrcPruner pruner = OrcPruner.wrap(store)) {
            assertArrayEquals(new int[] {3, 14}, pruner.prune(TWO_ROWS).keptGroups());
            assertTrue(store.requests().size() <= 5, store.requests()::toString);
        }
    }

    @Test
    void aSplitWithACachedTailReadsOnlyItsOwnStripe(@TempDir Path folder) throws IOException {
        byte[] ours = OrcPruner.wrap(Memory.wrap(file)).tail();
        try (Reader orc = open(folder)) {
            ByteBuffer theirs = orc.getSerializedFileFooter();
            byte[] fromOrcCore = new byte[theirs.remaining()];
            theirs.get(fromOrcCore);
            StripeInformation stripe = orc.getStripes().get(7);
            for (byte[] tail : List.of(ours, fromOrcCore)) {
                Store store = new Store(file);
                OrcPruner pruner = OrcPruner.wrap(store, tail);
                assertEquals(0, store.rounds());
                FileSelection selection =
                        pruner.prune(TWO_ROWS, pruner.groupsOfSplit(stripe.getOffset(), stripe.getLength()));
                assertArrayEquals(new int[] {14}, selection.keptGroups());
                assertEquals(
                        Skip.Reason.NOT_SELECTED,
                        selection.skip(3).orElseThrow().reason());
                assertEquals(3, store.rounds());
                for (Store.Request request : store.requests()) {
                    assertTrue(request.start() >= stripe.getOffset()
                            && request.end() <= stripe.getOffset() + stripe.getLength());
                }
            }
        }
    }

    @Test
    void aTailOfAnyLengthGivesTheSameAnswer() throws IOException {
        for (int length : new int[] {0, 1, 30, 17_000, file.length}) {
            OrcPruner pruner =
                    OrcPruner.wrap(new Store(file), Arrays.copyOfRange(file, file.length - length, file.length));
            assertArrayEquals(new int[] {3, 14}, pruner.prune(TWO_ROWS).keptGroups());
        }
        assertThrows(IllegalArgumentException.class, () -> OrcPruner.wrap(new Store(file), new byte[file.length + 1]));
    }

    @Test
    void aSplitHasTheRowsThatOrcCoreGivesIt(@TempDir Path folder) throws IOException {
        OrcPruner pruner = OrcPruner.wrap(Memory.wrap(file));
        try (Reader orc = open(folder)) {
            long edge = orc.getStripes().get(4).getOffset();
            long[] cuts = {0, 3, 4, edge, edge + 1, file.length / 2, file.length};
            for (int i = 1; i < cuts.length; i++) {
                long length = cuts[i] - cuts[i - 1];
                IntStream.Builder groups = IntStream.builder();
                try (RecordReader rows = orc.rows(orc.options().range(cuts[i - 1], length))) {
                    VectorizedRowBatch batch = orc.getSchema().createRowBatch(Table.STRIDE);
                    while (rows.nextBatch(batch)) {
                        groups.add((int) ((LongColumnVector) batch.cols[0]).vector[0]);
                    }
                }
                assertArrayEquals(groups.build().toArray(), pruner.groupsOfSplit(cuts[i - 1], length));
            }
        }
        assertEquals(GROUPS - 2, pruner.groupsOfSplit(4, Long.MAX_VALUE).length);
        assertThrows(IllegalArgumentException.class, () -> pruner.groupsOfSplit(0, -1));
    }

    @Test
    void anySetOfGroupsCanBePruned() throws IOException {
        OrcPruner pruner = OrcPruner.wrap(new Store(file));
        assertArrayEquals(
                new int[] {3}, pruner.prune(TWO_ROWS, new int[] {15, 3, 3, 39}).keptGroups());
        assertEquals(0, pruner.prune(TWO_ROWS, new int[0]).bytesRead());
        assertThrows(IndexOutOfBoundsException.class, () -> pruner.prune(TWO_ROWS, new int[] {GROUPS}));
    }

    private static Reader open(Path folder) throws IOException {
        Path path = Files.write(folder.resolve("a.orc"), file);
        return OrcFile.createReader(
                new org.apache.hadoop.fs.Path(path.toUri()),
                OrcFile.readerOptions(new Configuration(false)).filesystem(OrcScan.fileSystem()));
    }
}
