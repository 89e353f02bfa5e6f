package io.rowsieve.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntervalDayVector;
import org.apache.arrow.vector.UInt4Vector;
import org.apache.arrow.vector.UuidVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.util.Text;
import org.apache.arrow.vector.util.TransferPair;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Keys over real vectors, judged by parquet-java's and Spark's filters fed from Arrow's own getters. */
class ArrowKeysTest extends ArrowFixture {
    private static final int ROWS = 2_100;

    private final Random random = new Random(19);

    static Stream<ArrowType> types() {
        Stream<ArrowType> plain = Stream.of(("TINYINT SMALLINT INT BIGINT UINT1 UINT2 UINT4 UINT8 FLOAT2 FLOAT4 FLOAT8"
                                + " DATEDAY DATEMILLI TIMESEC TIMEMILLI TIMEMICRO TIMENANO"
                                + " VARCHAR VARBINARY LARGEVARCHAR LARGEVARBINARY VIEWVARCHAR VIEWVARBINARY BIT")
                        .split(" "))
                .map(name -> MinorType.valueOf(name).getType());
        Stream<ArrowType> withUnit = Stream.of(TimeUnit.values())
                .flatMap(unit -> Stream.of(
                        new ArrowType.Timestamp(unit, null),
                        new ArrowType.Timestamp(unit, "UTC"),
                        new ArrowType.Duration(unit)));
        return Stream.concat(Stream.concat(plain, withUnit), Stream.of(new ArrowType.FixedSizeBinary(11)));
    }

    @ParameterizedTest
    @MethodSource("types")
    void vectorsAndTheirSlicesMatchUpstreamFilters(ArrowType type) throws IOException {
        FieldVector vector = randomVector(type, ROWS);
        // Spark's filter refuses the large unsigned ints.
        boolean spark = !(vector instanceof UInt4Vector);
        assertMatchesUpstream(ArrowKeys.wrap(vector), row -> valueAt(vector, row), spark);

        for (int[] range : new int[][] {{8, 20}, {3, 1_500}, {ROWS - 1, 1}, {5, 0}}) {
            TransferPair slice = vector.getTransferPair(allocator);
            slice.splitAndTransfer(range[0], range[1]);
            Keys keys = ArrowKeys.wrap(closeLater(slice.getTo()));
            IntFunction<Object> values = row -> valueAt(vector, range[0] + row);
            assertEquals(range[1], keys.size());
            assertMatchesUpstream(keys, values, spark);
            assertMatchesUpstream(ArrowKeys.wrap(vector).slice(range[0], range[1]), values, spark);
        }
    }

    @Test
    void unsignedIntsAsLongsMatchUpstreamFiltersOfTheirValues() throws IOException {
        UInt4Vector vector = (UInt4Vector) randomVector(MinorType.UINT4.getType(), ROWS);
        assertMatchesUpstream(ArrowKeys.wrap(vector).asLongs(), vector::getObjectNoOverflow);
    }

    @ParameterizedTest
    @MethodSource("types")
    void aVectorThatWasNeverAllocatedHasNoKeys(ArrowType type) {
        assertEquals(0, ArrowKeys.wrap(emptyVector(type, null)).size());
    }

    @ParameterizedTest
    @EnumSource(names = {"TINYINT", "UINT1", "SMALLINT", "UINT2", "INT", "UINT4", "BIGINT", "UINT8"})
    void dictionariesGiveTheirEntries(MinorType idType) throws IOException {
        int entryCount = idType == MinorType.TINYINT ? 128 : 256;
        DictionaryEncoding encoding = new DictionaryEncoding(7, false, (ArrowType.Int) idType.getType());
        for (MinorType entryType : List.of(MinorType.VARCHAR, MinorType.BIGINT)) {
            FieldVector entries = randomVector(entryType.getType(), entryCount);
            // Null rows keep the random bytes, which are no valid ids.
            BaseIntVector ids = (BaseIntVector) fill(emptyVector(idType.getType(), encoding), ROWS);
            for (int row = 0; row < ROWS; row++) {
                if (!ids.isNull(row)) {
                    ids.setWithPossibleTruncate(row, random.nextInt(entryCount));
                }
            }
            Keys keys = ArrowKeys.wrap(ids, new MapDictionaryProvider(new Dictionary(entries, encoding)));
            assertMatchesUpstream(
                    keys, row -> ids.isNull(row) ? null : valueAt(entries, (int) ids.getValueAsLong(row)));
        }
    }

