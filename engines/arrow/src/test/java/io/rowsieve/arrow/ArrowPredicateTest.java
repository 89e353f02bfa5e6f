package io.rowsieve.arrow;

import static io.rowsieve.predicate.RowPredicate.parse;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Selection;
import io.rowsieve.predicate.NanOrder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampMicroTZVector;
import org.apache.arrow.vector.TimeStampSecVector;
import org.apache.arrow.vector.UInt1Vector;
import org.apache.arrow.vector.UInt4Vector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;

class ArrowPredicateTest extends ArrowFixture {
    private static final int ROWS = 4;

    @Test
    void eachTypeMeetsItsLiterals() {
        BitVector flag = new BitVector("x", allocator);
        assertLastOnly("x = true", flag, row -> flag.setSafe(row, row / 2));
        UInt1Vector small = new UInt1Vector("x", allocator);
        assertLastOnly("x > 127", small, row -> small.setSafe(row, 100 * row));
        UInt4Vector ints = new UInt4Vector("x", allocator);
        assertLastOnly("x >= 2147483648", ints, row -> ints.setSafe(row, row << 30));
        UInt8Vector longs = new UInt8Vector("x", allocator);
        assertLastOnly("x = 9223372036854775808", longs, row -> longs.setSafe(row, (long) row << 62));
        Float4Vector floats = new Float4Vector("x", allocator);
        assertLastOnly("x > 1.5", floats, row -> floats.setSafe(row, row));
        DecimalVector prices = new DecimalVector("x", allocator, 9, 2);
        assertLastOnly("x > 0.015", prices, row -> prices.setSafe(row, BigDecimal.valueOf(row, 2)));
        DecimalVector wide = new DecimalVector("x", allocator, 38, 2);
        assertLastOnly("x > 1.5e30", wide, row -> wide.setSafe(row, new BigDecimal(row + "e30").setScale(2)));
        DateDayVector days = new DateDayVector("x", allocator);
        assertLastOnly("x = DATE '1970-01-03'", days, row -> days.setSafe(row, row));
        DateMilliVector millis = new DateMilliVector("x", allocator);
        assertLastOnly("x = DATE '1970-01-03'", millis, row -> millis.setSafe(row, row * 86_400_000L));
        TimeStampSecVector seconds = new TimeStampSecVector("x", allocator);
        assertLastOnly("x > TIMESTAMP '1970-01-01 00:00:01.5'", seconds, row -> seconds.setSafe(row, row));
        TimeStampMicroTZVector zoned = new TimeStampMicroTZVector("x", allocator, "Asia/Tokyo");
        assertLastOnly("x = TIMESTAMP '1970-01-01 01:00:00.000002+01:00'", zoned, row -> zoned.setSafe(row, row));
        TimeMicroVector times = new TimeMicroVector("x", allocator);
        assertLastOnly("x = 2", times, row -> times.setSafe(row, row));
        VarCharVector text = new VarCharVector("x", allocator);
        assertLastOnly("x LIKE 'é2%'", text, row -> text.setSafe(row, ("é" + row + "!").getBytes(UTF_8)));
        ViewVarCharVector views = new ViewVarCharVector("x", allocator);
        assertLastOnly(
                "x > 'b'",
                views,
                row -> views.setSafe(row, (row < 2 ? "a" : "b").repeat(20).getBytes(UTF_8)));
    }

    @Test
    void otherTypesAreTestedOnlyForNull() {
        Float2Vector halves = new Float2Vector("x", allocator);
        Decimal256Vector huge = new Decimal256Vector("x", allocator, 50, 0);
        ListVector lists = ListVector.empty("x", allocator);
        halves.setSafe(1, (short) 0);
        huge.setSafe(1, BigDecimal.ONE);
        lists.setNull(0);
        lists.addOrGetVector(FieldType.nullable(MinorType.INT.getType()));
        lists.startNewValue(1);
        lists.endValue(1, 0);
        for (FieldVector vector : List.of(halves, huge, lists)) {
            VectorSchemaRoot root = rootOf(vector);
            assertEquals("[0, 2, 3]", kept("x IS NULL", root));
            assertRefused("has no certain meaning for x (other)", () -> kept("x = 1", root));
        }
        assertEquals("[]", kept("x IS NOT NULL", rootOf(new NullVector("x"))));
    }

    @Test
    void theFieldOfANullStructIsNull() {
        StructVector struct = StructVector.empty("s", allocator);
        FieldType withId = new FieldType(true, MinorType.INT.getType(), null, Map.of("PARQUET:field_id", "7"));
        IntVector field = struct.addOrGet("a", withId, IntVector.class);
        for (int row = 0; row < 3; row++) {
            field.setSafe(row, row);
            struct.setIndexDefined(row + 1);
        }
        VectorSchemaRoot root = rootOf(struct);
        assertEquals("[1, 2]", kept("s.a >= 0", root));
        assertEquals("[0, 3]", kept("#7 IS NULL", root));
        assertEquals("[0]", kept("S IS NULL", root));
    }

