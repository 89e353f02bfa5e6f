package io.rowsieve.tests.bloom;

import static io.rowsieve.BloomFormat.ORC;
import static io.rowsieve.BloomFormat.PARQUET;
import static io.rowsieve.BloomFormat.SPARK_V1;
import static io.rowsieve.BloomFormat.SPARK_V2;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.SparkRuntimeHash;
import io.rowsieve.tests.support.Corpus;
import io.rowsieve.tests.support.KeyKind;
import io.rowsieve.tests.support.MemoryKind;
import io.rowsieve.tests.support.UpstreamFilter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.types.BooleanType$;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Fixed answers from the reference libraries, and the keys on which a plausible implementation goes wrong. */
class KnownAnswersTest {
    @ParameterizedTest
    @CsvSource({
        "long,   0,           cb919d2c63852afc, 104 107 319, 240 28 136,  0000000000000000, 0",
        "long,   1,           b8ddba5d53075d44, 289 257 91,  25 118 211,  5bca7c69b794f8ce, 311 288 310",
        "int,    1,           b8ddba5d53075d44, 289 257 91,  25 118 211,  5bca7c69b794f8ce, 311 288 310",
        "long,   -1,          d083e8e2627564e8, 138 44 49,   250 156 62,  5bca868437950d03, 56 52 271",
        "string, '',          0000000000000000, 0,           0,           74a18dc8f20adb48, 80 167 160",
        "string, abc,         8a5a436ecd632798, 134 11 98,   297 123 269, c76f181be3eea0ce, 214 196 31",
        "string, é,           32a1e207f6d63f31, 120 319 57,  233 34 155,  aa405ef059a89e5a, 202 5 42",
        "string, hello world, 76181a2caff10c58, 132 271 220, 107 255 83,  b868febc7ed7b2ac, 40 155 31"
    })
    void sparkAndOrc(String type, String text, String sparkHash, String v1, String v2, String orcHash, String orc) {
        assertAnswer(BloomSpec.ofShape(SPARK_V1, 320, 3), key(type, text), sparkHash, numbers(v1));
        assertAnswer(BloomSpec.ofShape(SPARK_V2, 320, 3), key(type, text), sparkHash, numbers(v2));
        assertAnswer(BloomSpec.ofShape(ORC, 320, 3), key(type, text), orcHash, numbers(orc));
    }

    @ParameterizedTest
    @CsvSource({
        "int,    1,   f42f94001fcb5351, 30, 2 26 14 2 26 13 25 11,  -6698625589789238999",
        "long,   1,   9f29cb17a2a49995, 19, 27 25 25 17 26 27 6 8,  -7001672635703045582",
        "string, '',  ef46db3751d8e999, 29, 29 0 25 28 14 22 29 30, -7444071767201028348",
        "string, abc, 44bc2cf5ad770999, 8,  13 11 23 21 6 14 29 29, 1423657621850124518"
    })
    void parquetAndRuntimeFilters(String type, String text, String hash, int block, String bits, long runtimeHash) {
        Object key = key(type, text);
        int[] inWords = numbers(bits);
        int[] positions = IntStream.range(0, 8)
                .map(word -> 256 * block + 32 * word + inWords[word])
                .toArray();
        assertAnswer(BloomSpec.ofShape(PARQUET, 32 * 256, 8), key, hash, positions);

        BloomFilter filter = empty(SPARK_V2);
        filter.put(repeated(key).sparkRuntimeHashed());
        assertTrue(filter.mightContainLong(runtimeHash));
        assertFalse(SingleKeys.mightContain(filter, key), "the raw key");
    }

    @ParameterizedTest
    @CsvSource({
        "SPARK_V1, 00000001 00000003 00000002 0000000200000842 0000000408000000",
        "SPARK_V2, 00000002 00000003 00000000 00000002 0800020002000000 0040000000082000"
    })
    void sparksSerializedForm(BloomFormat format, String hex) {
        BloomFilter filter = BloomSpec.ofBits(format, 30, 128).create(Allocator.heap());
        filter.putLong(1);
        filter.putString("abc");
        assertEquals(hex.replace(" ", ""), HexFormat.of().formatHex(filter.toByteArray()));
    }

    @Test
    void theFilterFromParquetTesting() {
        byte[] file = Corpus.bytes("parquet/bloom_filter.xxhash.bin");
        String[] words = {"hello", "parquet", "bloom", "filter"};
        for (MemoryKind kind : MemoryKind.available()) {
            kind.with(file, memory -> {
                BloomFilter theirs = BloomFilter.wrap(PARQUET, memory);
                assertTrue(Arrays.stream(words).allMatch(theirs::mightContainString));
                assertFalse(theirs.mightContainString("Hello"));

                BloomFilter ours = theirs.spec().create(Allocator.heap());
                ours.put(Keys.copyOf(words));
                assertArrayEquals(file, ours.toByteArray());
            });
        }
    }