    @Test
    void dictionaryIdsAreNeverTakenForValues() {
        FieldVector ids = emptyVector(MinorType.INT.getType(), new DictionaryEncoding(7, false, null));
        FieldVector entries = randomVector(MinorType.VARCHAR.getType(), 3);
        Dictionary another = new Dictionary(entries, new DictionaryEncoding(8, false, null));

        assertRefused("holds dictionary ids", () -> ArrowKeys.wrap(ids));
        assertRefused("needs dictionary 7", () -> ArrowKeys.wrap(ids, new MapDictionaryProvider(another)));
        assertRefused("needs dictionary 7, not 8", () -> ArrowKeys.wrap(ids, another));
        assertRefused("ids are integers", () -> ArrowKeys.wrap(entries, another));
    }

    @Test
    void keysViewTheVectorsOwnMemory() {
        BigIntVector vector = (BigIntVector) randomVector(MinorType.BIGINT.getType(), 10);
        Keys keys = ArrowKeys.wrap(vector);
        vector.set(4, 1234);
        vector.setNull(5);
        assertEquals(1234, keys.getLong(4));
        assertTrue(keys.isNull(5));
    }

    @Test
    void anExtensionTypeGivesItsStorage() {
        UuidVector vector = closeLater(new UuidVector("id", allocator));
        vector.setSafe(0, new UUID(1, 2));
        vector.setValueCount(2);
        Keys keys = ArrowKeys.wrap(vector);
        assertArrayEquals(new byte[] {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 2}, keys.getBytes(0));
        assertTrue(keys.isNull(1));
    }

    @Test
    void aCopyHasTheSameKeys() throws IOException {
        ViewVarCharVector vector = (ViewVarCharVector) randomVector(MinorType.VIEWVARCHAR.getType(), ROWS);
        assertMatchesUpstream(ArrowKeys.copyOf(vector), row -> valueAt(vector, row));
    }

    @Test
    void typesWithNoKeyFormAreRefused() {
        assertRefused(
                "'price' of type DECIMAL256", () -> ArrowKeys.wrap(new Decimal256Vector("price", allocator, 50, 2)));
        assertRefused("'gap' of type INTERVALDAY", () -> ArrowKeys.wrap(new IntervalDayVector("gap", allocator)));
    }

    @Test
    void decimalsKeepTheirScale() throws IOException {
        DecimalVector vector = closeLater(new DecimalVector("price", allocator, 18, 2));
        for (int row = 0; row < ROWS; row += 2) {
            vector.setSafe(row, BigDecimal.valueOf(random.nextLong() >> 8, 2));
        }
        vector.setValueCount(ROWS);
        Keys keys = ArrowKeys.wrap(vector);
        assertEquals(vector.getObject(2), keys.getDecimal(2));
        assertMatchesUpstream(
                keys.asLongs(),
                row -> vector.isNull(row)
                        ? null
                        : vector.getObject(row).unscaledValue().longValueExact());
    }

    @ParameterizedTest
    @EnumSource(names = {"SMALLINT", "INT", "BIGINT"})
    void runsGiveTheirValues(MinorType endType) throws IOException {
        Field ends = Field.notNullable("run_ends", endType.getType());
        Field values = Field.nullable("values", MinorType.VARCHAR.getType());
        Field field = new Field("key", FieldType.notNullable(ArrowType.RunEndEncoded.INSTANCE), List.of(ends, values));
        RunEndEncodedVector vector = (RunEndEncodedVector) closeLater(field.createVector(allocator));
        assertEquals(0, ArrowKeys.wrap(vector).size());

        int runs = 300;
        int end = 0;
        fill(vector.getValuesVector(), runs);
        for (int run = 0; run < runs; run++) {
            end += 1 + random.nextInt(12);
            ((BaseIntVector) vector.getRunEndsVector()).setWithPossibleTruncate(run, end);
        }
        vector.getRunEndsVector().setValueCount(runs);
        vector.setValueCount(end - 1);
        Keys keys = ArrowKeys.wrap(vector);
        assertEquals(end - 1, keys.size());
        assertMatchesUpstream(keys, row -> vector.getObject(row) instanceof Text text ? text.copyBytes() : null);

        vector.setValueCount(end + 1);
        assertRefused("its runs cover", () -> ArrowKeys.wrap(vector));
    }

    @Test
    void anUnsignedColumnJoinsAWiderOneByValue() {
        UInt4Vector unsigned = closeLater(new UInt4Vector("id", allocator));
        unsigned.setSafe(0, -1);
        unsigned.setValueCount(1);
        Selection rows = new Selection();
        rows.selectAll(2);
        JoinFilter.builder(Allocator.heap())
                .add(ArrowKeys.wrap(unsigned))
                .build()
                .mightContain(Keys.longs(new long[] {-1, 4_294_967_295L}), rows);
        assertArrayEquals(new int[] {1}, rows.toRowIds());
    }