    @Test
    void runsAreEvaluated() {
        Field ends = Field.notNullable("run_ends", MinorType.INT.getType());
        Field values = Field.nullable("values", MinorType.BIGINT.getType());
        RunEndEncodedVector runs = (RunEndEncodedVector)
                new Field("x", FieldType.notNullable(ArrowType.RunEndEncoded.INSTANCE), List.of(ends, values))
                        .createVector(allocator);
        ((IntVector) runs.getRunEndsVector()).setSafe(0, 3);
        ((IntVector) runs.getRunEndsVector()).setSafe(1, ROWS);
        ((BigIntVector) runs.getValuesVector()).setSafe(0, 5);
        runs.getRunEndsVector().setValueCount(2);
        runs.getValuesVector().setValueCount(2);
        VectorSchemaRoot root = rootOf(runs);
        assertEquals("[0, 1, 2]", kept("x = 5", root));
        assertEquals("[3]", kept("x IS NULL", root));
    }

    @Test
    void aReadersBatchesAreBoundBeforeTheFirstIsLoaded() throws IOException {
        DictionaryEncoding encoding = new DictionaryEncoding(1, false, new ArrowType.Int(32, true));
        VarCharVector cities = closeLater(new VarCharVector("cities", allocator));
        cities.setSafe(0, "Oslo".getBytes(UTF_8));
        cities.setSafe(1, "Lima".getBytes(UTF_8));
        cities.setValueCount(2);
        IntVector ids = new IntVector("city", new FieldType(true, MinorType.INT.getType(), encoding), allocator);
        Float8Vector heat = new Float8Vector("heat", allocator);
        VectorSchemaRoot source = rootOf(ids, heat);
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        try (ArrowStreamWriter writer =
                new ArrowStreamWriter(source, new MapDictionaryProvider(new Dictionary(cities, encoding)), stream)) {
            for (int batch = 0; batch < 2; batch++) {
                for (int row = 0; row < ROWS; row++) {
                    ids.setSafe(row, (row + batch) % 2);
                    heat.setSafe(row, row == 3 ? Double.NaN : 10 * row);
                }
                writer.writeBatch();
            }
        }
        assertRefused("the column city cannot be read: it needs dictionary 1", () -> kept("city = 'Lima'", source));

        List<String> kept = new ArrayList<>();
        try (ArrowStreamReader reader =
                new ArrowStreamReader(new ByteArrayInputStream(stream.toByteArray()), allocator)) {
            VectorSchemaRoot batch = reader.getVectorSchemaRoot();
            Selection rows = new Selection();
            // docs:begin arrow-predicate
            ArrowPredicate where =
                    ArrowPredicate.bind(parse("city = 'Lima' AND heat > 5"), batch, reader, NanOrder.UNORDERED);
            while (reader.loadNextBatch()) {
                rows.selectAll(batch.getRowCount());
                where.narrow(batch, rows);
                kept.add(Arrays.toString(rows.toRowIds()));
            }
            // docs:end
        }
        assertEquals(List.of("[1]", "[2]"), kept);
    }

    @Test
    void anotherSchemaOrSizeIsRefused() {
        VectorSchemaRoot root = rootOf(new IntVector("x", allocator));
        ArrowPredicate predicate = ArrowPredicate.bind(parse("x = 1"), root);
        Selection rows = new Selection();
        rows.selectAll(ROWS);
        assertRefused("Date(DAY)", () -> predicate.narrow(rootOf(new DateDayVector("x", allocator)), rows));
        assertTrue(rows.isFull());
        rows.selectAll(ROWS + 1);
        assertRefused("the selection has 5 rows, but the batch has 4", () -> predicate.narrow(root, rows));
    }

    /** Rows 0 to 2 are set, and the last of them matches. Row 3 is null. */
    private void assertLastOnly(String sql, FieldVector vector, IntConsumer set) {
        for (int row = 0; row < ROWS - 1; row++) {
            set.accept(row);
        }
        VectorSchemaRoot root = rootOf(vector);
        assertEquals("[2]", kept(sql, root), sql);
        assertEquals("[0, 1]", kept("NOT " + sql, root), sql);
    }

    private static void assertRefused(String words, Runnable call) {
        String message = assertThrows(IllegalArgumentException.class, call::run).getMessage();
        assertTrue(message.contains(words), message);
    }

    private VectorSchemaRoot rootOf(FieldVector... vectors) {
        for (FieldVector vector : vectors) {
            closeLater(vector).setValueCount(ROWS);
        }
        return VectorSchemaRoot.of(vectors);
    }

    private static String kept(String sql, VectorSchemaRoot root) {
        Selection rows = new Selection();
        rows.selectAll(ROWS);
        ArrowPredicate.bind(parse(sql), root).narrow(root, rows);
        return Arrays.toString(rows.toRowIds());
    }
}
