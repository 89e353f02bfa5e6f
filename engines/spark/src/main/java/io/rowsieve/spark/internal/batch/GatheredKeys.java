package io.rowsieve.spark.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.columnar.BINARY;
import org.apache.spark.sql.execution.columnar.BOOLEAN;
import org.apache.spark.sql.execution.columnar.BYTE;
import org.apache.spark.sql.execution.columnar.INT;
import org.apache.spark.sql.execution.columnar.LONG;
import org.apache.spark.sql.execution.columnar.SHORT;
import org.apache.spark.sql.execution.columnar.STRING;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Gathers the keys of rows into a batch. They go through the same readers as the columns of a scan, so the two sides of
 * a join cannot disagree on a type's encoding. For one thread.
 */
public final class GatheredKeys {
    /** What became of a row. */
    public enum Outcome {
        ADDED,
        /** A key with a null matches nothing. */
        NULL,
        /** Its key cannot be worked out, so Spark fails on the row if that ever gets to the join. */
        FAILED
    }

    private final KeyColumn[] key;
    private final Expression[] formulas;
    private final Object[] values;
    private final InternalRow computed;
    private final OnHeapColumnVector[] vectors;
    private final ColumnarBatch batch;
    private final TupleReader reader;
    private final Selection rows = new Selection();
    private int size;

    public GatheredKeys(JoinKey joinKey) {
        key = joinKey.columns().toArray(KeyColumn[]::new);
        // Spark's expressions can hold buffers, and a plan's are shared by the driver's threads.
        formulas = joinKey.formulas().stream().map(Expression::clone).toArray(Expression[]::new);
        values = new Object[formulas.length];
        computed = new GenericInternalRow(values);
        vectors = Stream.of(key)
                .map(column -> new OnHeapColumnVector(1, column.type()))
                .toArray(OnHeapColumnVector[]::new);
        batch = new ColumnarBatch(vectors);
        reader = new TupleReader(
                IntStream.range(0, key.length).mapToObj(i -> key[i].at(i)).toList());
    }

    public Outcome add(InternalRow row) {
        InternalRow parts = row;
        if (formulas.length > 0) {
            try {
                parts = compute(row);
            } catch (Exception ofThisRow) { // Scala throws checked ones too.
                return Outcome.FAILED;
            }
        }
        for (KeyColumn column : key) {
            if (parts.isNullAt(column.ordinal())) {
                return Outcome.NULL;
            }
        }
        for (int i = 0; i < key.length; i++) {
            copy(parts, key[i], vectors[i]);
        }
        size++;
        return Outcome.ADDED;
    }

    public int size() {
        return size;
    }

    /** The keys are good until the next is added. */
    public Keys keys() {
        batch.setNumRows(size);
        rows.selectAll(size);
        return reader.read(batch, rows);
    }

    public void clear() {
        for (OnHeapColumnVector vector : vectors) {
            vector.reset();
        }
        size = 0;
    }

    private InternalRow compute(InternalRow row) {
        for (int i = 0; i < formulas.length; i++) {
            values[i] = JoinKey.held(formulas[i].eval(row));
        }
        return computed;
    }

    private void copy(InternalRow row, KeyColumn column, OnHeapColumnVector vector) {
        int ordinal = column.ordinal();
        vector.reserve(size + 1);
        switch (column.storage()) {
            case BOOLEAN, FLOATING_POINT -> throw new AssertionError("no key is held as such a type");
            case BYTE -> vector.putByte(size, row.getByte(ordinal));
            case SHORT -> vector.putShort(size, row.getShort(ordinal));
            case INT -> vector.putInt(size, row.getInt(ordinal));
            case LONG -> vector.putLong(size, row.getLong(ordinal));
            case SHORT_DECIMAL, LONG_DECIMAL -> {
                DecimalType type = (DecimalType) column.type();
                Decimal value = row.getDecimal(ordinal, type.precision(), type.scale());
                // A row of objects can hold a decimal at another scale than its type's.
                vector.putDecimal(
                        size,
                        value.scale() == type.scale()
                                ? value
                                : Decimal.apply(value.toJavaBigDecimal().setScale(type.scale(), RoundingMode.HALF_UP)),
                        type.precision());
            }
            case STRING -> vector.putByteArray(size, row.getUTF8String(ordinal).getBytes());
            case BINARY -> vector.putByteArray(size, row.getBinary(ordinal));
        }
    }
}
