package io.rowsieve.tests.bloom;

import static io.rowsieve.BloomFormat.PARQUET;
import static io.rowsieve.tests.support.UpstreamFilter.written;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.tests.support.MemoryKind;
import io.rowsieve.tests.support.RandomRows;
import io.rowsieve.tests.support.UpstreamFilter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Merging, folding, counting and serializing, each judged by a filter that upstream built. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class WholeFilterTest {
    @Property(tries = 100, seed = "1")
    void foldingGivesTheFilterOfThatSize(@ForAll BloomFormat format, @ForAll long seed) {
        try (Trial small = Trial.of(format, seed)) {
            BloomFilter large = larger(small);
            Object[] values = small.valuesToPut();
            large.put(small.columns.keys(values));
            small.putInJudges(values, RandomRows.all(values.length));
            byte[] before = large.toByteArray();

            small.assertSameBits(large.foldTo(small.spec.bitSize(), small::dirtyMemory));
            assertArrayEquals(before, large.toByteArray());
        }
    }

    @Property(tries = 100, seed = "2")
    void mergingGivesTheFilterOfAllKeys(@ForAll BloomFormat format, @ForAll long seed) {
        try (Trial trial = Trial.of(format, seed)) {
            trial.fill();
            BloomFilter other = larger(trial);
            Object[] values = trial.valuesToPut();
            other.put(trial.columns.keys(values));
            trial.putInJudges(values, RandomRows.all(values.length));

            trial.ours.merge(other);
            trial.assertSameBits(trial.ours);
            trial.ours.merge(trial.ours);
            trial.ours.intersect(trial.ours);
            trial.assertSameBits(trial.ours);
        }
    }

    @Property(tries = 60, seed = "3")
    void intersectingKeepsTheCommonBits(@ForAll BloomFormat format, @ForAll long seed) {
        try (Trial trial = Trial.of(format, seed);
                Trial second = Trial.of(trial.spec, trial.random)) {
            trial.fill();
            BloomFilter other = larger(second);
            Object[] values = second.valuesToPut();
            other.put(second.columns.keys(values));
            second.putInJudges(values, RandomRows.all(values.length));

            byte[] expected = trial.upstream.serialized();
            byte[] theirs = second.upstream.serialized();
            for (int i = 0; i < expected.length; i++) {
                expected[i] &= theirs[i]; // The headers are equal.
            }
            trial.ours.intersect(other);
            assertArrayEquals(expected, trial.ours.toByteArray());
        }
    }

    @Property(tries = 60, seed = "4")
    void copiesAndCounts(@ForAll BloomFormat format, @ForAll long seed) {
        try (Trial trial = Trial.of(format, seed)) {
            trial.fill();
            assertEquals(trial.upstream.bits().cardinality(), trial.ours.countSetBits());
            if (trial.upstream instanceof UpstreamFilter.Spark spark) {
                assertEquals(spark.filter().expectedFpp(), trial.ours.expectedFpp());
            }
            BloomFilter copy = trial.ours.copy(trial::dirtyMemory);
            assertEquals(trial.spec.bitSize() / 8, copy.bytesHeld());

            trial.ours.clear();
            assertArrayEquals(UpstreamFilter.create(trial.spec).serialized(), trial.ours.toByteArray());
            assertEquals(0, trial.spec.create(trial::dirtyMemory).countSetBits());
            trial.assertSameBits(copy);
        }
    }

    @Property(tries = 80, seed = "5")
    void streamsCarryUpstreamsBytes(@ForAll BloomFormat format, @ForAll boolean manyBuffers, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        BloomSpec spec = Trial.shape(format, 1 + random.nextInt(manyBuffers ? 30_000 : 40), random);
        try (Trial trial = Trial.of(spec, random)) {
            trial.fill();
            byte[] expected = trial.upstream.serialized();
            assertEquals(expected.length, spec.serializedSize());
            assertArrayEquals(expected, written(trial.ours::writeTo));
            Memory target = trial.dirtyMemory(expected.length);
            trial.ours.writeTo(target);
            assertArrayEquals(expected, target.toByteArray());

            InputStream in = new ByteArrayInputStream(Arrays.copyOf(expected, expected.length + 5));
            trial.assertSameBits(BloomFilter.read(format, in, expected.length, trial::dirtyMemory));
            assertEquals(5, in.available(), "bytes left for the caller");

            if (trial.upstream instanceof UpstreamFilter.Orc orc) {
                byte[] older = orc.serializedAsBitset();
                assertArrayEquals(older, written(trial.ours::writeOrcBitsetTo));
                trial.assertSameBits(BloomFilter.wrap(format, trial.memory(MemoryKind.available(), older)));
                in = new ByteArrayInputStream(older);
                trial.assertSameBits(BloomFilter.read(format, in, older.length, trial::dirtyMemory));
            } else if (trial.upstream instanceof UpstreamFilter.Spark) {
                trial.assertSameBits(BloomFilter.wrapSpark(Memory.wrap(expected)));
                in = new ByteArrayInputStream(expected);
                trial.assertSameBits(BloomFilter.readSpark(in, expected.length, Allocator.heap()));
            }
        }
    }

    @Property
    void putsReachWrappedBytes(@ForAll BloomFormat format) {
        try (Trial trial = Trial.of(format, 6)) {
            byte[] serialized = trial.upstream.serialized();
            Object[] values = trial.columns.values(50);
            BloomFilter.wrap(format, Memory.wrap(serialized)).put(trial.columns.keys(values));
            trial.putInJudges(values, RandomRows.all(values.length));
            assertArrayEquals(trial.upstream.serialized(), serialized);
        }
    }

    @Property
    void aPutTellsWhetherABitChanged(@ForAll BloomFormat format) {
        BloomSpec spec = BloomSpec.ofShape(format, 512, 8);
        BloomFilter filter = spec.create(Allocator.heap());
        UpstreamFilter upstream = UpstreamFilter.create(spec);
        for (long key = 0; key < 400; key++) {
            assertEquals(!upstream.mightContain(key), filter.putLong(key));
            upstream.put(key);
        }
    }

    @Property
    void foldingToARateStopsAtTheLastSizeThatKeepsIt(@ForAll BloomFormat format) {
        BloomFilter large = BloomSpec.of(format, 200_000, 0.01).create(Allocator.heap());
        large.put(Keys.longs(LongStream.range(0, 3000).toArray()));

        BloomFilter folded = large.fold(0.01, Allocator.heap());
        long size = folded.spec().bitSize();
        assertTrue(folded.expectedFpp() <= 0.01);
        assertTrue(large.foldTo(size / 2, Allocator.heap()).expectedFpp() > 0.01);
        assertArrayEquals(large.foldTo(size, Allocator.heap()).toByteArray(), folded.toByteArray());
        assertEquals(
                size, large.fold(folded.expectedFpp(), Allocator.heap()).spec().bitSize());
        assertEquals(3000, (double) folded.estimatedKeys(), 90);
        assertEquals(3000, (double) large.estimatedKeys(), 30);
    }

    /** The size is first guessed from a sample, which these bits mislead in either direction. */
    @Property(tries = 60, seed = "9")
    void foldingToARateDoesNotDependOnWhereTheBitsLie(@ForAll BloomFormat format, @ForAll long seed) {
        Random random = new Random(seed);
        byte[] bits = new byte[(random.nextBoolean() ? 3 : 4) << 16];
        int from = random.nextBoolean() ? 0 : random.nextInt(bits.length);
        int span = 1 + random.nextInt(Math.min(bits.length - from, 1 << (10 + random.nextInt(9))));
        for (int left = 1 << random.nextInt(18); left > 0; left--) {
            bits[from + random.nextInt(span)] |= (byte) (1 << random.nextInt(8));
        }
        BloomFilter filter = BloomSpec.ofShape(format, 8L * bits.length, 8).wrapBits(Memory.wrap(bits));
        double rate = Math.pow(0.1, 1 + random.nextInt(8));

        BloomFilter folded = filter.fold(rate, Allocator.heap());
        long size = folded.spec().bitSize();
        assertArrayEquals(filter.foldTo(size, Allocator.heap()).toByteArray(), folded.toByteArray());
        assertTrue(size == filter.spec().bitSize() || folded.expectedFpp() <= rate);
        boolean canHalve = size % (format == PARQUET ? 512 : 128) == 0;
        assertTrue(!canHalve || filter.foldTo(size / 2, Allocator.heap()).expectedFpp() > rate);
    }

    @Property
    void emptyAndFullFilters(@ForAll BloomFormat format) {
        byte[] bits = new byte[96 * 4];
        BloomFilter filter = BloomSpec.ofShape(format, 8L * bits.length, 8).wrapBits(Memory.wrap(bits));
        assertEquals(0, filter.estimatedKeys());
        assertEquals(0, filter.expectedFpp());
        assertEquals(
                format == PARQUET ? 768 : 192,
                filter.fold(0.01, Allocator.heap()).spec().bitSize());

        Arrays.fill(bits, (byte) -1);
        assertEquals(Long.MAX_VALUE, filter.estimatedKeys());
        assertEquals(1, filter.expectedFpp());
        assertEquals(filter.spec(), filter.fold(0.99, Allocator.heap()).spec());
    }

    /** An empty filter like the trial's, of 1 to 32 times its size. */
    private static BloomFilter larger(Trial trial) {
        BloomSpec spec = trial.spec;
        return BloomSpec.ofShape(spec.format(), spec.bitSize() << trial.random.nextInt(6), spec.hashCount())
                .withSeed(spec.seed())
                .create(Allocator.heap());
    }
}
