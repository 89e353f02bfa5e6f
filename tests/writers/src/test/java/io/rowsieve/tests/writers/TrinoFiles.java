package io.rowsieve.tests.writers;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DecimalType.createDecimalType;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MILLIS;
import static io.trino.spi.type.TinyintType.TINYINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.time.ZoneOffset.UTC;
import static java.util.Map.entry;

import io.airlift.slice.Slices;
import io.airlift.units.DataSize;
import io.trino.filesystem.local.LocalOutputFile;
import io.trino.orc.OrcWriteValidation.OrcWriteValidationMode;
import io.trino.orc.OrcWriter;
import io.trino.orc.OrcWriterOptions;
import io.trino.orc.OrcWriterOptions.WriterIdentification;
import io.trino.orc.OrcWriterStats;
import io.trino.orc.OutputStreamOrcDataSink;
import io.trino.orc.metadata.CompressionKind;
import io.trino.orc.metadata.OrcType;
import io.trino.parquet.writer.ParquetSchemaConverter;
import io.trino.parquet.writer.ParquetWriter;
import io.trino.parquet.writer.ParquetWriterOptions;
import io.trino.spi.Page;
import io.trino.spi.PageBuilder;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.Int128;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeUtils;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.parquet.format.CompressionCodec;

/** Writes the rows of a sample again, with Trino's own writers. */
final class TrinoFiles {
    private static final Map<String, Type> COLUMNS = new TreeMap<>(Map.ofEntries(
            entry("flag", BOOLEAN),
            entry("i8", TINYINT),
            entry("i16", SMALLINT),
            entry("i32", INTEGER),
            entry("i64", BIGINT),
            entry("serial", BIGINT),
            entry("f32", REAL),
            entry("f64", DOUBLE),
            entry("text", VARCHAR),
            entry("word", VARCHAR),
            entry("label", VARCHAR),
            entry("blob", VARBINARY),
            entry("dec9", createDecimalType(9, 2)),
            entry("dec18", createDecimalType(18, 2)),
            entry("dec38", createDecimalType(38, 2)),
            entry("day", DATE),
            entry("millis", TIMESTAMP_MILLIS),
            entry("micros", TIMESTAMP_MICROS)));

    private final List<Map<String, Object>> rows;
    private final int groupRows;
    private final List<String> names;
    private final List<Type> types;

    /** The file gets those of the columns above that have a value. */
    TrinoFiles(List<Map<String, Object>> rows, int groupRows) {
        this.rows = rows;
        this.groupRows = groupRows;
        names = COLUMNS.keySet().stream()
                .filter(name -> rows.stream().anyMatch(row -> row.containsKey(name)))
                .toList();
        types = names.stream().map(COLUMNS::get).toList();
    }

    byte[] parquet() throws IOException {
        ParquetSchemaConverter schema = new ParquetSchemaConverter(types, names, false, false);
        ParquetWriterOptions options = ParquetWriterOptions.builder()
                .setMaxRowGroupRowCount(groupRows)
                .setBatchSize(groupRows / 8)
                .setMaxPageValueCount(groupRows / 8)
                .setMaxBloomFilterSize(DataSize.ofBytes(4096))
                .setBloomFilterColumns(Set.copyOf(names))
                .build();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ParquetWriter writer = new ParquetWriter(
                bytes,
                schema.getMessageType(),
                schema.getPrimitiveTypes(),
                options,
                CompressionCodec.UNCOMPRESSED,
                ParquetWriter.class.getPackage().getImplementationVersion(),
                Optional.empty(),
                Optional.empty())) {
            for (Page page : pages()) {
                writer.write(page);
            }
        }
        return bytes.toByteArray();
    }

    byte[] orc(WriterIdentification signature, Path file) throws IOException {
        OrcWriterOptions options = new OrcWriterOptions()
                .withWriterIdentification(signature)
                .withRowGroupMaxRowCount(groupRows)
                .withStripeMaxRowCount(3 * groupRows)
                .withBloomFilterColumns(Set.copyOf(names));
        try (OrcWriter writer = new OrcWriter(
                OutputStreamOrcDataSink.create(new LocalOutputFile(file.toFile())),
                names,
                types,
                OrcType.createRootOrcType(names, types),
                CompressionKind.NONE,
                options,
                Map.of(),
                false,
                OrcWriteValidationMode.BOTH,
                new OrcWriterStats())) {
            for (Page page : pages()) {
                writer.write(page);
            }
        }
        return Files.readAllBytes(file);
    }

    private List<Page> pages() {
        List<Page> pages = new ArrayList<>();
        for (int start = 0; start < rows.size(); start += groupRows) {
            PageBuilder page = new PageBuilder(types);
            for (Map<String, Object> row : rows.subList(start, start + groupRows)) {
                page.declarePosition();
                for (int i = 0; i < names.size(); i++) {
                    Type type = types.get(i);
                    TypeUtils.writeNativeValue(type, page.getBlockBuilder(i), toNative(type, row.get(names.get(i))));
                }
            }
            pages.add(page.build());
        }
        return pages;
    }

    private static Object toNative(Type type, Object value) {
        if (value instanceof BigDecimal number) {
            return type instanceof DecimalType decimal && !decimal.isShort()
                    ? Int128.valueOf(number.unscaledValue())
                    : (Object) number.unscaledValue().longValueExact();
        }
        if (value instanceof Double real && type.equals(REAL)) {
            return (long) Float.floatToIntBits(real.floatValue());
        }
        if (value instanceof LocalDate date) {
            return date.toEpochDay();
        }
        if (value instanceof LocalDateTime time) {
            return ChronoUnit.MICROS.between(Instant.EPOCH, time.toInstant(UTC));
        }
        return value instanceof byte[] bytes ? Slices.wrappedBuffer(bytes) : value;
    }
}
