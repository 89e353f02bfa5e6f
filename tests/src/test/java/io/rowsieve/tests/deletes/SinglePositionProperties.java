package io.rowsieve.tests.deletes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.DeletionCursor;
import io.rowsieve.DeletionVector;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.tests.support.ExpectedBackend;
import io.rowsieve.tests.support.RandomPositions;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** {@code contains} and the cursor agree with RoaringBitmap, in any order of asking. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class SinglePositionProperties {
    @Property(tries = 40, seed = "1")
    void scansAndJumps(@ForAll long seed, @ForAll boolean withRuns) throws IOException {
        ExpectedBackend.check();
        Random random = new Random(seed);
        RandomPositions set = new RandomPositions(random, false);
        Roaring64NavigableMap bitmap = Roaring64NavigableMap.bitmapOf(set.positions);
        if (withRuns) {
            bitmap.runOptimize();
        }
        DeletionVector vector = DeletionVector.wrapRoaring64(Memory.wrap(serialized(bitmap)));
        DeletionCursor cursor = vector.cursor();
        for (int widestStep : new int[] {1, 1, 2, 20, 70, 500, -3}) {
            long position = set.aim() - 2000;
            for (int i = 0; i < 6000; i++) {
                position += widestStep < 0 ? random.nextInt(7) + widestStep : 1 + random.nextInt(widestStep);
                assertEquals(bitmap.contains(position), vector.contains(position));
                assertEquals(bitmap.contains(position), cursor.contains(position));
            }
        }
        for (long position : set.positions) {
            assertTrue(vector.contains(position));
        }
    }

    @Example
    void aScanPassesTheSignAndTheLastPosition() throws IOException {
        Roaring64NavigableMap bitmap =
                Roaring64NavigableMap.bitmapOf(0, 3, Long.MAX_VALUE, Long.MIN_VALUE + 1, -70, -1);
        DeletionCursor cursor =
                DeletionVector.wrapRoaring64(Memory.wrap(serialized(bitmap))).cursor();
        for (long edge : new long[] {Long.MIN_VALUE, 0}) {
            LongStream.range(-9000, 9000)
                    .map(step -> edge + step)
                    .forEach(position -> assertEquals(bitmap.contains(position), cursor.contains(position)));
        }
    }

    @Example
    void closedMemoryIsRefusedEachTime() throws IOException {
        byte[] bytes = serialized(Roaring64NavigableMap.bitmapOf(5, 100));
        DeletionVector vector;
        try (OffHeap offHeap = OffHeap.open()) {
            Memory memory = offHeap.allocate(bytes.length);
            memory.copyFrom(0, bytes, 0, bytes.length);
            vector = DeletionVector.wrapRoaring64(memory);
        }
        DeletionCursor cursor = vector.cursor();
        for (long position : new long[] {5, 5, 100, 100, 1 << 20}) {
            assertThrows(IllegalStateException.class, () -> cursor.contains(position));
            assertThrows(IllegalStateException.class, () -> vector.contains(position));
        }
    }

    private static byte[] serialized(Roaring64NavigableMap bitmap) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bitmap.serializePortable(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }
}
