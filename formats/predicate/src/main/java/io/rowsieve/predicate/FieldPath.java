package io.rowsieve.predicate;

import java.util.AbstractList;
import java.util.Objects;

/**
 * The path of a {@link ColumnRef} that stands for a field id. The id travels here because a second component would
 * break the record patterns of callers. Immutable.
 */
final class FieldPath extends AbstractList<String> {
    final int id;

    FieldPath(int id) {
        this.id = id;
    }

    @Override
    public String get(int index) {
        Objects.checkIndex(index, size());
        return "#" + id;
    }

    @Override
    public int size() {
        return 1;
    }
}
