package io.rowsieve.predicate;

import java.util.List;
import java.util.OptionalInt;

/** The column that has a field id, whatever a file calls it. Immutable. */
final class FieldId extends ColumnRef {
    private final int id;

    FieldId(int id) {
        super(List.of("#" + id));
        this.id = id;
    }

    @Override
    public OptionalInt fieldId() {
        return OptionalInt.of(id);
    }
}
