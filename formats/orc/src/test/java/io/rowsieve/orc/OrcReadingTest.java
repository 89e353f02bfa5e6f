package io.rowsieve.orc;

import static io.rowsieve.predicate.RowPredicate.column;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.PositionalReader;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is read, from where, and how little. */
class OrcReadingTest {
    private static final int STRIPES = 4;
    private static final int GROUPS_IN_A_STRIPE = 10;
    private static final int STRIPE_ROWS = GROUPS_IN_A_STRIPE * Table.STRIDE;
    /** Of one column in one stripe, at the least: 1,000 keys at this rate take 4,793 bytes. */
    private static final int FILTER_BYTES = GROUPS_IN_A_STRIPE * 4_793;

    /** {@code id} is twice the row's number, and {@code twin} the same. */
    private static byte[] file;

    private static final class Store implements PositionalReader {
        final List<Integer> reads = new ArrayList<>();
        IOException failure;
        Runnable beforeRead = () -> {};

        @Override
        public long byteSize() {
            return file.length;
        }

        @Override
        public void readFully(long position, byte[] target, int targetOffset, int length) throws IOException {
            if (failure != null) {
                throw failure;
            }
            beforeRead.run();
            reads.add(length);
            System.arraycopy(file, (int) position, target, targetOffset, length);
        }
    }

    @BeforeAll
    static void write() throws IOException {
        Table table = new Table("id:bigint,twin:bigint,a:int,b:int")
                .with(options -> options.bloomFilterColumns("id,twin").bloomFilterFpp(1e-8));
        for (int stripe = 0; stripe < STRIPES; stripe++) {
            table.stripe(IntStream.range(stripe * STRIPE_ROWS, (stripe + 1) * STRIPE_ROWS)
                    .mapToObj(row -> new Object[] {2 * row, 2 * row, row, row})
                    .toList());
        }
        file = table.write();
    }

    @Test
    void groupsAreRankedAcrossStripesByOneEndOfTheirBounds() throws IOException {
        try (OrcPruner orc = OrcPruner.wrap(new Store())) {
            Column id = orc.columns().get(0);
            List<RowRange> groups = orc.rowGroups();
            int[] some = {12, 3, 39, 12};
            assertEquals(List.of(groups.get(39), groups.get(12), groups.get(3)), orc.bestFirst(id, true, some));
            assertEquals(List.of(groups.get(3), groups.get(12), groups.get(39)), orc.bestFirst(id, false, some));
            assertThrows(IndexOutOfBoundsException.class, () -> orc.bestFirst(id, true, new int[] {40}));
        }
    }

    @Test
    void aCallFromInsideTheReaderIsRefusedAndDisturbsNothing() throws IOException {
        Store store = new Store();
        try (OrcPruner pruner = OrcPruner.wrap(store)) {
            RowPredicate two = RowPredicate.parse("id = 2 OR twin = 30000");
            Column id = pruner.columns().get(0);
            store.reads.clear();
            store.beforeRead = () -> {
                assertThrows(IllegalStateException.class, () -> pruner.prune(two));
                assertThrows(IllegalStateException.class, () -> pruner.bloomFilter(id, 39));
            };
            assertEquals("[0, 15]", Arrays.toString(pruner.prune(two).keptGroups()));
            assertTrue(pruner.bloomFilter(id, 0).orElseThrow().mightContainLong(2));
            assertTrue(store.reads.size() > 4);
        }
    }

    @Test
    void anInterruptFailsOneCallAndLeavesTheFileOpen(@TempDir Path folder) throws IOException {
        try (OrcPruner pruner = OrcPruner.open(Files.write(folder.resolve("a.orc"), file))) {
            Thread.currentThread().interrupt();
            assertThrows(InterruptedIOException.class, () -> pruner.prune(RowPredicate.parse("id = 2")));
            assertTrue(Thread.interrupted());
            assertEquals(
                    "[0]",
                    Arrays.toString(pruner.prune(RowPredicate.parse("id = 2")).keptGroups()));
        }
    }

