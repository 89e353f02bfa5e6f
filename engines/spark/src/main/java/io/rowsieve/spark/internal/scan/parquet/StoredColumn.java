package io.rowsieve.spark.internal.scan.parquet;

import io.rowsieve.spark.internal.catalyst.Values;
import io.rowsieve.spark.internal.skip.FileColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.StringType;

/** The leaf of a Parquet file that Spark reads for one of the scan's columns. */
record StoredColumn(String scansName, ColumnPath path, PrimitiveType type) {
    /** Whether Spark gives each stored value as that same value of the table's type. Any other pair is left alone. */
    boolean isReadAsItIs(DataType table) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof IntLogicalTypeAnnotation integer) {
            return FileColumn.fits(integer.getBitWidth() + (integer.isSigned() ? 0 : 1), table);
        } else if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return FileColumn.fits(decimal.getPrecision(), decimal.getScale(), table);
        } else if (meaning instanceof DateLogicalTypeAnnotation) {
            return table instanceof DateType;
        } else if (meaning instanceof TimestampLogicalTypeAnnotation time) {
            return Values.isTimestamp(table) && time.getUnit() != LogicalTypeAnnotation.TimeUnit.NANOS;
        } else if (meaning != null && !(meaning instanceof StringLogicalTypeAnnotation)) {
            return false;
        }
        return switch (type.getPrimitiveTypeName()) {
            case INT32 -> FileColumn.fits(Integer.SIZE, table);
            case INT64 -> FileColumn.fits(Long.SIZE, table);
            case FLOAT -> table instanceof FloatType || table instanceof DoubleType;
            case DOUBLE -> table instanceof DoubleType;
            case BINARY -> table instanceof StringType || table instanceof BinaryType;
            default -> false;
        };
    }

    /** By the scan's names. */
    static Map<String, FileColumn> forPruner(List<StoredColumn> columns, boolean readerRebases) {
        return columns.stream()
                .collect(Collectors.toMap(StoredColumn::scansName, column -> column.forPruner(readerRebases)));
    }

    private FileColumn forPruner(boolean readerRebases) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        boolean isTime =
                meaning instanceof DateLogicalTypeAnnotation || meaning instanceof TimestampLogicalTypeAnnotation;
        return new FileColumn(List.of(path.toArray()), readerRebases && isTime);
    }

    ColumnChunkMetaData chunkIn(BlockMetaData group) {
        return group.getColumns().stream()
                .filter(chunk -> chunk.getPath().equals(path))
                .findFirst()
                .orElseThrow();
    }

    /** Decodes a bound of the footer or of a page index to one of the {@link Values}. */
    Object decode(ByteBuffer bound) {
        ByteBuffer bytes = bound.slice().order(ByteOrder.LITTLE_ENDIAN);
        Object value = switch (type.getPrimitiveTypeName()) {
            case INT32 -> (Object) (long) bytes.getInt();
            case INT64 -> (Object) bytes.getLong();
            case FLOAT -> (Object) (double) bytes.getFloat();
            case DOUBLE -> (Object) bytes.getDouble();
            default -> Binary.fromConstantByteBuffer(bytes).getBytes();
        };
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            BigInteger unscaled =
                    value instanceof Long small ? BigInteger.valueOf(small) : new BigInteger((byte[]) value);
            return new BigDecimal(unscaled, decimal.getScale());
        }
        return meaning instanceof TimestampLogicalTypeAnnotation time
                        && time.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS
                ? (Object) TimeUnit.MILLISECONDS.toMicros((Long) value)
                : value;
    }
}
