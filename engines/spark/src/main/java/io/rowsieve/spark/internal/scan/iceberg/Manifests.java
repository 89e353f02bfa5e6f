package io.rowsieve.spark.internal.scan.iceberg;

import io.rowsieve.spark.internal.catalyst.Insides;
import io.rowsieve.spark.internal.catalyst.Values;
import io.rowsieve.spark.internal.skip.Bounds;
import io.rowsieve.spark.internal.skip.FileStatistics;
import io.rowsieve.spark.internal.skip.KnownFiles;
import io.rowsieve.spark.internal.skip.Needs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Scan;
import org.apache.iceberg.ScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** Reads the bounds of a scan's files. Iceberg drops them as it plans, so this has it plan once more. */
final class Manifests {
    private Manifests() {}

    /** A file's statistics never change, so it does not matter if the table has by now. */
    static Map<String, FileStatistics> of(Object sparkScan, Collection<String> paths, Needs needs) {
        Scan<?, ?, ?> scan = Insides.get(sparkScan, "scan", Scan.class);
        Schema schema = scan.schema();
        Table table = Insides.get(sparkScan, "table", Table.class);
        // The bounds of an imported file were copied from its footer, whoever wrote that and in whatever unit.
        boolean hasImports = table.properties().containsKey(TableProperties.DEFAULT_NAME_MAPPING);
        List<NestedField> fields = needs.columns().stream()
                .map(column -> schema.asStruct().field(column.name()))
                .filter(field -> field != null && isBelieved(field.type(), hasImports))
                .toList();
        if (fields.isEmpty()) {
            return Map.of();
        }
        return KnownFiles.of(table, fields)
                .get(/* version= */ 0, paths, needs, /* isFree= */ false, () -> read(scan, fields));
    }

    /** A UUID is text to Spark, and some writers have ordered it as signed. Spark cuts nanoseconds off. */
    private static boolean isBelieved(Type type, boolean hasImports) {
        return switch (type.typeId()) {
            case INTEGER, LONG, DATE -> true;
            case FLOAT, DOUBLE, TIMESTAMP, STRING, BINARY, DECIMAL -> !hasImports;
            default -> false;
        };
    }

    private static Map<String, FileStatistics> read(Scan<?, ?, ?> scan, List<NestedField> fields) throws IOException {
        Map<String, FileStatistics> files = new HashMap<>();
        Scan<?, ?, ?> withBounds = (Scan<?, ?, ?>)
                scan.includeColumnStats(fields.stream().map(NestedField::name).toList());
        try (CloseableIterable<? extends ScanTask> tasks = withBounds.planFiles()) {
            for (ScanTask task : tasks) {
                DataFile file = task.asFileScanTask().file();
                Map<String, Bounds> bounds = new HashMap<>();
                fields.forEach(field -> bounds.put(field.name(), boundsOf(file, field)));
                files.put(file.location(), new FileStatistics(file.recordCount(), bounds));
            }
        }
        return files;
    }

    private static Bounds boundsOf(DataFile file, NestedField field) {
        return new Bounds(
                decode(entry(file.lowerBounds(), field), field.type()),
                decode(entry(file.upperBounds(), field), field.type()),
                Bounds.Nulls.counted(entry(file.nullValueCounts(), field), file.recordCount()));
    }

    private static <T> @Nullable T entry(@Nullable Map<Integer, T> byId, NestedField field) {
        return byId == null ? null : byId.get(field.fieldId());
    }

    private static @Nullable Object decode(@Nullable ByteBuffer bound, Type type) {
        if (bound == null) {
            return null;
        }
        return switch (type.typeId()) {
            case STRING -> decodeText(bound);
            case BINARY -> ByteBuffers.toByteArray(bound);
            case DECIMAL -> Conversions.fromByteBuffer(type, bound);
            // Four bytes are the days of a column that has since become one of timestamps.
            case TIMESTAMP -> bound.remaining() == Long.BYTES ? Conversions.fromByteBuffer(type, bound) : null;
            default -> Values.plain(Conversions.fromByteBuffer(type, bound)).orElse(null);
        };
    }

    /** Iceberg decodes a bound on its way to the manifest, so bytes that were no UTF-8 are lost. */
    private static byte @Nullable [] decodeText(ByteBuffer bound) {
        byte[] bytes = ByteBuffers.toByteArray(bound);
        return new String(bytes, StandardCharsets.UTF_8).contains("\uFFFD") ? null : bytes;
    }
}
