package io.rowsieve.spark.internal.filter;

import io.rowsieve.JoinFilter;
import io.rowsieve.Selection;
import io.rowsieve.spark.internal.batch.KeyColumn;
import io.rowsieve.spark.internal.batch.TupleReader;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Gathers the keys of an exchange's rows into batches for a builder. They go through the same readers as the keys that
 * are probed, so the two sides cannot disagree on a type's encoding. For one thread.
 */
final class RowKeys {
    private static final int BATCH_ROWS = 1024;

    private final JoinFilter.Builder builder;
    private final KeyColumn[] key;
    private final OnHeapColumnVector[] vectors;
    private final ColumnarBatch batch;
    private final TupleReader reader;
    private final Selection rows = new Selection();
    private int size;

    RowKeys(List<KeyColumn> key, FilterCap cap) {
        this.builder = cap.newBuilder();
        this.key = key.toArray(KeyColumn[]::new);
        this.vectors = key.stream()
                .map(column -> new OnHeapColumnVector(BATCH_ROWS, column.type()))
                .toArray(OnHeapColumnVector[]::new);
        this.batch = new ColumnarBatch(vectors);
        this.reader = new TupleReader(
                IntStream.range(0, key.size()).mapToObj(i -> key.get(i).at(i)).toList());
    }

    /** A key with a null matches nothing, and is left out. */
    void add(InternalRow row) {
        for (KeyColumn column : key) {
            if (row.isNullAt(column.ordinal())) {
                return;
            }
        }
        for (int i = 0; i < key.length; i++) {
            copy(row, key[i], vectors[i]);
        }
        if (++size == BATCH_ROWS) {
            flush();
        }
    }

    JoinFilter.Builder finish() {
        flush();
        return builder;
    }

    private void copy(InternalRow row, KeyColumn column, OnHeapColumnVector vector) {
        int ordinal = column.ordinal();
        switch (column.storage()) {
            case BOOLEAN, FLOATING_POINT -> throw new AssertionError("no key is of such a type");
            case BYTE -> vector.putByte(size, row.getByte(ordinal));
            case SHORT -> vector.putShort(size, row.getShort(ordinal));
            case INT -> vector.putInt(size, row.getInt(ordinal));
            case LONG -> vector.putLong(size, row.getLong(ordinal));
            case SHORT_DECIMAL, LONG_DECIMAL -> {
                DecimalType type = (DecimalType) column.type();
                vector.putDecimal(size, row.getDecimal(ordinal, type.precision(), type.scale()), type.precision());
            }
            case STRING -> vector.putByteArray(size, row.getUTF8String(ordinal).getBytes());
            case BINARY -> vector.putByteArray(size, row.getBinary(ordinal));
        }
    }

    private void flush() {
        if (size > 0) {
            batch.setNumRows(size);
            rows.selectAll(size);
            builder.add(reader.read(batch, rows));
            for (OnHeapColumnVector vector : vectors) {
                vector.reset();
            }
            size = 0;
        }
    }
}
