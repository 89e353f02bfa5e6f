package io.rowsieve.predicate;

import io.rowsieve.predicate.internal.value.Prepared;
import java.util.OptionalInt;

/** The column of one list or join filter, and what was prepared of its values. A record has no other place for it. */
final class ListColumn extends ColumnRef implements Prepared.Holder {
    private final OptionalInt fieldId;
    private final Prepared prepared = new Prepared();

    ListColumn(ColumnRef column) {
        super(column.path());
        fieldId = column.fieldId();
    }

    @Override
    public OptionalInt fieldId() {
        return fieldId;
    }

    @Override
    public Prepared prepared() {
        return prepared;
    }
}
