package io.rowsieve.spark.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.table.ColumnType;
import io.rowsieve.spark.internal.batch.KeyColumn.Storage;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Reads a column of each batch for a predicate. For one thread. */
public final class ValueColumn {
    private static final Map<DataType, ColumnType> NOT_PLAIN_INTEGERS = Map.of(
            DataTypes.BooleanType,
            ColumnType.BOOLEAN,
            DataTypes.DateType,
            ColumnType.DATE,
            DataTypes.TimestampType,
            ColumnType.instant(TimeUnit.MICROSECONDS),
            DataTypes.TimestampNTZType,
            ColumnType.timestamp(TimeUnit.MICROSECONDS));

    private final ColumnType type;
    private final KeyReader reader;

    private ValueColumn(ColumnType type, KeyReader reader) {
        this.type = type;
        this.reader = reader;
    }

    /** Gives nothing for a type whose order is not surely that of its keys, or that there is no quick way to read. */
    public static Optional<ValueColumn> of(int ordinal, DataType type) {
        if (type.equals(DataTypes.FloatType) || type.equals(DataTypes.DoubleType)) {
            KeyColumn column = new KeyColumn(ordinal, type, Storage.FLOATING_POINT, false, false);
            return Optional.of(new ValueColumn(ColumnType.DOUBLE, new DoubleReader(column)));
        }
        Storage storage = type.equals(DataTypes.BooleanType) ? Storage.BOOLEAN : KeyColumn.storageOf(type);
        if (storage == null || storage == Storage.LONG_DECIMAL) {
            return Optional.empty();
        }
        boolean asLong = storage == Storage.LONG || storage == Storage.SHORT_DECIMAL;
        KeyColumn column = new KeyColumn(ordinal, type, storage, asLong, /* runtimeHashed= */ false);
        if (storage.isBytes()) {
            return Optional.of(new ValueColumn(ColumnType.BYTES, new BytesReader(column)));
        }
        if (type instanceof DecimalType decimal) {
            return decimal.scale() < 0
                    ? Optional.empty()
                    : Optional.of(new ValueColumn(
                            ColumnType.decimal(decimal.precision(), decimal.scale()), new IntegerReader(column)));
        }
        return Optional.of(
                new ValueColumn(NOT_PLAIN_INTEGERS.getOrDefault(type, ColumnType.INTEGER), new IntegerReader(column)));
    }

    public ColumnType type() {
        return type;
    }

    /** The keys are good until the next call or the next batch. Rows outside {@code wanted} may hold any. */
    public Keys read(ColumnarBatch batch, Selection wanted) {
        return reader.read(batch, wanted);
    }
}
