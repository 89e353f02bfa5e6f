package io.rowsieve.tests.join;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The hash holds its rate on keys that are anything but random. Each filter is as full as its size allows. */
@Tag("once")
class JoinRateTest {
    /** 12 bits a key in 2,048 words. */
    private static final int KEYS = 10_900;

    /** Too small for a set of them. */
    private static final int CAP = 1 << 18;

    /** Ready hashes have no bounds and no bitmap to hide behind, and are otherwise taken as integers are. */
    @Test
    void sequentialStridedAndHighBitKeys() {
        for (int shift = 0; shift <= 49; shift++) {
            int bits = shift;
            assertRate("<< " + shift, rows -> Keys.hashes(longs(rows, row -> (long) row << bits)));
        }
        for (long stride : new long[] {3, 10, 1000, 86_400, 1_000_000_007, 86_400_000_000L, (1L << 32) + 1, -1}) {
            assertRate("* " + stride, rows -> Keys.hashes(longs(rows, row -> row * stride)));
        }
        assertRate("the top bits", rows -> Keys.hashes(longs(rows, Long::reverse)));
        assertRate(
                "doubles",
                rows -> Keys.doubles(IntStream.of(rows).asDoubleStream().toArray()));
    }

    @Test
    void pairsOfSmallNumbers() {
        for (int side : new int[] {2, 7, 128, 1000}) {
            assertRate(
                    "a grid of " + side,
                    rows -> Keys.of(
                            Keys.longs(longs(rows, row -> row / side)), Keys.longs(longs(rows, row -> row % side))));
        }
        assertRate("equal columns", rows -> Keys.of(Keys.ints(rows), Keys.ints(rows)));
    }

    @Test
    void stringsWithLongCommonParts() {
        for (int length : new int[] {0, 1, 3, 7, 8, 29, 57, 60, 64, 125, 300}) {
            String common = "https://example.org/orders/".repeat(12).substring(0, length);
            assertRate("a prefix of " + length, rows -> strings(rows, row -> common + row));
            assertRate("a suffix of " + length, rows -> strings(rows, row -> row + common));
        }
        assertRate("zero-padded", rows -> strings(rows, row -> "Customer#" + "%09d".formatted(row)));
        assertRate(
                "repeated", rows -> strings(rows, row -> "%08d".formatted(row).repeat(4)));
        assertRate(
                "the last byte of each word",
                rows -> strings(rows, row -> "%05d".formatted(row).replaceAll("[0-9]", "-------$0")));
        assertRate(
                "the last byte of each half",
                rows -> strings(rows, row -> "%05d".formatted(row).replaceAll("[0-9]", "---$0---$0")));
    }

    @Test
    void repeatedKeysDoNotSizeTheFilter() {
        Keys keys = strings(IntStream.range(0, 1000).toArray(), row -> "key " + row);
        for (int cap : new int[] {1 << 14, 1 << 16}) {
            JoinFilter.Builder builder = JoinFilter.builder(Allocator.heap()).maxBytes(cap);
            IntStream.range(0, 100).forEach(batch -> builder.add(keys));
            assertEquals(2048, builder.build().bytesHeld());
        }
    }

    /** Builds from the even rows, and probes with the odd. */
    private static void assertRate(String name, Function<int[], Keys> keysOf) {
        Keys present = keysOf.apply(IntStream.range(0, KEYS).map(i -> 2 * i).toArray());
        Keys absent = keysOf.apply(IntStream.range(0, KEYS).map(i -> 2 * i + 1).toArray());
        JoinFilter filter =
                JoinFilter.builder(Allocator.heap()).maxBytes(CAP).add(present).build();
        assertFalse(filter.isExact());
        assertEquals(2048 * 8, filter.bytesHeld(), name);
        assertEquals(1, passing(filter, present), name);
        double rate = passing(filter, absent);
        assertTrue(rate < 0.02, name + " passes " + rate);
        assertEquals(0.012, filter.expectedFpp(), 0.004, name);
    }

    private static double passing(JoinFilter filter, Keys keys) {
        Selection rows = new Selection();
        rows.selectAll(keys.size());
        filter.mightContain(keys, rows);
        return (double) rows.count() / keys.size();
    }

    private static long[] longs(int[] rows, IntToLongFunction keyOf) {
        return IntStream.of(rows).mapToLong(keyOf).toArray();
    }

    private static Keys strings(int[] rows, IntFunction<String> keyOf) {
        return Keys.copyOf(IntStream.of(rows).mapToObj(keyOf).toArray(String[]::new));
    }
}