    @Test
    void theRuntimeHashOfEachSqlType() {
        for (boolean key : new boolean[] {false, true}) {
            assertEquals(UpstreamFilter.sparkRuntimeHash(key, BooleanType$.MODULE$), SparkRuntimeHash.ofBoolean(key));
        }
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            int intKey = (Integer) KeyKind.INT.next(random, 0);
            long longKey = (Long) KeyKind.LONG.next(random, 0);
            float floatKey = (Float) KeyKind.FLOAT.next(random, 0);
            double doubleKey = (Double) KeyKind.DOUBLE.next(random, 0);
            byte[] text = (byte[]) KeyKind.STRING.next(random, 40);
            assertEquals(UpstreamFilter.sparkRuntimeHash(intKey), SparkRuntimeHash.ofInt(intKey));
            assertEquals(UpstreamFilter.sparkRuntimeHash(longKey), SparkRuntimeHash.ofLong(longKey));
            assertEquals(UpstreamFilter.sparkRuntimeHash(floatKey), SparkRuntimeHash.ofFloat(floatKey));
            assertEquals(UpstreamFilter.sparkRuntimeHash(doubleKey), SparkRuntimeHash.ofDouble(doubleKey));
            assertEquals(UpstreamFilter.sparkRuntimeHash(text), SparkRuntimeHash.ofBytes(text));
            assertEquals(UpstreamFilter.sparkRuntimeHash(text), SparkRuntimeHash.ofString(new String(text, UTF_8)));

            int precision = 1 + i % 38;
            BigInteger magnitude = new BigInteger(random.nextInt(3 * precision + 1), random);
            BigInteger unscaled = random.nextBoolean() ? magnitude : magnitude.negate();
            assertEquals(
                    UpstreamFilter.sparkRuntimeHash(
                            Decimal.apply(new BigDecimal(unscaled, 1)), new DecimalType(precision, 1)),
                    SparkRuntimeHash.ofDecimal(unscaled, precision));
        }
        assertEquals(UpstreamFilter.sparkRuntimeHash(null), SparkRuntimeHash.NULL);
    }

    @Test
    void aLoneSurrogateIsAQuestionMark() {
        BloomFilter filter = empty(SPARK_V2);
        filter.putString("a\ud800");
        filter.put(Keys.copyOf(new String[] {"\udc00b"}));
        UpstreamFilter spark = UpstreamFilter.create(filter.spec());
        spark.put("a\ud800");
        spark.put("\udc00b");
        assertArrayEquals(spark.serialized(), filter.toByteArray());
        assertTrue(filter.mightContainString("a?"));
    }

    @Test
    void orcWidensAFloatToADouble() {
        BloomFilter filter = empty(ORC);
        filter.putFloat(0.1f);
        assertTrue(filter.mightContainDouble(0.1f));
        assertFalse(filter.mightContainDouble(0.1));
        assertFalse(filter.mightContainInt(Float.floatToIntBits(0.1f)));
    }

    @Test
    void parquetHashesThePhysicalWidth() {
        BloomFilter filter = empty(PARQUET);
        filter.put(Keys.narrowInts(Memory.wrap(new byte[] {-2}), 1, true));
        filter.put(Keys.fixedWidth(Memory.wrap(new byte[9]), 9));
        assertTrue(filter.mightContainBytes(new byte[] {-2, -1, -1, -1}));
        assertFalse(filter.mightContainLong(-2));
        assertTrue(filter.mightContainBytes(new byte[9]));
        assertFalse(filter.mightContainBytes(new byte[16]));
    }

    @ParameterizedTest
    @EnumSource(names = {"ORC", "PARQUET"})
    void theTwoZerosAreDifferentKeys(BloomFormat format) {
        BloomFilter filter = empty(format);
        filter.putDouble(-0.0);
        assertTrue(filter.mightContainDouble(-0.0));
        assertFalse(filter.mightContainDouble(0.0));
    }

    @ParameterizedTest
    @EnumSource
    void lanesThatHitOneWordKeepAllTheirBits(BloomFormat format) {
        BloomSpec spec = format == PARQUET ? BloomSpec.ofShape(format, 256, 8) : BloomSpec.ofShape(format, 64, 1);
        long[] keys = LongStream.range(0, 24).toArray();
        BloomFilter filter = spec.create(Allocator.heap());
        filter.put(Keys.longs(keys));
        UpstreamFilter upstream = UpstreamFilter.create(spec);
        Arrays.stream(keys).forEach(upstream::put);
        assertArrayEquals(upstream.serialized(), filter.toByteArray());
    }

    /** Checks the hash, and the bits that the key sets by itself, in a batch and as a ready hash. */
    private static void assertAnswer(BloomSpec spec, Object key, String hexHash, int[] positions) {
        long hash = Long.parseUnsignedLong(hexHash, 16);
        BitSet expected = new BitSet();
        Arrays.stream(positions).forEach(expected::set);
        List<Consumer<BloomFilter>> ways = List.of(
                filter -> SingleKeys.put(filter, key),
                filter -> filter.put(repeated(key)),
                filter -> filter.putHash(hash));
        for (Consumer<BloomFilter> way : ways) {
            ByteBuffer words = ByteBuffer.allocate((int) spec.bitSize() / 8);
            BloomFilter filter = spec.wrapBits(Memory.wrap(words));
            way.accept(filter);
            boolean spark = spec.format() == SPARK_V1 || spec.format() == SPARK_V2;
            words.order(spark ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            assertEquals(expected, BitSet.valueOf(words.asLongBuffer()), spec::toString);
            assertEquals(hash, filter.hash(repeated(key)).getLong(0));
        }
    }

    private static BloomFilter empty(BloomFormat format) {
        return BloomSpec.of(format, 1000, 0.01).create(Allocator.heap());
    }

    private static Object key(String type, String text) {
        return switch (type) {
            case "int" -> Integer.valueOf(text);
            case "long" -> Long.valueOf(text);
            default -> text;
        };
    }

    /** Enough rows for the vector loops to run. */
    private static Keys repeated(Object key) {
        if (key instanceof Integer number) {
            return Keys.ints(IntStream.range(0, 64).map(row -> number).toArray());
        } else if (key instanceof Long number) {
            return Keys.longs(LongStream.range(0, 64).map(row -> number).toArray());
        }
        return Keys.copyOf(Collections.nCopies(64, (String) key).toArray(String[]::new));
    }

    private static int[] numbers(String spaced) {
        return Arrays.stream(spaced.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
    }
}