    @Test
    void hivesEmptyFilesGiveNoRowsForAnyPredicate() throws IOException {
        for (byte[] empty : List.of(new byte[0], new Table("").write())) {
            FileSelection selection = Verdicts.prune(empty, "anything IS NULL");
            assertEquals(List.of(), selection.rowGroups());
            assertTrue(selection.notes().toString().contains("no rows and no columns"));
        }
        byte[] withColumns = new Table("id:int").write();
        assertThrows(IllegalArgumentException.class, () -> Verdicts.prune(withColumns, "anything IS NULL"));
    }

    /** Returns how many filter streams' worth of bytes the store served for a predicate. */
    private static long filterStreamsRead(String sql) throws IOException {
        Store store = new Store();
        try (OrcPruner pruner = OrcPruner.wrap(store)) {
            long opening = pruner.bytesRead();
            FileSelection selection = pruner.prune(RowPredicate.parse(sql));
            long served = store.reads.stream().mapToLong(length -> length).sum();
            assertEquals(served, pruner.bytesRead());
            assertEquals(served - opening, selection.bytesRead());
            return selection.bytesRead() / FILTER_BYTES;
        }
    }

    @Test
    void aFilterStreamIsReadOnlyWhereItCanDecide() throws IOException {
        assertEquals(0, filterStreamsRead("id > 5"));
        assertEquals(0, filterStreamsRead("id <> 5"));
        assertEquals(0, filterStreamsRead("id = 1999"), "it lies between two groups");
        assertEquals(0, filterStreamsRead("id = 5 AND a > 5000"));
        assertEquals(0, filterStreamsRead("id = 5 OR a < 10"));
        assertEquals(1, filterStreamsRead("id = 5"));
        assertEquals(2, filterStreamsRead("id = 5 AND twin = 5"), "a store is asked for both in one round");
        assertEquals(1, Verdicts.prune(file, "id = 5 AND twin = 5").bytesRead() / FILTER_BYTES, "the first settles it");
        assertEquals(2, filterStreamsRead("id = 4 AND twin = 5"));
        assertEquals(2, filterStreamsRead("id IN (5, 2005, 70001)"));
    }

    @Test
    void eachLevelOfStatisticsSparesTheNext() throws IOException {
        FileSelection none = Verdicts.prune(file, "id < 0");
        assertEquals("file statistics of id", none.skip(39).orElseThrow().toString());
        assertEquals(0, none.bytesRead());

        FileSelection absent = Verdicts.prune(file, "ID = 5");
        assertEquals("bloom filter of id", absent.skip(0).orElseThrow().toString());
        assertEquals("row group statistics of id", absent.skip(1).orElseThrow().toString());
        assertEquals("stripe statistics of id", absent.skip(10).orElseThrow().toString());
    }

    @Test
    void neighbouringReadsAreJoined() throws IOException {
        Store store = new Store();
        try (OrcPruner pruner = OrcPruner.wrap(store)) {
            assertEquals(1, store.reads.size(), "the tail");
            pruner.prune(RowPredicate.parse("a < 5 AND b < 5"));
            assertEquals(3, store.reads.size(), "then the stripe's footer, and both row indexes at once");
        }
    }

    @Test
    void theCacheSparesReadsWithinItsBound() throws IOException {
        RowPredicate first = column("id").equalTo(Literal.of(4));
        RowPredicate last = column("id").equalTo(Literal.of(70_000));
        try (OrcPruner pruner = OrcPruner.wrap(new Store())) {
            pruner.prune(first);
            assertTrue(pruner.prune(first).bytesRead() > FILTER_BYTES, "nothing is cached unless asked");

            pruner.cacheIndexes(FILTER_BYTES * 3 / 2).prune(first);
            FileSelection again = pruner.prune(column("id").in(Literal.of(5), Literal.of(2_000)));
            assertEquals(0, again.bytesRead());
            assertArrayEquals(new int[] {1}, again.keptGroups());

            assertArrayEquals(new int[] {35}, pruner.prune(last).keptGroups());
            assertTrue(pruner.prune(first).bytesRead() > FILTER_BYTES, "only one stripe fits");
            assertThrows(IllegalArgumentException.class, () -> pruner.cacheIndexes(-1));
        }
    }

