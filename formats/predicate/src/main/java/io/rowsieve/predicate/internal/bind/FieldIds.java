package io.rowsieve.predicate.internal.bind;

import io.rowsieve.predicate.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The field ids of one file, collected as its schema is read. */
public final class FieldIds {
    /** Stands for the id of a field that has none. */
    public static final int NONE = -1;

    private final Map<Integer, List<Column>> columns = new HashMap<>();
    private boolean complete = true;

    /** The column is null for a field inside a list or a map, which is there although it cannot be judged. */
    public void add(int id, @Nullable Column column) {
        if (id < 0) {
            complete &= column == null;
            return;
        }
        List<Column> holders = columns.computeIfAbsent(id, first -> new ArrayList<>(1));
        if (column != null) {
            // Some writers put one number, such as 0, in place of no id.
            complete &= holders.isEmpty();
            holders.add(column);
        }
    }

    List<Column> columns(int id) {
        return columns.getOrDefault(id, List.of());
    }

    boolean isEmpty() {
        return columns.isEmpty();
    }

    /** A column without an id may be any field, through a table's mapping of names. */
    boolean certainlyLacks(int id) {
        return complete && !columns.containsKey(id);
    }
}
