package io.rowsieve.arrow;

import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.table.BatchPredicate;
import io.rowsieve.predicate.table.ColumnType;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * A {@link BatchPredicate} over Arrow's batches, with the columns' names, field ids and types taken from their schema.
 * Fields of structs can be named. Lists, maps, intervals, extension types, 16-bit floats, and decimals of 256 bits or a
 * negative scale can only be tested for null, and unions not at all. Times and durations are integers in their own unit.
 *
 * <p>For one thread.
 */
public final class ArrowPredicate {
    private final Schema schema;
    private final DictionaryProvider dictionaries;
    private final ArrowColumns columns;
    private final BatchPredicate predicate;
    private final Selection present = new Selection();

    private ArrowPredicate(RowPredicate predicate, Schema schema, DictionaryProvider dictionaries, NanOrder order) {
        this.schema = schema;
        this.dictionaries = Objects.requireNonNull(dictionaries, "dictionaries");
        columns = new ArrowColumns(schema, dictionaries);
        BatchPredicate loose = BatchPredicate.bindLoosely(predicate, columns.toSchema(), order);
        for (Column column : loose.columns()) {
            String refusal = columns.get(column.id()).refusal();
            if (refusal != null) {
                throw new IllegalArgumentException("the column " + column.name() + " cannot be read: " + refusal);
            }
        }
        // If it is not exact, this names the term.
        this.predicate = loose.isExact() ? loose : BatchPredicate.bind(predicate, columns.toSchema(), order);
    }

    /** Binds a predicate on columns without dictionaries, with NaN above all numbers, as in Spark. */
    public static ArrowPredicate bind(RowPredicate predicate, VectorSchemaRoot batch) {
        return bind(predicate, batch, new DictionaryProvider.MapDictionaryProvider(), NanOrder.ABOVE_ALL);
    }

    /**
     * Binds a predicate to a batch's schema. The batch need not have any rows yet.
     *
     * @param dictionaries has those of the dictionary-encoded columns, as an {@code ArrowReader} does. It is asked again
     *     for each batch
     * @throws IllegalArgumentException as {@link BatchPredicate#bind} does, or if a column that is named is a union
     *     or lacks its dictionary
     */
    public static ArrowPredicate bind(
            RowPredicate predicate, VectorSchemaRoot batch, DictionaryProvider dictionaries, NanOrder order) {
        return new ArrowPredicate(predicate, batch.getSchema(), dictionaries, order);
    }

    /**
     * Removes the rows where the predicate is false or null. The vectors are viewed in place, during the call alone.
     *
     * @param batch the one that was bound, or another of an equal schema
     * @throws IllegalArgumentException if the schema or the number of rows differs, a dictionary is missing, or a vector
     *     is damaged. The selection is then as it was
     */
    public void narrow(VectorSchemaRoot batch, Selection rows) {
        Schema actual = batch.getSchema();
        // This skips the comparison of every field if they are one object.
        if (!Objects.equals(actual, schema)) {
            throw new IllegalArgumentException("the batch has the " + actual + ", and the predicate the " + schema);
        }
        if (batch.getRowCount() != rows.size()) {
            throw new IllegalArgumentException(
                    "the selection has " + rows.size() + " rows, but the batch has " + batch.getRowCount());
        }
        predicate.narrow(column -> keysOf(columns.get(column), batch), rows);
    }

    private Keys keysOf(ArrowColumns.Place column, VectorSchemaRoot batch) {
        List<Integer> path = column.path();
        FieldVector vector = batch.getVector(path.get(0));
        boolean hasValues = !column.type().equals(ColumnType.OTHER);
        if (path.size() == 1 && hasValues) {
            return ArrowKeys.wrap(vector, dictionaries);
        }
        // Arrow leaves the fields of a null struct as they happen to be.
        present.selectAll(batch.getRowCount());
        for (int level = 1; level < path.size(); level++) {
            present.and(ArrowBuffers.bitmap(vector, vector.getValidityBuffer()), 0);
            vector = vector.getChildrenFromFields().get(path.get(level));
        }
        Keys values = hasValues ? ArrowKeys.wrap(vector, dictionaries) : null;
        if (values == null) {
            removeNulls(vector);
        } else if (!(vector instanceof RunEndEncodedVector)) {
            present.and(ArrowBuffers.bitmap(vector, vector.getValidityBuffer()), 0);
        }
        Memory validity = Memory.wrap(new byte[(present.size() + Byte.SIZE - 1) / Byte.SIZE]);
        present.toBitmap(validity);
        return (values == null ? Keys.booleans(validity, present.size()) : values).withValidity(validity);
    }

    /** Not every vector has a bitmap of its nulls. */
    private void removeNulls(FieldVector vector) {
        for (int row = 0; row < present.size(); row++) {
            if (vector.isNull(row)) {
                present.remove(row);
            }
        }
    }
}
