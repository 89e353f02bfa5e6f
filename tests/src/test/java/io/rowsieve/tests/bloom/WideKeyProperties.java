package io.rowsieve.tests.bloom;

import static io.rowsieve.tests.support.Columns.pick;
import static io.rowsieve.tests.support.RandomRows.assertSelected;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.SparkRuntimeHash;
import io.rowsieve.tests.support.Columns;
import io.rowsieve.tests.support.Decimals;
import io.rowsieve.tests.support.KeyKind;
import io.rowsieve.tests.support.MemoryKind;
import io.rowsieve.tests.support.MemoryScope;
import io.rowsieve.tests.support.RandomRows;
import io.rowsieve.tests.support.UpstreamFilter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.apache.spark.sql.catalyst.expressions.XxHash64Function;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** Decimals, widened integers and several columns hash as Spark and parquet-java hash them. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class WideKeyProperties {
    private static final BloomSpec PARQUET = BloomFilter.parquet(1000, 0.01);
    private static final BloomSpec SPARK = BloomFilter.spark(1000, 0.01);
    private static final long UNTOUCHED = 0x5555;

    @Property(tries = 60, seed = "1")
    void sparksHashOfSeveralColumns(@ForAll long seed) {
        Random random = new Random(seed);
        try (MemoryScope scope = new MemoryScope()) {
            int size = random.nextInt(random.nextInt(5) == 0 ? 1300 : 130);
            long[] hashes = new long[size];
            Arrays.fill(hashes, 42);
            Keys[] columns = new Keys[1 + random.nextInt(3)];
            for (int column = 0; column < columns.length; column++) {
                KeyKind kind = pick(random, List.of(KeyKind.values()));
                Columns layouts = new Columns(kind, pick(random, MemoryKind.available()), scope, random);
                Object[] values = layouts.values(size);
                columns[column] = layouts.keys(values);
                Arrays.setAll(hashes, row -> UpstreamFilter.sparkRuntimeHashAfter(hashes[row], values[row]));
            }
            Keys keys = Keys.of(columns);
            boolean[] rows = RandomRows.of(random, size);
            assertSparkHashes(hashes, keys, rows);
            assertSameBits(SPARK, Arrays.stream(hashes).boxed(), keys.sparkRuntimeHashed());

            Selection complete = RandomRows.select(rows, new Selection());
            complete.removeNulls(random.nextBoolean() ? keys : keys.sparkRuntimeHashed());
            for (int row = 0; row < size; row++) {
                for (Keys column : columns) {
                    rows[row] &= !column.isNull(row);
                }
            }
            assertSelected(rows, complete);
        }
    }

    @Property
    void decimalsOfEveryPrecision(@ForAll @IntRange(min = 1, max = 38) int precision) {
        Random random = new Random(precision);
        BigInteger limit = BigInteger.TEN.pow(precision);
        // Around each power of two, where the shortest form gains a byte.
        BigInteger[] unscaled = IntStream.range(0, limit.bitLength())
                .mapToObj(BigInteger.TWO::pow)
                .flatMap(power ->
                        Stream.of(power, power.subtract(BigInteger.ONE), new BigInteger(power.bitLength(), random)))
                .filter(value -> value.compareTo(limit) < 0)
                .flatMap(value -> Stream.of(value, value.negate()))
                .toArray(BigInteger[]::new);
        Keys keys = Keys.decimals(Decimals.littleEndian(16, unscaled), precision, 1);
        DecimalType type = new DecimalType(precision, 1);
        long[] once = new long[unscaled.length];
        long[] twice = new long[unscaled.length];
        for (int row = 0; row < unscaled.length; row++) {
            BigDecimal value = new BigDecimal(unscaled[row], 1);
            assertEquals(value, keys.getDecimal(row));
            once[row] = UpstreamFilter.sparkRuntimeHash(Decimal.apply(value), type);
            twice[row] = XxHash64Function.hash(Decimal.apply(value), type, once[row], false, false);
        }
        assertSparkHashes(once, keys, RandomRows.all(once.length));
        assertSparkHashes(twice, Keys.of(keys, keys), RandomRows.all(once.length));

        int width = Math.min(16, limit.bitLength() / 8 + 1 + random.nextInt(2));
        assertSameBits(PARQUET, Arrays.stream(unscaled).map(value -> bigEndian(value, width)), keys.asBytes(width));
        if (precision <= 18) {
            assertSameBits(PARQUET, Arrays.stream(unscaled).map(BigInteger::longValueExact), keys.asLongs());
        }
        if (precision <= 9) {
            assertSameBits(PARQUET, Arrays.stream(unscaled).map(BigInteger::intValueExact), keys.asInts());
        }
    }

    @Property(tries = 30, seed = "3")
    void integersSeenAsLongs(@ForAll long seed) {
        Random random = new Random(seed);
        try (MemoryScope scope = new MemoryScope()) {
            KeyKind kind = pick(random, List.of(KeyKind.INT8, KeyKind.UINT16, KeyKind.INT, KeyKind.LONG));
            Columns layouts = new Columns(kind, MemoryKind.DIRECT_BUFFER, scope, random);
            Object[] values = layouts.values(200);
            List<Long> longs = Arrays.stream(values)
                    .map(value -> value == null ? null : (Long) ((Number) value).longValue())
                    .toList();
            Keys keys = layouts.keys(values).asLongs();
            assertSameBits(PARQUET, longs.stream().filter(Objects::nonNull), keys);
            assertSameBits(SPARK, longs.stream().map(UpstreamFilter::sparkRuntimeHash), keys.sparkRuntimeHashed());
        }
    }

    @Property(tries = 60, seed = "4")
    void hashingIntoTheCallersArray(@ForAll KeyKind kind, @ForAll boolean runtimeForm, @ForAll long seed) {
        Random random = new Random(seed);
        UpstreamFilter.Parquet upstream = (UpstreamFilter.Parquet) UpstreamFilter.create(PARQUET);
        try (MemoryScope scope = new MemoryScope()) {
            Columns layouts = new Columns(kind, pick(random, MemoryKind.available()), scope, random);
            Object[] values = layouts.valuesAmong(layouts.values(20), random.nextInt(700));
            boolean[] rows = RandomRows.of(random, values.length);
            Selection selection = RandomRows.select(rows, new Selection());
            Keys keys = layouts.keys(values);
            long[] hashes = untouched(values.length);
            PARQUET.create(Allocator.heap()).hash(runtimeForm ? keys.sparkRuntimeHashed() : keys, selection, hashes);
            for (int row = 0; row < values.length; row++) {
                Object key = runtimeForm ? (Object) UpstreamFilter.sparkRuntimeHash(values[row]) : values[row];
                if (!rows[row] || key != null) {
                    assertEquals(rows[row] ? upstream.hash(key) : UNTOUCHED, hashes[row]);
                }
                rows[row] &= key != null;
            }
            assertSelected(rows, selection);
        }
    }

    private static void assertSparkHashes(long[] expected, Keys keys, boolean[] rows) {
        long[] hashes = untouched(rows.length);
        SparkRuntimeHash.ofRows(keys, RandomRows.select(rows, new Selection()), hashes);
        for (int row = 0; row < rows.length; row++) {
            assertEquals(rows[row] ? expected[row] : UNTOUCHED, hashes[row], "row " + row);
        }
    }

    private static void assertSameBits(BloomSpec spec, Stream<?> values, Keys keys) {
        UpstreamFilter upstream = UpstreamFilter.create(spec);
        values.forEach(upstream::put);
        BloomFilter ours = spec.create(Allocator.heap());
        ours.put(keys);
        assertArrayEquals(upstream.serialized(), ours.toByteArray());
        Selection rows = new Selection();
        rows.selectAll(keys.size());
        rows.removeNulls(keys);
        int present = rows.count();
        ours.mightContain(keys, rows);
        assertEquals(present, rows.count());
    }

    private static long[] untouched(int size) {
        long[] hashes = new long[size];
        Arrays.fill(hashes, UNTOUCHED);
        return hashes;
    }

    private static byte[] bigEndian(BigInteger value, int width) {
        byte[] shortest = value.toByteArray();
        byte[] bytes = new byte[width];
        Arrays.fill(bytes, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(shortest, 0, bytes, width - shortest.length, shortest.length);
        return bytes;
    }
}
