package io.rowsieve.tests.join;

import static io.rowsieve.tests.join.JoinFilterTest.kept;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.AdaptiveProbe;
import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class AdaptiveProbeTest {
    private static final int BATCH = 4096;

    private final JoinFilter exact =
            JoinFilter.builder(Allocator.heap()).add(from(0)).build();

    @Test
    void itPausesWhileNearlyAllPassAndResumesWhenFewDo() {
        BloomFilter bloom = BloomFilter.parquet(BATCH, 1e-6).create(Allocator.heap());
        bloom.put(from(0));
        AdaptiveProbe probe = AdaptiveProbe.of(bloom);
        kept(probe, from(100));
        assertFalse(probe.isPaused());
        kept(probe, from(100));
        assertTrue(probe.isPaused());

        for (int batch = 0; batch < 16; batch++) {
            assertEquals(BATCH, kept(probe, from(BATCH)).length);
        }
        for (int batch = 0; batch < 16; batch++) {
            assertEquals(0, kept(probe, from(BATCH)).length);
        }
        assertEquals(18 * BATCH, probe.rowsProbed());
        assertEquals(200 + 16 * BATCH, probe.rowsRemoved());
        assertEquals(16 * BATCH, probe.rowsSkipped());
    }

    @Test
    void aFilterThatNeverPaysIsLookedAtRarelyButForGood() {
        AdaptiveProbe probe = AdaptiveProbe.evenIfExact(exact);
        Keys keys = from(0);
        for (int batch = 0; batch < 4000; batch++) {
            kept(probe, keys);
        }
        // Four pauses that double, and then a look every 258 batches.
        assertEquals(2 * (5 + 14) * BATCH, probe.rowsProbed());
    }

    @Test
    void aPauseRunsOutWithoutKeys() {
        AdaptiveProbe probe = AdaptiveProbe.evenIfExact(exact);
        Selection rows = new Selection();
        rows.selectAll(BATCH);
        assertFalse(probe.skipIfPaused(rows));
        kept(probe, from(0));
        kept(probe, from(0));

        for (int batch = 0; batch < 16; batch++) {
            assertTrue(probe.skipIfPaused(rows));
        }
        assertFalse(probe.skipIfPaused(rows));
        assertEquals(BATCH, rows.count());
        assertEquals(16 * BATCH, probe.rowsSkipped());
    }

    @Test
    void aFilterThatRemovesAnEighthIsKept() {
        assertNeverPauses(AdaptiveProbe.evenIfExact(exact), BATCH / 8);
    }

    @Test
    void anExactFilterIsNeverPausedUnasked() {
        assertNeverPauses(AdaptiveProbe.of(exact), 1);
        assertNeverPauses(AdaptiveProbe.of(AdaptiveProbe.of(exact)), 1);
        JoinFilter set = JoinFilter.builder(Allocator.heap())
                .merge(exact.serialized())
                .add(Keys.longs(new long[] {Long.MAX_VALUE}))
                .build();
        assertEquals("set", set.form());
        assertNeverPauses(AdaptiveProbe.of(set), 1);
    }

    private static void assertNeverPauses(AdaptiveProbe probe, int absent) {
        for (int batch = 0; batch < 10; batch++) {
            assertEquals(BATCH - absent, kept(probe, from(absent)).length);
        }
    }

    private static Keys from(long first) {
        return Keys.longs(LongStream.range(first, first + BATCH).toArray());
    }
}
