package io.rowsieve.tests.join;

import static io.rowsieve.tests.join.JoinFilterTest.kept;
import static io.rowsieve.tests.support.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.tests.join.JoinSamples.Sample;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every version opens for good and is refused when damaged. The last is what every backend writes. */
class JoinFormatTest {
    private static final String SAMPLES = "io.rowsieve.tests.join.JoinSamples#all";

    @ParameterizedTest
    @MethodSource(SAMPLES)
    void aStoredSampleHoldsItsKeys(Sample sample) {
        for (int version = 1; version <= 2; version++) {
            Memory stored = Memory.wrap(sample.stored(version));
            assertEquals(version, stored.getByte(8));
            for (JoinFilter filter : List.of(
                    JoinFilter.wrap(stored), sample.emptyBuilder().merge(stored).build())) {
                assertTrue(filter.expectedFpp() < 0.01, "it would pass any key");
                assertEquals(sample.keys().size(), kept(filter, sample.keys()).length);
            }
        }
    }

    /** Whichever comes first, no key of either is lost, and no summary leaves one out. */
    @ParameterizedTest
    @MethodSource(SAMPLES)
    void version1MergesWithNewKeys(Sample sample) {
        Memory old = Memory.wrap(sample.stored(1));
        Keys some = sample.keys().slice(0, Math.min(2, sample.keys().size()));
        Memory recent = Memory.wrap(sample.emptyBuilder().add(some).toByteArray());
        JoinFilter alone = JoinFilter.wrap(old);
        for (List<Memory> order : List.of(List.of(old, recent), List.of(recent, old))) {
            JoinFilter merged = JoinFilter.wrap(Memory.wrap(sample.emptyBuilder()
                    .merge(order.get(0))
                    .merge(order.get(1))
                    .toByteArray()));
            assertEquals(sample.keys().size(), kept(merged, sample.keys()).length);
            assertEquals(alone.distinctKeys(), merged.distinctKeys());
            assertEquals(List.of(alone.min(), alone.max()), List.of(merged.min(), merged.max()));
            boolean knowsRanges = merged.isExact() || merged.min().isPresent();
            assertEquals(knowsRanges, merged.summary(0).isPresent());
            assertEquals(sample.nullSafe(), merged.matchesNull(merged.keyTypes().size() / 2));
        }
    }

    @ParameterizedTest
    @MethodSource(SAMPLES)
    void thisBackendWritesTheSameBytes(Sample sample) {
        assertArrayEquals(sample.stored(2), sample.written());
    }

    @Test
    @Tag("once")
    void everyCutAndEveryFlippedBitIsRefused() {
        for (String name : new String[] {"1/empty", "1/bitmap", "1/longs", "1/builder", "2/spilled", "2/bloom-longs"}) {
            byte[] whole = JoinSamples.stored(name);
            for (int length = 0; length < whole.length; length++) {
                assertMalformed(Arrays.copyOf(whole, length));
            }
            assertMalformed(Arrays.copyOf(whole, whole.length + 8));
            for (int bit = 0; bit < 8 * whole.length; bit++) {
                byte[] damaged = whole.clone();
                damaged[bit / 8] ^= (byte) (1 << bit % 8);
                assertMalformed(damaged);
            }
        }
    }

    @ParameterizedTest
    @Tag("once")
    @CsvSource({
        "1/longs, 0, 0, does not start with RSJF",
        "1/longs, 8, 3, version 3",
        "1/longs, 9, 4, form 4",
        "1/longs, 9, 0, do not fit the form",
        "1/longs, 9, 1, words do not fit",
        "1/longs, 9, 3, words do not fit",
        "1/longs, 10, 6, flags 6",
        "1/longs, 10, 3, holds a null",
        "1/longs, 10, 0, bounds do not fit",
        "1/longs, 11, 65, 65 columns",
        "1/longs, 15, 8, limit of 1 GiB",
        "1/longs, 23, -1, do not fit the form",
        "1/longs, 39, -1, bounds do not fit",
        "1/longs, 40, 2, bounds do not fit",
        "1/longs, 40, 4, type of column 0",
        "1/longs, 42, 2, type of column 0",
        "1/strings, 41, 2, type of column 0",
        "1/longs, 63, 1, padding",
        "1/bitmap, 64, 1, not the bounds",
        "1/bitmap, 127, -1, not the bounds",
        "1/bitmap, 128, 1, not the bounds",
        "1/builder, 71, 127, outside the bounds",
        "2/longs, 9, 5, form 5",
        "2/longs, 9, 2, words do not fit",
        "2/longs, 40, 1, its header says",
        "2/longs, 45, 1, type of column 0",
        "2/strings, 46, 2, type of column 0",
        "2/longs, 16, 1, number of the set's keys",
        "2/longs, 24, 1, not the bounds",
        "2/longs, 64, 100, words follow the set",
        "2/longs, 68, 1, a bit for each key",
        "2/longs, 71, 1, number of spilled keys",
        "2/longs, 73, 1, word of the directory",
        "2/longs, 1096, 1, not where the directory leads",
        "2/spilled, 168, 1, can be wide",
        "2/spilled, 172, 127, the padding is not zero",
        "2/spilled, 173, 1, larger than the words that are left",
        "2/spilled, 180, 1, does not start where",
        "2/spilled, 232, 15, do not fill their text",
        "2/spilled, 247, 0, not that of its key",
        "2/spilled, 431, 1, the padding is not zero",
        "2/builder, 16, 1, words do not fit",
        "2/bloom-longs, 576, 17, number of a summary's ranges",
        "2/bloom-longs, 580, 3, summary's flags",
        "2/bloom-longs, 580, 0, ranges do not fit",
        "2/bloom-longs, 592, 1, ranges do not fit",
        "2/bloom-longs, 607, 127, ranges do not fit"
    })
    void aRightChecksumExcusesNothing(String name, int offset, byte value, String problem) {
        byte[] bytes = JoinSamples.stored(name);
        bytes[offset] = value;
        Memory resealed = Memory.wrap(SpecifiedFilter.resealed(bytes));
        assertRefused(MalformedDataException.class, problem, () -> JoinFilter.wrap(resealed));
    }

    private static void assertMalformed(byte[] bytes) {
        assertThrows(MalformedDataException.class, () -> JoinFilter.wrap(Memory.wrap(bytes)));
        assertThrows(
                MalformedDataException.class,
                () -> JoinFilter.builder(Allocator.heap()).merge(Memory.wrap(bytes)));
    }
}