    @Test
    void aJoinsKeyColumnPrunesByFilter() throws IOException {
        long[] keys = LongStream.range(0, 100_000).map(i -> 199_999 - 2 * i).toArray();
        keys[17] = 2 * 12_345;
        keys[99_999] = 2 * 39_999;
        try (OrcPruner pruner = OrcPruner.wrap(Memory.wrap(file))) {
            FileSelection selection = pruner.prune(column("id").in(Keys.longs(keys)));
            assertEquals(List.of(new RowRange(12_000, 13_000), new RowRange(39_000, 40_000)), selection.rowRanges());
        }
    }

    @Test
    void aPathAndMappedMemoryAgree(@TempDir Path folder) throws IOException {
        Path path = Files.write(folder.resolve("with space.orc"), file);
        RowPredicate predicate = RowPredicate.parse("id IN (4, 2005, 70000)");
        try (OffHeap memory = OffHeap.open();
                OrcPruner opened = OrcPruner.open(path);
                OrcPruner mapped = OrcPruner.wrap(memory.map(path))) {
            assertArrayEquals(new int[] {0, 35}, opened.prune(predicate).keptGroups());
            assertArrayEquals(new int[] {0, 35}, mapped.prune(predicate).keptGroups());
        }
    }

    @Test
    void describesTheFileAndLendsItsFilters() throws IOException {
        try (OrcPruner pruner = OrcPruner.wrap(Memory.wrap(file))) {
            Column id = pruner.columns().get(0);
            assertEquals(new Column(1, List.of("id"), "bigint"), id);
            assertTrue(pruner.writer().startsWith("Java 2."), pruner.writer());
            assertEquals(new RowRange(11_000, 12_000), pruner.rowGroups().get(11));
            BloomFilter earlier = pruner.bloomFilter(id, 9).orElseThrow();
            BloomFilter later = pruner.bloomFilter(id, 10).orElseThrow();
            assertTrue(earlier.mightContainLong(19_998) && later.mightContainLong(20_000));
            assertFalse(earlier.mightContainLong(20_000) || later.mightContainLong(19_998));
            assertTrue(pruner.bloomFilter(pruner.columns().get(2), 10).isEmpty());
            assertThrows(IndexOutOfBoundsException.class, () -> pruner.bloomFilter(id, 40));
            Column foreign = new Column(1, List.of("other"), "int");
            assertThrows(IllegalArgumentException.class, () -> pruner.bloomFilter(foreign, 0));
        }
    }

    @Test
    void withoutAnIndexEachStripeIsAGroup() throws IOException {
        byte[] plain = Table.of("int", 1, 2)
                .stripe(List.<Object[]>of(new Object[] {7}))
                .with(options -> options.rowIndexStride(0).bloomFilterColumns(null))
                .write();
        FileSelection selection = Verdicts.prune(plain, "x = 7");
        assertEquals(List.of(new RowRange(0, 2), new RowRange(2, 3)), selection.rowGroups());
        assertTrue(selection.skip(1).isEmpty());
        assertEquals(
                0,
                Verdicts.prune(new Table("x:int").write(), "x = 7").rowGroups().size());
    }

    @Test
    void aFailedReadIsNotTakenForDamage() throws IOException {
        Store store = new Store();
        RowPredicate predicate = RowPredicate.parse("id = 4");
        OrcPruner pruner = OrcPruner.wrap(store);
        store.failure = new IOException("connection reset");
        assertSame(store.failure, assertThrows(IOException.class, () -> pruner.prune(predicate)));
        store.failure = null;
        assertArrayEquals(new int[] {0}, pruner.prune(predicate).keptGroups());
        pruner.close();
        pruner.close();
        assertThrows(IllegalStateException.class, () -> pruner.prune(predicate));
    }
}
