package io.rowsieve.tests.deletes;

import static io.rowsieve.tests.support.Builders.builderOf;
import static io.rowsieve.tests.support.Vectors.collect;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import com.sun.management.ThreadMXBean;
import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.Vectors;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Wrong arguments, the ends of the position range, and allocation. */
class WalkerContractTest {
    private final DeletionVector vector = builderOf(1, 3).build();
    private final Selection rows = new Selection();

    @Test
    void theEndsOfABitsetContainerAreFound() {
        DeletionVector bitset = builderOf(
                        LongStream.range(0, 5000).map(i -> 195 + 2 * i).toArray())
                .build();
        assertEquals(1, bitset.containerCount(DeletionVector.ContainerKind.BITSET));
        assertEquals(195, bitset.first());
        assertEquals(10_193, bitset.last());
    }

    @Test
    void everyValueMayBeARunOfItsOwn() {
        // One run container of two values: the runs 5 and 9.
        Memory bitmap = Vectors.memory("3b300000" + "01" + "00000100" + "0200" + "05000000" + "09000000");
        assertArrayEquals(
                new long[] {5, 9},
                Vectors.positions(DeletionVector.wrapRoaring32(bitmap).validate()));
    }

    @Test
    void aWalkNoticesARepeatedValueWhereverItLies() {
        for (int repeated = 1; repeated < 10; repeated++) {
            // One array container of ten values.
            StringBuilder hex = new StringBuilder("3a300000" + "01000000" + "00000900" + "10000000");
            for (int index = 0; index < 10; index++) {
                hex.append(String.format("%02x00", index == repeated ? index - 1 : index));
            }
            DeletionVector damaged = DeletionVector.wrapRoaring32(Vectors.memory(hex.toString()));
            Vectors.assertMalformed("do not ascend", () -> Vectors.positions(damaged));
        }
    }

    @Test
    void wrongArgumentsAreRefusedAndChangeNothing() {
        rows.selectAll(2);
        Keys withNull = Keys.longs(new long[] {1, 3}).withValidity(Memory.wrap(new byte[] {1}));
        for (Executable call : List.<Executable>of(
                () -> vector.forEachInRange(3, 2, this::never),
                () -> vector.forEachInRange(-1, 2, this::never),
                () -> vector.forEachInRange(0, -1, this::never),
                () -> vector.forEachBetween(-1, 2, this::never),
                () -> vector.cardinalityBetween(3, 2),
                () -> vector.allDeleted(3, 2),
                () -> vector.nthLivePosition(-1),
                () -> vector.nthLivePosition(Long.MAX_VALUE - 1),
                () -> vector.removeDeleted(-1, rows),
                () -> vector.removeDeleted(Long.MAX_VALUE, rows),
                () -> vector.removeDeleted(Keys.longs(new long[] {1}), rows),
                () -> vector.removeDeleted(Keys.longs(new long[] {1, -1}), rows),
                () -> vector.removeDeleted(Keys.doubles(new double[] {1, 3}), rows),
                () -> vector.removeDeleted(withNull, rows),
                () -> vector.liveRowIds(0, -1, new int[4], rows),
                () -> vector.liveRowIds(0, 5, new int[4], rows),
                () -> vector.markDeleted(0, 5, new boolean[4], rows))) {
            assertThrows(IllegalArgumentException.class, call);
            assertTrue(rows.size() == 2 && rows.isFull());
        }
    }

    @Test
    void thePositionsOfUnselectedRowsAreNotRead() {
        rows.selectAll(3);
        rows.remove(1);
        Keys positions = Keys.ints(new int[] {3, -1, 2}).withValidity(Memory.wrap(new byte[] {0b101}));
        assertEquals(1, vector.removeDeleted(positions, rows));
        assertEquals(2, rows.nextSelected(0));
    }

    @Test
    void emptyRangesAndVectorsHoldNothing() {
        vector.forEachInRange(1, 1, this::never);
        vector.forEachInRange(-5, -5, this::never);
        DeletionVector empty = DeletionVector.empty();
        empty.forEach(this::never);
        assertFalse(empty.contains(0));
        assertEquals(7, empty.nthLivePosition(7));
        assertThrows(NoSuchElementException.class, empty::first);
        assertThrows(NoSuchElementException.class, empty::last);
    }

    @Test
    void aBatchReachesTheLargestPosition() {
        DeletionVector top = builderOf(Long.MAX_VALUE).build();
        boolean[] isDeleted = new boolean[2];
        top.markDeleted(Long.MAX_VALUE - 1, 2, isDeleted, rows);
        assertArrayEquals(new boolean[] {false, true}, isDeleted);
        assertArrayEquals(
                new long[] {Long.MAX_VALUE},
                Vectors.positions(builderOf().addAll(top).build()));
    }

    @Test
    void bareBitmapsAreRangedOverUnsigned() {
        DeletionVector high = DeletionVector.wrapRoaring64(Vectors.memory("0200000000000000"
                + "00000080 3a300000 01000000 0000 0000 10000000 0000"
                + "ffffffff 3a300000 01000000 ffff 0100 10000000 feff ffff"));
        assertArrayEquals(new long[] {Long.MIN_VALUE, -2, -1}, Vectors.positions(high));
        assertArrayEquals(new long[] {Long.MIN_VALUE, -2}, collect(out -> high.forEachBetween(5, -2, out)));
        assertEquals(2, high.cardinalityBetween(Long.MIN_VALUE + 1, -1));
        assertEquals(0, high.cardinality(0, Long.MAX_VALUE));
        assertTrue(high.contains(-1));
        assertThrows(IllegalArgumentException.class, () -> builderOf().addAll(high));
    }

    @Test
    void aBatchAllocatesNextToNothing() {
        long[] positions = LongStream.range(0, 200_000)
                .filter(p -> p < 65_536 ? p % 3 == 0 : p < 131_072 ? p % 50 == 0 : p % 900 < 300)
                .toArray();
        DeletionVector mixed = builderOf(positions).build();
        for (DeletionVector.ContainerKind kind : DeletionVector.ContainerKind.values()) {
            assertTrue(mixed.containerCount(kind) > 0, kind.name());
        }
        long[] seen = {0};
        LongConsumer count = position -> seen[0]++;
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int batches = 40;
        long fewest = Long.MAX_VALUE;
        // The first passes load classes and link call sites, and vectors are boxed until they are compiled.
        int pass = 0;
        for (; pass < 100_000 && fewest > 128L * batches; pass++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (long start = 0; start < 5000L * batches; start += 5000) {
                rows.selectAll(5000);
                mixed.removeDeleted(start, rows);
                mixed.forEachInRange(start, start + 5000, count);
            }
            fewest = Math.min(fewest, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertEquals((long) pass * positions.length, seen[0]);
        assertTrue(fewest <= 128L * batches, fewest / batches + " bytes a batch");
    }

    private void never(long position) {
        fail("reported " + position);
    }
}
