package io.rowsieve.tests.bloom;

import static io.rowsieve.BloomFormat.ORC;
import static io.rowsieve.BloomFormat.PARQUET;
import static io.rowsieve.BloomFormat.SPARK_V1;
import static io.rowsieve.BloomFormat.SPARK_V2;
import static io.rowsieve.tests.support.Refusals.assertRefused;
import static io.rowsieve.tests.support.UpstreamFilter.written;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import org.apache.orc.util.BloomFilterUtf8;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Exact sizes equal upstream's, and default sizes are those rounded up. */
@Tag("once")
class SizingTest {
    private static final double[] RATES = {0.5, 0.1, 0.05, 0.03, 0.01, 0.001, 1e-6};

    private static LongStream itemCounts() {
        return LongStream.concat(LongStream.rangeClosed(1, 200), new Random(1).longs(40, 200, 300_000));
    }

    @Test
    void spark() {
        forEachRequest((items, rate) -> {
            BloomSpec theirs = specOf(org.apache.spark.util.sketch.BloomFilter.create(items, rate));
            assertRoundedFrom(theirs, BloomFilter.spark(items, rate));

            long bits = 1 + (long) (items / Math.sqrt(rate)) % 9000;
            theirs = specOf(org.apache.spark.util.sketch.BloomFilter.create(items, bits));
            assertRoundedFrom(theirs, BloomSpec.ofBits(SPARK_V2, items, bits));
        });
    }

    @Test
    void orc() {
        forEachRequest((items, rate) -> {
            BloomFilterUtf8 theirs = new BloomFilterUtf8(items, rate);
            assertRoundedFrom(
                    BloomSpec.ofShape(ORC, theirs.getBitSize(), theirs.getNumHashFunctions()),
                    BloomFilter.orc(items, rate));
        });
    }

    @Test
    void parquet() {
        forEachRequest((items, rate) -> {
            long theirBits = parquetJavaBits(items, rate);
            BloomSpec ours = BloomFilter.parquet(items, rate);
            assertEquals(theirBits, ours.exactSize().bitSize(), items + " items at " + rate);
            assertEquals(1, Long.bitCount(ours.bitSize()));
            assertTrue(ours.bitSize() >= theirBits && ours.bitSize() <= 4 * theirBits, ours::toString);
        });
        assertEquals(
                parquetJavaBits(200_000_000, 0.01),
                BloomFilter.parquet(200_000_000, 0.01).exactSize().bitSize());
    }

    @ParameterizedTest
    @CsvSource({
        "SPARK_V2,    1000, 0.03,     7360, 5",
        "SPARK_V1, 1000000, 0.03,  7298496, 5",
        "SPARK_V2, 1000000, 0.01,  9585088, 7",
        "ORC,        10000, 0.01,    95872, 7",
        "ORC,        10000, 0.05,    62400, 4",
        "ORC,          167, 0.01,     1664, 7",
        "PARQUET,       28, 0.01,     1024, 8",
        "PARQUET,      100, 0.01,     2048, 8",
        "PARQUET,  1000000, 0.01, 16777216, 8"
    })
    void knownSizes(BloomFormat format, long items, double rate, long bits, int hashCount) {
        assertEquals(
                BloomSpec.ofShape(format, bits, hashCount),
                BloomSpec.of(format, items, rate).exactSize());
    }

    @Test
    void roundingChangesOnlyTheWordCount() {
        assertEquals(BloomSpec.ofShape(SPARK_V2, 512, 1), BloomSpec.ofBits(SPARK_V2, 1000, 320));
        assertEquals(
                320,
                BloomSpec.ofBits(SPARK_V2, 1000, 320).withSeed(9).exactSize().bitSize());
        assertEquals(4436, BloomSpec.ofBits(SPARK_V2, 1, 6400).hashCount());
        long pastRounding = (1L << 36) + 64;
        assertEquals(
                pastRounding, BloomSpec.ofBits(SPARK_V2, 1L << 33, pastRounding).bitSize());
    }

    @Test
    void specsAreEqualWhenTheirFiltersCanMerge() {
        BloomSpec spec = BloomSpec.ofShape(SPARK_V2, 512, 3);
        assertEquals(spec.hashCode(), BloomSpec.ofShape(SPARK_V2, 512, 3).hashCode());
        assertNotEquals(spec, spec.withSeed(1));
        assertNotEquals(spec, BloomSpec.ofShape(SPARK_V1, 512, 3));
        assertNotEquals(spec, BloomSpec.ofShape(SPARK_V2, 576, 3));
        assertNotEquals(spec, BloomSpec.ofShape(SPARK_V2, 512, 4));
    }

