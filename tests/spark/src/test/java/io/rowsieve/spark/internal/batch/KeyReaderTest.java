package io.rowsieve.spark.internal.batch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.BloomFilter;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.spark.Sessions;
import io.rowsieve.spark.internal.release.Release;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.vectorized.Dictionary;
import org.apache.spark.sql.execution.vectorized.OffHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Option;
import scala.collection.Seq;

/** One reader meets every kind of vector in turn. Spark's own hash and filter judge each row. */
@Tag("every-jvm")
class KeyReaderTest {
    private static final int DICTIONARY_SIZE = 300;

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tinyint",
                "smallint",
                "int",
                "bigint",
                "date",
                "timestamp",
                "decimal(9,2)",
                "decimal(18,2)",
                "decimal(38,2)",
                "string",
                "binary"
            })
    void givesSparksVerdictForEveryRow(String type) throws IOException {
        Seq<Attribute> columns = columns(type);
        DataType stored = columns.head().dataType();
        TupleReader reader = new TupleReader(
                List.of(KeyColumn.match(columns.head(), columns, true).orElseThrow()));
        Expression hash = new XxHash64(Release.toScala(List.<Expression>of(new BoundReference(0, stored, true))));
        for (int size : new int[] {65, 1, 1_500, 0, 64}) {
            for (int kind = 0; kind < 16; kind++) {
                try (WritableColumnVector vector = (kind & 1) == 0
                        ? new OnHeapColumnVector(size + 1, stored)
                        : new OffHeapColumnVector(size + 1, stored)) {
                    fill(vector, size, /* coded= */ (kind & 2) != 0, /* nulls= */ (kind & 4) != 0);
                    check(reader, hash, new ColumnarBatch(new ColumnVector[] {vector}, size), (kind & 8) != 0);
                }
            }
        }
    }

    @Test
    void leavesKeysWhoseHashItCannotRepeat() {
        List<String> types = List.of("array<int>", "string collate UTF8_LCASE", "string collate UTF8_BINARY_RTRIM");
        for (String type : Sessions.isSpark3() ? types.subList(0, 1) : types) {
            assertEquals(Optional.empty(), KeyColumn.match(columns(type).head(), columns(type), true));
        }
        Seq<Attribute> longs = columns("bigint");
        assertTrue(KeyColumn.match(longs.head(), longs, true).isPresent());
        Cast narrowing = new Cast(longs.head(), DataTypes.IntegerType, Option.empty());
        assertEquals(Optional.empty(), KeyColumn.match(narrowing, longs, true));
    }

    private static Seq<Attribute> columns(String type) {
        Seq<? extends Attribute> columns = DataTypeUtils.toAttributes(StructType.fromDDL("k " + type));
        return Release.toScala(List.<Attribute>of(columns.head()));
    }

    private void check(TupleReader reader, Expression hash, ColumnarBatch batch, boolean narrowed) throws IOException {
        int size = batch.numRows();
        long[] hashes = IntStream.range(0, size)
                .mapToLong(row -> (Long) hash.eval(batch.getRow(row)))
                .toArray();
        var judge = org.apache.spark.util.sketch.BloomFilter.create(size + 1L, 0.03);
        Selection rows = new Selection();
        rows.selectAll(size);
        boolean[] wanted = new boolean[size];
        for (int row = 0; row < size; row++) {
            if (random.nextInt(4) == 0) {
                judge.putLong(hashes[row]);
            }
            wanted[row] = !narrowed || random.nextBoolean();
            if (!wanted[row]) {
                rows.remove(row);
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        judge.writeTo(bytes);

        BloomFilter.wrapSpark(Memory.wrap(bytes.toByteArray())).mightContain(reader.read(batch, rows), rows);

        for (int row = 0; row < size; row++) {
            assertEquals(wanted[row] && judge.mightContainLong(hashes[row]), rows.isSelected(row), "row " + row);
        }
    }

    private void fill(WritableColumnVector vector, int size, boolean coded, boolean nulls) {
        Values values = new Values(vector.dataType(), random);
        if (coded) {
            vector.setDictionary(values);
            vector.reserveDictionaryIds(size + 1);
        }
        for (int row = 0; row < size; row++) {
            int id = random.nextInt(DICTIONARY_SIZE);
            if (nulls && random.nextInt(5) == 0) {
                vector.putNull(row);
                id = -1; // A reader leaves whatever was there.
            }
            if (coded) {
                vector.getDictionaryIds().putInt(row, id);
            } else if (id >= 0) {
                values.put(id, vector, row);
            }
        }
    }

    /** Random values that fit a type. */
    private static final class Values implements Dictionary {
        private final DataType type;
        private final long[] numbers;

        Values(DataType type, Random random) {
            this.type = type;
            long bound = DecimalType.is32BitDecimalType(type) ? 999_999_999 : 999_999_999_999_999_999L;
            this.numbers = random.longs(DICTIONARY_SIZE, -bound, bound).toArray();
        }

        void put(int id, WritableColumnVector vector, int row) {
            if (DecimalType.isByteArrayDecimalType(type)
                    || Stream.of(DataTypes.StringType, DataTypes.BinaryType).anyMatch(type::equals)) {
                vector.putByteArray(row, decodeToBinary(id));
                return;
            }
            switch (DecimalType.is32BitDecimalType(type) ? Integer.BYTES : type.defaultSize()) {
                case 1 -> vector.putByte(row, (byte) decodeToInt(id));
                case 2 -> vector.putShort(row, (short) decodeToInt(id));
                case 4 -> vector.putInt(row, decodeToInt(id));
                default -> vector.putLong(row, decodeToLong(id));
            }
        }

        @Override
        public int decodeToInt(int id) {
            return (int) numbers[id];
        }

        @Override
        public long decodeToLong(int id) {
            return numbers[id];
        }

        @Override
        public byte[] decodeToBinary(int id) {
            return BigInteger.valueOf(numbers[id]).shiftLeft(id % 120 - 60).toByteArray();
        }

        @Override
        public float decodeToFloat(int id) {
            throw new UnsupportedOperationException();
        }

        @Override
        public double decodeToDouble(int id) {
            throw new UnsupportedOperationException();
        }
    }
}
