package io.rowsieve.predicate.table;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.internal.batch.Batch;
import io.rowsieve.predicate.internal.batch.Program;
import io.rowsieve.predicate.internal.bind.Binder;
import io.rowsieve.predicate.internal.bind.Bound;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A predicate that narrows batches to the rows where it is true. Bind it once: a warm call then allocates nothing.
 *
 * <p>It learns which of its terms to run first, so it is for one thread. Bind the same {@link RowPredicate} again for
 * each other thread, and they will share the sets of its long lists.
 */
@SuppressWarnings("exports") // JSpecify is needed only to compile.
public final class BatchPredicate {
    private static final Keys[] NO_COLUMNS = {};

    private final TableSchema schema;
    private final List<Column> named;
    private final Program program;
    private final Batch batch;

    // The call in progress, and functions that read it. They are made once, so that no call allocates one.
    private final IntFunction<Keys> checkedColumn = this::checkedColumn;
    private final IntFunction<Keys> fromArray = this::fromArray;
    private IntFunction<Keys> source = fromArray;
    private @Nullable Keys[] array = NO_COLUMNS;
    private int size;

    private BatchPredicate(RowPredicate predicate, TableSchema schema, NanOrder order) {
        Objects.requireNonNull(predicate, "predicate");
        Objects.requireNonNull(order, "order");
        this.schema = schema;
        Binder binder = Binder.forRows(schema.newLookup(), column -> schema.typeOf(column).domain, order);
        program = new Program(binder.bind(predicate), order);
        named = binder.subjects().stream().map(Bound.Subject::column).toList();
        batch = new Batch(named.size());
    }

    /** As {@link #bind(RowPredicate, TableSchema, NanOrder)}, with NaN above all numbers, as in Spark. */
    public static BatchPredicate bind(RowPredicate predicate, TableSchema schema) {
        return bind(predicate, schema, NanOrder.ABOVE_ALL);
    }

    /**
     * Binds a predicate that is to be evaluated exactly.
     *
     * @throws IllegalArgumentException naming the cause, if a column is unknown or ambiguous, or a term cannot be
     *     evaluated exactly: {@code unknown()}, a join filter that is not exact, or a literal that has no certain
     *     meaning for its column
     */
    public static BatchPredicate bind(RowPredicate predicate, TableSchema schema, NanOrder order) {
        BatchPredicate bound = new BatchPredicate(predicate, schema, order);
        if (!bound.isExact()) {
            throw new IllegalArgumentException("the predicate cannot be evaluated exactly: "
                    + bound.program.inexactPart() + ". To keep every row that may match, use bindLoosely");
        }
        return bound;
    }

    /**
     * Binds any predicate, for a caller that goes on to check the rows, as a join does. What cannot be evaluated exactly
     * keeps every row where it may be true, under NOT too. A join's Bloom filter is probed.
     *
     * @throws IllegalArgumentException if a column is unknown or ambiguous
     */
    public static BatchPredicate bindLoosely(RowPredicate predicate, TableSchema schema, NanOrder order) {
        return new BatchPredicate(predicate, schema, order);
    }

    /** Returns whether every row that passes is a match. Only {@link #bindLoosely} gives one that is not exact. */
    public boolean isExact() {
        return program.inexactPart() == null;
    }

    /** Returns the schema's columns that the predicate names. No other is read. */
    public List<Column> columns() {
        return named;
    }

    /**
     * Removes the rows where the predicate is false or null.
     *
     * @param columns the keys of each of the schema's columns, in its order. Those that are not among {@link #columns}
     *     may be null
     * @throws IllegalArgumentException if a column is missing, has another size than the selection or another type than
     *     the schema's, or holds a bad offset or id. The selection is then as it was
     */
    public void narrow(@Nullable Keys[] columns, Selection rows) {
        if (columns.length != schema.size()) {
            throw new IllegalArgumentException(
                    "the schema has " + schema.size() + " columns, and " + columns.length + " are given");
        }
        array = columns;
        try {
            size = rows.size();
            // A term may not be reached for many batches, and a mistake should show in the first.
            for (int slot = 0; slot < named.size(); slot++) {
                checkedColumn(slot);
            }
            narrow(fromArray, rows);
        } finally {
            array = NO_COLUMNS;
        }
    }

    /**
     * As {@link #narrow(Keys[], Selection)}, for columns that cost something to get.
     *
     * @param columns gives the keys of a column, by its number in the schema. It is asked at most once for each, and not
     *     at all if the terms before have settled every row. The selection does not change meanwhile
     */
    public void narrow(IntFunction<Keys> columns, Selection rows) {
        source = columns;
        size = rows.size();
        try {
            batch.narrow(program, checkedColumn, rows);
        } finally {
            source = fromArray;
        }
    }

    @SuppressWarnings("NullAway") // A null is refused with the column's name.
    private Keys fromArray(int column) {
        return array[column];
    }

    private Keys checkedColumn(int slot) {
        Column column = named.get(slot);
        Keys keys = source.apply(column.id());
        if (keys == null) {
            throw new IllegalArgumentException("no keys are given for the column " + column.name());
        }
        if (keys.size() != size) {
            throw new IllegalArgumentException(
                    "the selection has " + size + " rows, but the column " + column.name() + " has " + keys.size());
        }
        String wanted = schema.typeOf(column).objectionTo(keys);
        if (wanted != null) {
            throw new IllegalArgumentException(
                    "the column " + column.name() + " (" + column.type() + ") takes " + wanted + ", not " + keys);
        }
        return keys;
    }
}
