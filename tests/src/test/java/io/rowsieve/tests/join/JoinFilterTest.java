package io.rowsieve.tests.join;

import static io.rowsieve.tests.support.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.UpstreamFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Which form a filter takes, where it lives, and what it refuses. */
class JoinFilterTest {
    private static final Keys LONGS = Keys.longs(new long[] {1, 2});
    private static final Keys TEXT = Keys.copyOf(new String[] {"1", "2"});

    private final JoinFilter.Builder builder = JoinFilter.builder(Allocator.heap());

    @Test
    void theFormFollowsTheKeys() {
        assertEquals("bitmap", formOf(LongStream.range(0, 1000).map(key -> key * 1000)));
        assertEquals("set", formOf(LongStream.range(0, 1000).map(key -> key * 1100)));
        assertEquals("bitmap", formOf(LongStream.range(0, 100_000).map(key -> key * 80)));
        assertEquals("set", formOf(LongStream.range(0, 100_000).map(key -> key * 90)));
        assertEquals("bitmap", formOf(LongStream.range(0, 200_000).map(key -> key * 63)));
        assertEquals("bloom", formOf(LongStream.range(0, 200_000).map(key -> key * 65)));
        assertEquals("set", formOf(LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE)));
        assertEquals("empty", formOf(LongStream.of()));
    }

    @Test
    void denseKeysStayExactPastTheCap() {
        Keys keys = Keys.longs(LongStream.range(-30_000, 30_000).toArray());
        JoinFilter filter = builder.maxBytes(10_000).add(keys).build();
        assertEquals(8192, builder.bytesHeld());
        assertTrue(filter.isExact());
        assertEquals(60_000, kept(filter, keys).length);
    }

    @Test
    void aFinishedFilterKeepsItsSizeThroughAMerge() {
        JoinFilter small = JoinFilter.builder(Allocator.heap())
                .maxBytes(1 << 12)
                .add(Keys.longs(new Random(1).longs(300).toArray()))
                .build();
        assertArrayEquals(
                small.toByteArray(),
                builder.maxBytes(1 << 16).merge(small.serialized()).build().toByteArray());
    }

    @Test
    void aFilterOfNoBatchTakesAnyKeysAndKeepsNone() {
        JoinFilter filter = JoinFilter.wrap(builder.build().serialized());
        assertTrue(filter.isEmpty() && filter.isExact() && filter.min().isEmpty());
        assertEquals(List.of(), filter.keyTypes());
        assertArrayEquals(new int[0], kept(filter, Keys.of(TEXT, LONGS)));
    }

    @Test
    void floatsEqualDoublesWithOneZeroAndOneNaN() {
        JoinFilter filter = builder.add(Keys.floats(new float[] {-0f, Float.NaN, 0.5f, 0.1f}))
                .build();
        double[] probes = {0.0, -0.0, Double.longBitsToDouble(0xfff8_1234_0000_0001L), 0.5, 0.1, 0.1f};
        assertArrayEquals(new int[] {0, 1, 2, 3, 5}, kept(filter, Keys.doubles(probes)));
    }

    @Test
    void aNullMatchesOnlyInANullSafeJoin() {
        Keys onlyNull = Keys.longs(new long[] {7}).withNulls(new boolean[] {true});
        Keys probes = Keys.longs(new long[] {7, 7}).withNulls(new boolean[] {false, true});
        assertTrue(JoinFilter.builder(Allocator.heap()).add(onlyNull).build().isEmpty());
        assertArrayEquals(new int[] {1}, kept(builder.nullSafe().add(onlyNull).build(), probes));
    }

    @Test
    void keysThatCannotBeComparedAreRefused() {
        JoinFilter filter = builder.add(LONGS).build();
        assertEquals(List.of(Keys.Type.LONG), filter.keyTypes());
        Keys cents = Keys.decimals(Memory.wrap(new byte[32]), 9, 2);
        for (Keys keys :
                List.of(TEXT, cents, Keys.doubles(new double[2]), Keys.hashes(new long[2]), Keys.of(LONGS, LONGS))) {
            assertRefused("cannot be compared with the join filter's [integers]", () -> kept(filter, keys));
            assertRefused("cannot be compared", () -> builder.add(keys));
            assertRefused(
                    "cannot merge",
                    () -> builder.merge(JoinFilter.builder(Allocator.heap()).add(keys)));
        }
        assertRefused("keys of [decimals of scale 2]", () -> kept(filter, cents));
        assertRefused("hashed for a Bloom filter", () -> kept(filter, LONGS.sparkRuntimeHashed()));
        assertRefused(
                "hashed for a Bloom filter",
                () -> kept(
                        filter, BloomFilter.orc(9, 0.1).create(Allocator.heap()).hash(LONGS)));
        assertRefused(
                "null-safe",
                () -> builder.merge(
                        JoinFilter.builder(Allocator.heap()).nullSafe().add(LONGS)));
        assertArrayEquals(filter.toByteArray(), builder.build().toByteArray());
    }

    @Test
    void badOptionsAreRefused() {
        assertRefused("at least 8", () -> builder.maxBytes(7));
        assertThrows(IndexOutOfBoundsException.class, () -> builder.nullSafe(64));
        assertRefused("column 1 is to be null-safe", () -> builder.nullSafe(1).add(LONGS));
        builder.add(Keys.of(LONGS, TEXT));
        assertRefused(IllegalStateException.class, "before adding", () -> builder.maxBytes(1024));
        assertRefused(IllegalStateException.class, "before adding", builder::nullSafe);
    }

    @Test
    void aBadKeyLateInABatchChangesNothing() {
        int[] offsets = IntStream.rangeClosed(0, 3000).toArray();
        Keys numbers = Keys.ints(offsets).slice(0, 3000).withNulls(nullAtZero(3000));
        Keys keys = Keys.of(numbers, Keys.binary(offsets, new byte[2999]));
        assertRefused("of row 2999 run past", () -> builder.add(keys));
        assertEquals(List.of(), builder.build().keyTypes());

        byte[] before = builder.add(keys.slice(0, 5)).toByteArray();
        assertRefused("of row 2999 run past", () -> builder.add(keys));
        assertArrayEquals(before, builder.toByteArray());

        Selection rows = new Selection();
        rows.selectAll(3000);
        assertRefused("of row 2999 run past", () -> builder.build().mightContain(keys, rows));
        assertTrue(rows.isFull());
    }

    @Test
    void aFilterIsOnePieceOfTheCallersMemory() {
        List<Memory> pieces = new ArrayList<>();
        JoinFilter filter;
        try (OffHeap offHeap = OffHeap.open()) {
            Allocator dirty = size -> {
                Memory piece = offHeap.allocate(size + 8);
                LongStream.range(0, size + 8).forEach(at -> piece.setByte(at, (byte) -1));
                pieces.add(piece);
                return piece;
            };
            filter = JoinFilter.builder(dirty).add(LONGS).build();
            assertEquals(1, pieces.size());
            assertArrayEquals(builder.add(LONGS).build().toByteArray(), UpstreamFilter.written(filter::writeTo));
            assertTrue(filter.serialized().isReadOnly() && filter.serialized().isOffHeap());

            JoinFilter inPlace = JoinFilter.wrap(pieces.get(0).slice(0, 64 + filter.bytesHeld()));
            pieces.get(0).setByte(64, (byte) 0b100);
            assertArrayEquals(new int[] {1}, kept(inPlace, LONGS));

            for (JoinSamples.Sample sample : JoinSamples.all()) {
                assertArrayEquals(sample.written(), sample.writtenWith(dirty), sample.name());
            }
        }
        assertThrows(IllegalStateException.class, () -> kept(filter, LONGS));
    }

    @Test
    void threadsBuildApartAndProbeTogether() {
        Keys keys = Keys.longs(new Random(1).longs(160_000).toArray());
        List<JoinFilter.Builder> parts = IntStream.range(0, 8)
                .parallel()
                .mapToObj(part -> JoinFilter.builder(Allocator.heap()).add(keys.slice(20_000 * part, 20_000)))
                .toList();
        parts.forEach(builder::merge);
        JoinFilter filter = builder.merge(builder).build();
        assertFalse(filter.isExact());
        assertTrue(filter.expectedFpp() < 0.012);
        assertTrue(IntStream.range(0, 8).parallel().allMatch(thread -> kept(filter, keys).length == 160_000));
    }

    static int[] kept(KeyFilter filter, Keys keys) {
        Selection rows = new Selection();
        rows.selectAll(keys.size());
        filter.mightContain(keys, rows);
        return rows.toRowIds();
    }

    private static boolean[] nullAtZero(int size) {
        return Arrays.copyOf(new boolean[] {true}, size);
    }

    private static String formOf(LongStream keys) {
        return JoinFilter.builder(Allocator.heap())
                .add(Keys.longs(keys.toArray()))
                .build()
                .form();
    }
}
