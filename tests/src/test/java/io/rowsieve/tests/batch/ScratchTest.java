package io.rowsieve.tests.batch;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomSpec;
import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.UpstreamFilter;
import io.rowsieve.tests.support.Vectors;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Who holds the working space, and how much of it. */
class ScratchTest {
    private static final BloomSpec SPEC = BloomFilter.parquet(3000, 0.01);

    private final BloomFilter filter = SPEC.create(Allocator.heap());

    @Test
    void aSelectionReportsWhatItHasGrownBy() {
        Keys strings = Keys.copyOf(new String[] {"a", "b"});
        DeletionVector deletes = DeletionVector.wrap(Memory.wrap(Vectors.icebergFrame(1)));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = 0;
        Selection rows = null;
        // The first time loads classes as well.
        for (int time = 0; time < 2; time++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            rows = new Selection();
            rows.selectAll(2);
            deletes.removeDeleted(0, rows);
            filter.mightContain(strings, rows);
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertEquals((double) allocated, (double) rows.bytesHeld(), allocated * 0.05);
    }

    @Test
    void aLargeDictionaryTakesNoMoreThanASmallOne() {
        Selection rows = new Selection();
        rows.selectAll(100);
        Keys ids = Keys.ints(new int[100]);
        filter.put(Keys.dictionary(ids, Keys.longs(new long[10])), rows);
        long usual = rows.bytesHeld();

        Keys large = Keys.dictionary(ids, Keys.longs(new long[1_000_000]).withValidity(Memory.wrap(new byte[125_000])));
        filter.put(large, rows);
        filter.mightContain(large, rows);
        assertTrue(rows.isEmpty());
        assertEquals(usual, rows.bytesHeld());
    }

    @Test
    void anOutsizedKeysBufferIsLetGo() {
        Selection rows = new Selection();
        rows.selectAll(2);
        filter.put(Keys.copyOf(new byte[2][1]), rows);
        long usual = rows.bytesHeld();

        byte[] huge = new byte[4 << 20];
        filter.put(Keys.copyOf(new byte[][] {huge, {1}}), rows);
        assertTrue(filter.mightContainBytes(huge));
        assertEquals(usual, rows.bytesHeld());

        Keys thenBadOffsets = Keys.binary(new int[] {0, huge.length, 0}, huge);
        assertThrows(IllegalArgumentException.class, () -> filter.mightContain(thenBadOffsets, rows));
        assertEquals(usual, rows.bytesHeld());
    }

    @Test
    void aFilterHoldsOnlyItsBits() {
        filter.put(Keys.copyOf(new String[] {"a"}));
        assertEquals(SPEC.bitSize() / 8, filter.bytesHeld());
    }

    @Test
    void threadsThatFillTheirOwnFiltersShareNoScratch() {
        List<CompletableFuture<Void>> builds = new ArrayList<>();
        for (int seed = 0; seed < 8; seed++) {
            long[] keys = new Random(seed).longs(3000).toArray();
            UpstreamFilter upstream = UpstreamFilter.create(SPEC);
            Arrays.stream(keys).forEach(upstream::put);
            byte[] expected = upstream.serialized();
            Runnable build = () -> {
                for (int round = 0; round < 30; round++) {
                    BloomFilter own = SPEC.create(Allocator.heap());
                    own.put(Keys.longs(keys));
                    assertArrayEquals(expected, own.toByteArray());
                }
            };
            builds.add(CompletableFuture.runAsync(build, task -> new Thread(task).start()));
        }
        builds.forEach(CompletableFuture::join);
    }
}
