package io.rowsieve.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Small files that Iceberg wrote under three schemas of one table, and reads back under the last. */
final class EvolvedTable {
    /** Values are made from a rank between minus and plus this. */
    static final int RANKS = 4;

    private static final String[] WORDS = {"", "a", "ab", "ab%", "b", "null", "é", "～", "😀"};
    private static final double[] REALS = {-1 / 0.0, -1.5, -0.1, -0.0, 0.0, 0.1, 1.5, 1 / 0.0, Double.NaN};

    private static final Schema FIRST = new Schema(
            optional(1, "a", Types.IntegerType.get()),
            optional(2, "b", Types.LongType.get()),
            optional(3, "dropped", Types.LongType.get()),
            optional(4, "widened", Types.FloatType.get()),
            optional(5, "f", Types.FloatType.get()),
            optional(6, "d", Types.DoubleType.get()),
            optional(7, "price", Types.DecimalType.of(9, 2)),
            optional(8, "text", Types.StringType.get()),
            optional(9, "day", Types.DateType.get()),
            optional(10, "time", Types.TimeType.get()),
            optional(11, "clock", Types.TimestampType.withoutZone()),
            optional(12, "instant", Types.TimestampType.withZone()),
            optional(13, "nanos", Types.TimestampNanoType.withoutZone()),
            optional(14, "uuid", Types.UUIDType.get()),
            optional(15, "blob", Types.BinaryType.get()),
            optional(16, "flag", Types.BooleanType.get()),
            optional(17, "s", Types.StructType.of(optional(18, "x", Types.IntegerType.get()))));

    final List<Path> files = new ArrayList<>();

    private final Path folder;
    private final boolean orc;
    private final Table table;
    private final Random random = new Random(18);

    EvolvedTable(Path folder, boolean orc) throws IOException {
        this.folder = folder;
        this.orc = orc;
        table = new HadoopTables(new Configuration())
                .create(FIRST, PartitionSpec.unpartitioned(), Map.of("format-version", "3"), folder.toString());
        writeFiles();
        // Two columns swap names, and one name comes back with another id.
        table.updateSchema().renameColumn("a", "was_a").deleteColumn("dropped").commit();
        table.updateSchema()
                .renameColumn("b", "a")
                .addColumn("dropped", Types.LongType.get())
                .commit();
        table.updateSchema().renameColumn("was_a", "b").renameColumn("s.x", "y").commit();
        writeFiles();
        table.updateSchema()
                .updateColumn("b", Types.LongType.get())
                .updateColumn("widened", Types.DoubleType.get())
                .updateColumn("price", Types.DecimalType.of(20, 2))
                .addColumn("s", "x", Types.StringType.get())
                .moveFirst("text")
                .commit();
        if (!orc) { // Iceberg's ORC reader takes no defaults.
            table.updateSchema()
                    .addColumn("defaulted", Types.LongType.get(), Literal.of(2L))
                    .commit();
        }
        writeFiles();
    }

    Schema schema() {
        return table.schema();
    }

    List<Record> read(Path file) throws IOException {
        return DataFiles.read(file, orc, schema());
    }

    /** A value as Iceberg's generic records hold it. */
    static Object value(Type type, int rank) {
        LocalDateTime time = LocalDateTime.of(2020, 1, 1, 0, 0).plusNanos(rank * 1_001_000L);
        return switch (type.typeId()) {
            case BOOLEAN -> rank > 0;
            case INTEGER -> rank;
            case LONG -> (long) rank;
            case FLOAT -> (float) REALS[RANKS + rank];
            case DOUBLE -> REALS[RANKS + rank];
            case DECIMAL -> BigDecimal.valueOf(rank * 25L, 2);
            case STRING -> WORDS[RANKS + rank];
            case DATE -> LocalDate.ofEpochDay(rank);
            case TIME -> LocalTime.NOON.plusSeconds(rank);
            case TIMESTAMP -> ((Types.TimestampType) type).shouldAdjustToUTC() ? time.atOffset(ZoneOffset.UTC) : time;
            case TIMESTAMP_NANO -> time.plusNanos(rank);
            case UUID -> new UUID(rank, rank);
            default -> ByteBuffer.wrap(new byte[] {(byte) rank});
        };
    }

    private void writeFiles() throws IOException {
        Schema schema = schema();
        for (int i = 0; i < 4; i++) {
            Path file = folder.resolve("data-" + files.size());
            // With a row or two, the bounds are tight and a wrong predicate shows.
            List<Record> rows = Stream.generate(() -> randomRow(schema.asStruct()))
                    .limit(1 + i / 2)
                    .toList();
            DataFiles.write(file, orc, schema, rows);
            files.add(file);
        }
    }

    private Record randomRow(Types.StructType struct) {
        Record row = GenericRecord.create(struct);
        for (Types.NestedField field : struct.fields()) {
            if (random.nextInt(5) > 0) {
                Type type = field.type();
                row.setField(
                        field.name(),
                        type.isStructType()
                                ? randomRow(type.asStructType())
                                : value(type, random.nextInt(-RANKS, RANKS + 1)));
            }
        }
        return row;
    }
}