    @Test
    void anOffsetPastTheDataIsRefused() {
        VarCharVector vector = closeLater(new VarCharVector("name", allocator));
        vector.setSafe(0, "abc".getBytes(UTF_8));
        vector.setValueCount(1);
        vector.getOffsetBuffer().setInt(Integer.BYTES, 1 << 30);
        assertRefused("needs 1073741824 bytes", () -> ArrowKeys.wrap(vector));
    }

    private static void assertRefused(String expected, Executable call) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.contains(expected), message);
    }

    /** Puts the first half of the rows and probes them all, on our side and upstream. */
    private static void assertMatchesUpstream(Keys keys, IntFunction<Object> values) throws IOException {
        assertMatchesUpstream(keys, values, true);
    }

    private static void assertMatchesUpstream(Keys keys, IntFunction<Object> values, boolean alsoSpark)
            throws IOException {
        boolean sparkTakesIt = alsoSpark && keys.type() != Keys.Type.FLOAT && keys.type() != Keys.Type.DOUBLE;
        BlockSplitBloomFilter parquet = new BlockSplitBloomFilter(2_048);
        var spark = org.apache.spark.util.sketch.BloomFilter.create(1_000, 8_192L);
        Keys firstHalf = keys.slice(0, (keys.size() + 1) / 2);
        for (int row = 0; row < firstHalf.size(); row++) {
            Object value = values.apply(row);
            if (value != null) {
                parquet.insertHash(hash(parquet, value));
                if (sparkTakesIt) {
                    spark.put(value);
                }
            }
        }

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        parquet.writeTo(bytes);
        byte[] bits = new byte[2_048];
        BloomFilter ours =
                BloomSpec.ofShape(BloomFormat.PARQUET, bits.length * 8L, 8).wrapBits(Memory.wrap(bits));
        ours.put(firstHalf);
        assertArrayEquals(bytes.toByteArray(), bits);

        Selection rows = new Selection();
        rows.selectAll(keys.size());
        ours.mightContain(keys, rows);
        for (int row = 0; row < keys.size(); row++) {
            Object value = values.apply(row);
            assertEquals(value != null && parquet.findHash(hash(parquet, value)), rows.isSelected(row), "row " + row);
        }

        if (sparkTakesIt) {
            bytes.reset();
            spark.writeTo(bytes);
            ours = BloomSpec.ofBits(BloomFormat.SPARK_V2, 1_000, 8_192).create(Allocator.heap());
            ours.put(firstHalf);
            assertArrayEquals(bytes.toByteArray(), ours.toByteArray());
        }
    }

    private static long hash(BlockSplitBloomFilter filter, Object value) {
        return filter.hash(value instanceof byte[] bytes ? Binary.fromConstantByteArray(bytes) : value);
    }

    /** The value in the boxed type that Parquet stores it as. */
    private static Object valueAt(ValueVector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        } else if (vector instanceof VariableWidthFieldVector variable) {
            return variable.get(row);
        } else if (vector instanceof FixedSizeBinaryVector fixed) {
            return fixed.get(row);
        } else if (vector instanceof BitVector bits) {
            return bits.get(row);
        } else if (vector instanceof Float2Vector halves) {
            return new byte[] {(byte) halves.get(row), (byte) (halves.get(row) >> 8)};
        } else if (vector instanceof Float4Vector || vector instanceof Float8Vector) {
            return vector.getObject(row);
        }
        int width = ((BaseFixedWidthVector) vector).getTypeWidth();
        if (width == Long.BYTES) {
            return BigIntVector.get(vector.getDataBuffer(), row);
        }
        return vector instanceof BaseIntVector ints
                ? (int) ints.getValueAsLong(row)
                : vector.getDataBuffer().getInt((long) row * width);
    }

    private FieldVector emptyVector(ArrowType type, DictionaryEncoding encoding) {
        return closeLater(new Field("key", new FieldType(true, type, encoding), null).createVector(allocator));
    }

    private FieldVector randomVector(ArrowType type, int rows) {
        return fill(emptyVector(type, null), rows);
    }

    /** Random values, a fifth of them null. */
    private FieldVector fill(FieldVector vector, int rows) {
        if (vector instanceof BaseFixedWidthVector fixed) {
            fixed.allocateNew(rows);
            fixed.getDataBuffer()
                    .setBytes(0, randomBytes(fixed instanceof BitVector ? rows / 8 : rows * fixed.getTypeWidth()));
        }
        for (int row = 0; row < rows; row++) {
            if (random.nextInt(5) == 0) {
                continue;
            }
            if (vector instanceof VariableWidthFieldVector variable) {
                variable.setSafe(row, randomBytes(random.nextInt(40)));
            } else {
                ((BaseFixedWidthVector) vector).setIndexDefined(row);
            }
        }
        vector.setValueCount(rows);
        return vector;
    }

    private byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
