package io.rowsieve.tests.writers;

import static java.time.ZoneOffset.UTC;

import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Reads whole Parquet files with parquet-java. */
final class ParquetScan {
    private ParquetScan() {}

    /** Returns every row by dotted name, without the repeated fields. A null has no entry. */
    static List<Map<String, Object>> rows(byte[] file) throws IOException {
        List<Map<String, Object>> rows = new ArrayList<>();
        try (ParquetFileReader reader = ParquetFiles.open(file, options -> {})) {
            FileMetaData footer = reader.getFileMetaData();
            for (PageReadStore pages; (pages = reader.readNextRowGroup()) != null; ) {
                List<Map<String, Object>> group = Stream.<Map<String, Object>>generate(HashMap::new)
                        .limit(pages.getRowCount())
                        .toList();
                ColumnReadStoreImpl columns = new ColumnReadStoreImpl(
                        pages,
                        new DummyRecordConverter(footer.getSchema()).getRootConverter(),
                        footer.getSchema(),
                        footer.getCreatedBy());
                for (ColumnDescriptor column : footer.getSchema().getColumns()) {
                    if (column.getMaxRepetitionLevel() == 0) {
                        read(column, columns.getColumnReader(column), group);
                    }
                }
                rows.addAll(group);
            }
        }
        return rows;
    }

    private static void read(ColumnDescriptor column, ColumnReader reader, List<Map<String, Object>> rows) {
        String name = String.join(".", column.getPath());
        for (Map<String, Object> row : rows) {
            if (reader.getCurrentDefinitionLevel() == column.getMaxDefinitionLevel()) {
                row.put(name, value(column.getPrimitiveType(), reader));
            }
            reader.consume();
        }
    }

    private static Object value(PrimitiveType type, ColumnReader reader) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        boolean unsigned = meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> reader.getBoolean();
            case FLOAT -> (double) reader.getFloat();
            case DOUBLE -> reader.getDouble();
            case INT32 -> number(meaning, unsigned ? Integer.toUnsignedLong(reader.getInteger()) : reader.getInteger());
            case INT64 ->
                unsigned ? new BigDecimal(Long.toUnsignedString(reader.getLong())) : number(meaning, reader.getLong());
            default ->
                meaning instanceof DecimalLogicalTypeAnnotation decimal
                        ? new BigDecimal(new BigInteger(reader.getBinary().getBytes()), decimal.getScale())
                        : reader.getBinary().getBytes();
        };
    }

    private static Object number(LogicalTypeAnnotation meaning, long stored) {
        if (meaning instanceof DateLogicalTypeAnnotation) {
            return LocalDate.ofEpochDay(stored);
        }
        if (meaning instanceof TimestampLogicalTypeAnnotation time) {
            return LocalDateTime.ofInstant(
                    Instant.EPOCH.plus(stored, ChronoUnit.valueOf(time.getUnit().name())), UTC);
        }
        return BigDecimal.valueOf(
                stored, meaning instanceof DecimalLogicalTypeAnnotation decimal ? decimal.getScale() : 0);
    }
}
