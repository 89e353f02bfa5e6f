package io.rowsieve.tests.join;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeySummary;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a caller reads of a filter's keys, in cases whose right answer is known. {@link ReadBack} judges the others. */
@Tag("once")
class KeySummaryTest {
    private static final int CLUSTER_KEYS = 20_000;
    private static final long STEP = 1000;

    @ParameterizedTest
    @ValueSource(strings = {"ascending", "descending", "shuffled", "merged"})
    void rangesSkipTheLargestGapsInAnyOrder(String order) {
        // The outliers must not hide the gaps between the others.
        long[] starts = {Long.MIN_VALUE, -1L << 30, 0, 1L << 26, 1L << 27, 1L << 33, 1L << 40, 1L << 62};
        long[] keys = Arrays.stream(starts)
                .flatMap(start -> LongStream.range(0, CLUSTER_KEYS).map(i -> start + STEP * i))
                .toArray();
        Random random = new Random(1);
        for (int i = 0; !order.equals("ascending") && i < keys.length / 2; i++) {
            int other = order.equals("descending") ? keys.length - 1 - i : random.nextInt(keys.length);
            long moved = keys[other];
            keys[other] = keys[i];
            keys[i] = moved;
        }
        JoinFilter.Builder builder = newBuilder();
        for (int first = 0; first < keys.length; first += 10_000) {
            Keys batch = Keys.longs(keys).slice(first, 10_000);
            if (order.equals("merged")) {
                builder.merge(newBuilder().maxBytes(1024).add(batch));
            } else {
                builder.add(batch);
            }
        }
        JoinFilter filter = JoinFilter.wrap(builder.build().serialized());
        assertEquals("bloom", filter.form());
        KeySummary summary = filter.summary(0).orElseThrow();
        assertEquals(Arrays.stream(starts).boxed().toList(), longs(summary.lows()));
        assertEquals(
                Arrays.stream(starts)
                        .mapToObj(start -> start + STEP * (CLUSTER_KEYS - 1))
                        .toList(),
                longs(summary.highs()));
    }

    @Test
    void equalGapsStillGiveSixteenRanges() {
        Keys keys = Keys.longs(LongStream.range(0, 20).map(key -> key << 40).toArray());
        assertEquals(
                16,
                newBuilder().add(keys).build().summary(0).orElseThrow().lows().size());
    }

    @Test
    void longTextIsCutToBoundsThatAreText() {
        assertEquals(List.of("a".repeat(64), "z".repeat(63) + "{"), bounds("a".repeat(70), "z".repeat(70)));
        assertEquals(List.of("€".repeat(21), "€".repeat(20) + "₭"), bounds("€".repeat(30)));
        // The last byte of this letter is the greatest that UTF-8 has there.
        assertEquals(List.of("a" + "ÿ".repeat(31), "b"), bounds("a" + "ÿ".repeat(40)));
        assertEquals(List.of("", "é".repeat(32)), bounds("é".repeat(32), ""));
    }

    @Test
    void whatHasNoBoundsHasNoSummary() {
        byte[] highest = new byte[65];
        Arrays.fill(highest, (byte) 0xff);
        for (Keys keys : List.of(Keys.copyOf(new byte[][] {highest}), Keys.hashes(new long[] {7}))) {
            assertTrue(newBuilder().add(keys).build().summary(0).isEmpty());
            Memory sent = Memory.wrap(newBuilder().maxBytes(8).add(keys).toByteArray());
            assertTrue(newBuilder().merge(sent).add(keys).build().summary(0).isEmpty());
        }
        assertThrows(IndexOutOfBoundsException.class, () -> newBuilder().build().summary(0));
    }

    @Test
    void decimalsKeepTheirScaleInAnyWidth() {
        Keys cents = Keys.ints(new int[] {1050, -7}).asDecimals(9, 2);
        Memory wide = Allocator.heap().allocate(16);
        wide.setLong(0, 1050);
        JoinFilter filter = newBuilder().add(cents).build();
        assertEquals(1, JoinFilterTest.kept(filter, Keys.decimals(wide, 38, 2)).length);
        Keys read = filter.keys(2).orElseThrow().get(0);
        assertEquals(
                List.of(new BigDecimal("-0.07"), new BigDecimal("10.50")),
                List.of(read.getDecimal(0), read.getDecimal(1)));
        assertEquals(List.of(-7L, 1050L), longs(read.asLongs()));
        assertThrows(IllegalArgumentException.class, () -> JoinFilterTest.kept(filter, Keys.ints(new int[1])));
        assertThrows(
                IllegalArgumentException.class,
                () -> Keys.doubles(new double[1]).asDecimals(9, 2));
        assertThrows(
                IllegalArgumentException.class,
                () -> Keys.longs(new long[1]).unsigned().asDecimals(20, 0));
    }

    @Test
    void whatWasReadOutlivesTheFilter() {
        KeySummary summary;
        Keys keys;
        try (OffHeap offHeap = OffHeap.open()) {
            Keys built = Keys.longs(new long[] {1L << 40, 5});
            summary = JoinFilter.builder(offHeap)
                    .maxBytes(8)
                    .add(built)
                    .build()
                    .summary(0)
                    .orElseThrow();
            keys = JoinFilter.builder(offHeap)
                    .add(built)
                    .build()
                    .keys(9)
                    .orElseThrow()
                    .get(0);
        }
        assertEquals(List.of(5L, 1L << 40), longs(summary.lows()));
        assertEquals(List.of(5L, 1L << 40), longs(keys));
    }

    private static List<String> bounds(String... keys) {
        KeySummary summary = newBuilder()
                .maxBytes(8)
                .add(Keys.copyOf(keys))
                .build()
                .summary(0)
                .orElseThrow();
        return List.of(
                new String(summary.lows().getBytes(0), UTF_8),
                new String(summary.highs().getBytes(0), UTF_8));
    }

    private static List<Long> longs(Keys keys) {
        return IntStream.range(0, keys.size()).mapToObj(keys::getLong).toList();
    }

    private static JoinFilter.Builder newBuilder() {
        return JoinFilter.builder(Allocator.heap());
    }
}
