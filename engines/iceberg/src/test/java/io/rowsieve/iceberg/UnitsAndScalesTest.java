package io.rowsieve.iceberg;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.orc.OrcPruner;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.Skip;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files whose unit or scale is not their table's. Iceberg's evaluator, over what its readers return, is the judge. */
@Tag("newest-iceberg") // The oldest cannot evaluate timestamps in nanoseconds.
class UnitsAndScalesTest {
    private static final List<Operation> COMPARISONS =
            List.of(Operation.EQ, Operation.NOT_EQ, Operation.LT, Operation.LT_EQ, Operation.GT, Operation.GT_EQ);

    /** Counts since 1970 on both sides of each edge of a unit that is 1,000 times as long. */
    private static final List<Long> COUNTS = LongStream.of(0, 1, 2, 999, 1_000, 1_001, 1_999, 2_000, 2_500)
            .flatMap(count -> LongStream.of(count, -count))
            .distinct()
            .boxed()
            .toList();

    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    @TempDir
    Path folder;

    private int files;

    @ParameterizedTest
    @CsvSource({"NANOS,false", "NANOS,true", "MICROS,false", "MICROS,true", "MILLIS,false", "MILLIS,true"})
    void parquetTimestamps(String unit, boolean instant) throws IOException {
        for (long count : COUNTS) {
            Path file = writeParquet("(TIMESTAMP(" + unit + "," + instant + "))", count);
            check(file, false, micros(instant), times(1_000, instant));
            check(file, false, nanos(instant), times(1, instant));
            check(file, false, nanos(instant), times(1_000, instant));
        }
    }

    /** ORC holds nanoseconds whatever the table has. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void orcTimestamps(boolean instant) throws IOException {
        Schema written = schemaOf(nanos(instant));
        for (long count : COUNTS) {
            LocalDateTime time = EPOCH.plusNanos(count);
            Path file = folder.resolve("data-" + files++);
            Record row = GenericRecord.create(written).copy("x", instant ? time.atOffset(ZoneOffset.UTC) : time);
            DataFiles.write(file, true, written, List.of(row));
            check(file, true, micros(instant), times(1_000, instant));
            check(file, true, nanos(instant), times(1, instant));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void decimals(int fileScale) throws IOException {
        List<BigDecimal> literals = Stream.of("1.5", "1.50", "1.500", "-1.5", "-1.50", "0", "0.00", "9.5", "1.501")
                .map(BigDecimal::new)
                .toList();
        for (String value : List.of("1.5", "-1.5", "0")) {
            long unscaled = new BigDecimal(value).movePointRight(fileScale).longValueExact();
            check(
                    writeParquet("(DECIMAL(12," + fileScale + "))", unscaled),
                    false,
                    Types.DecimalType.of(12, 2),
                    literals);
        }
    }

    @Test
    void aFileInTheTablesUnitIsStillPrunedByItsBloomFilter() throws IOException {
        Path path = writeParquet("(TIMESTAMP(MICROS,false))", -9, 9);
        try (PrunableFile file = ParquetPruner.open(path)) {
            for (Expression absent : List.of(Expressions.equal("x", 3L), Expressions.in("x", -3L, 0L, 3L))) {
                Skip skip = file.prune(IcebergPredicates.convert(schemaOf(micros(false)), absent, true))
                        .skip(0)
                        .orElseThrow();
                assertEquals(Skip.Reason.BLOOM_FILTER, skip.reason());
            }
        }
    }

    @Test
    void aLongListKeepsTheStretchesAtItsEnds() throws IOException {
        Expression list = Expressions.in(
                "x", LongStream.rangeClosed(-1_000, 1_000).boxed().toList());
        for (long count : List.of(-1_001_000L, -1_000_999L, 1_000_999L, 1_001_000L)) {
            try (PrunableFile file = ParquetPruner.open(writeParquet("(TIMESTAMP(NANOS,false))", count))) {
                long kept = file.prune(IcebergPredicates.convert(schemaOf(micros(false)), list, true))
                        .rowsToRead();
                assertEquals(Math.abs(count / 1_000) == 1_000 ? 1 : 0, kept);
            }
        }
    }

    private static void check(Path path, boolean orc, Type type, List<?> literals) throws IOException {
        Schema table = schemaOf(type);
        Record row = DataFiles.read(path, orc, table).get(0);
        InternalRecordWrapper internal = new InternalRecordWrapper(table.asStruct());
        int withoutMatch = 0;
        int skipped = 0;
        try (PrunableFile file = orc ? OrcPruner.open(path) : ParquetPruner.open(path)) {
            for (Expression filter : filters(literals)) {
                boolean matches = new Evaluator(table.asStruct(), filter).eval(internal.wrap(row));
                long kept = file.prune(IcebergPredicates.convert(table, filter, true))
                        .rowsToRead();
                assertTrue(!matches || kept == 1, () -> filter + " on " + type + " lost " + row);
                withoutMatch += matches ? 0 : 1;
                skipped += kept == 0 ? 1 : 0;
            }
        }
        assertTrue(skipped > withoutMatch * 0.6, skipped + " of " + withoutMatch + " were skipped for " + row);
    }

    private static List<Expression> filters(List<?> literals) {
        List<Expression> filters = new ArrayList<>();
        for (Object value : literals) {
            COMPARISONS.forEach(operation -> filters.add(Expressions.predicate(operation, "x", value)));
            for (Object other : List.of(literals.get(0), literals.get(literals.size() - 2))) {
                filters.add(Expressions.in("x", value, other));
                filters.add(Expressions.notIn("x", value, other));
            }
        }
        List.copyOf(filters).forEach(filter -> filters.add(Expressions.not(filter)));
        return filters;
    }

    /** A long would be read as microseconds, so the times go as text. */
    private static List<String> times(long unitNanos, boolean instant) {
        return COUNTS.stream()
                .map(count -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(EPOCH.plusNanos(count * unitNanos)))
                .map(text -> instant ? text + "+00:00" : text)
                .toList();
    }

    private static Type micros(boolean instant) {
        return instant ? Types.TimestampType.withZone() : Types.TimestampType.withoutZone();
    }

    private static Type nanos(boolean instant) {
        return instant ? Types.TimestampNanoType.withZone() : Types.TimestampNanoType.withoutZone();
    }

    private static Schema schemaOf(Type type) {
        return new Schema(Types.NestedField.optional(1, "x", type));
    }

    /** parquet-java writes it, since Iceberg has no milliseconds. */
    private Path writeParquet(String annotation, long... values) throws IOException {
        Path file = folder.resolve("data-" + files++);
        MessageType schema =
                MessageTypeParser.parseMessageType("message t { optional int64 x " + annotation + " = 1; }");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withDictionaryEncoding(false)
                .withBloomFilterEnabled(true)
                .withMaxBloomFilterBytes(1_024)
                .build()) {
            for (long value : values) {
                writer.write(new SimpleGroup(schema).append("x", value));
            }
        }
        return file;
    }
}