    @ParameterizedTest
    @EnumSource
    void impossibleRequestsAreRefused(BloomFormat format) {
        for (double rate : new double[] {0, 1, -0.1, 1.5, Double.NaN, Double.POSITIVE_INFINITY}) {
            assertRefused("rate", () -> BloomSpec.of(format, 100, rate));
        }
        assertRefused("items", () -> BloomSpec.of(format, 0, 0.01));
        assertRefused("items", () -> BloomSpec.ofBits(format, -1, 1024));
        assertRefused("limits", () -> BloomSpec.of(format, Long.MAX_VALUE, 0.01));
        assertRefused("limits", () -> BloomSpec.of(format, 1L << 40, Double.MIN_VALUE));
        assertRefused("limits", () -> BloomSpec.ofBits(format, 1, Long.MAX_VALUE));
        assertRefused("limits", () -> BloomSpec.ofBits(format, 1, 0));
        assertRefused("limits", () -> BloomSpec.ofShape(format, 0, 8));
        assertRefused("multiple", () -> BloomSpec.ofShape(format, 1000, 8));
        assertRefused("hash count", () -> BloomSpec.ofShape(format, 1024, 0));
        assertRefused("hash count", () -> BloomSpec.ofShape(format, 1 << 20, 65_537));
    }

    @ParameterizedTest
    @CsvSource({
        "SPARK_V1, 137438953408, 65536",
        "SPARK_V2, 137438953408, 65536",
        "ORC, 2147483584, 65536",
        "PARQUET, 17179868928, 8"
    })
    void theStatedLimitsAreExact(BloomFormat format, long bits, int hashCount) {
        assertEquals(bits, BloomSpec.ofShape(format, bits, hashCount).bitSize());
        assertRefused("limits", () -> BloomSpec.ofShape(format, bits + (format == PARQUET ? 256 : 64), hashCount));
    }

    @Test
    void requestsThatUpstreamMishandlesAreRefused() {
        assertRefused("limits", () -> BloomFilter.orc(300_000_000, 0.01));
        assertRefused("no seed", () -> BloomSpec.of(SPARK_V1, 100, 0.01).withSeed(1));
    }

    @ParameterizedTest
    @CsvSource({"SPARK_V1, 1, 0.7", "SPARK_V2, 1, 0.7", "SPARK_V2, 40, 0.99"})
    void aRateThatNeedsNoBitsGetsOneWord(BloomFormat format, long items, double rate) throws IOException {
        assertRefused("must be positive", () -> org.apache.spark.util.sketch.BloomFilter.create(items, rate));
        BloomSpec spec = BloomSpec.of(format, items, rate);
        assertEquals(BloomSpec.ofShape(format, 64, 1), spec.exactSize());
        BloomFilter filter = spec.create(Allocator.heap());
        filter.putLong(7);
        assertTrue(org.apache.spark.util.sketch.BloomFilter.readFrom(filter.toByteArray())
                .mightContainLong(7));
    }

    @ParameterizedTest
    @EnumSource
    void aRefusalNamesWhatTheCallerGave(BloomFormat format) {
        assertRefused(
                "123456789012 at a false-positive rate of 0.01", () -> BloomSpec.of(format, 123_456_789_012L, 0.01));
        if (format == PARQUET) {
            assertRefused("of 1 at a false-positive rate of 1.0E-300", () -> BloomSpec.of(format, 1, 1e-300));
        } else {
            assertRefused("8388608 bits for an item count of 10", () -> BloomSpec.ofBits(format, 10, 8_388_608));
        }
        if (format != SPARK_V2) {
            assertRefused(
                    "cannot take 77", () -> BloomSpec.of(format, 100, 0.01).withSeed(77));
        }
    }

    @Test
    void aRefusedFoldNamesTheSizeThatWasAskedFor() {
        BloomFilter filter = BloomSpec.ofShape(ORC, 1024, 100).create(Allocator.heap());
        assertRefused("to 64 bits", () -> filter.foldTo(64, Allocator.heap()));
    }

    @Test
    void theMostBitsForOneItemGiveSparksHashCount() {
        BloomSpec theirs = specOf(org.apache.spark.util.sketch.BloomFilter.create(1, 94_549L));
        assertEquals(65_536, theirs.hashCount());
        assertRoundedFrom(theirs, BloomSpec.ofBits(SPARK_V2, 1, 94_549));
        assertRefused("94550 bits", () -> BloomSpec.ofBits(SPARK_V2, 1, 94_550));
    }

    private static void forEachRequest(BiConsumer<Long, Double> check) {
        itemCounts().forEach(items -> Arrays.stream(RATES).forEach(rate -> check.accept(items, rate)));
    }

    private static long parquetJavaBits(long items, double rate) {
        int bytes = BlockSplitBloomFilter.optimalNumOfBits(items, rate) / 8;
        return 8L * new BlockSplitBloomFilter(bytes, BlockSplitBloomFilter.UPPER_BOUND_BYTES).getBitsetSize();
    }

    private static BloomSpec specOf(org.apache.spark.util.sketch.BloomFilter filter) {
        return BloomSpec.ofShape(
                SPARK_V2,
                filter.bitSize(),
                ByteBuffer.wrap(written(filter::writeTo)).getInt(4));
    }

    private static void assertRoundedFrom(BloomSpec exact, BloomSpec ours) {
        assertEquals(exact, ours.exactSize());
        long rounded = Long.highestOneBit(2 * exact.bitSize() - 1);
        assertEquals(BloomSpec.ofShape(exact.format(), rounded, exact.hashCount()), ours);
    }
}
