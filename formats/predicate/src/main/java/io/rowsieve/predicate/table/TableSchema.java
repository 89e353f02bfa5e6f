package io.rowsieve.predicate.table;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.FieldIds;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The columns that a predicate may name, numbered from 0 as they were added. Names and field ids are looked up as they
 * are in a file, and a column that is not here is an error. Immutable and thread-safe.
 */
public final class TableSchema {
    private record Field(Column column, ColumnType type, int id) {}

    private final List<Field> fields;

    private TableSchema(List<Field> fields) {
        this.fields = List.copyOf(fields);
    }

    /** Returns a builder with no columns. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the columns. The id of each is its number. */
    public List<Column> columns() {
        return fields.stream().map(Field::column).toList();
    }

    int size() {
        return fields.size();
    }

    ColumnType typeOf(Column column) {
        return fields.get(column.id()).type();
    }

    ColumnLookup newLookup() {
        FieldIds ids = new FieldIds();
        fields.forEach(field -> ids.add(field.id(), field.column()));
        return new ColumnLookup(columns(), ids, /* hasTableNames= */ true);
    }

    @Override
    public String toString() {
        return fields.stream()
                .map(field -> field.column().name() + " " + field.type())
                .toList()
                .toString();
    }

    /** Collects columns. For one thread. */
    public static final class Builder {
        private final List<Field> fields = new ArrayList<>();

        private Builder() {}

        /** Adds a column that has no field id. */
        public Builder add(String name, ColumnType type) {
            return add(List.of(name), type, FieldIds.NONE);
        }

        /**
         * Adds a column, or a field of a struct. A field must be null wherever a struct above it is.
         *
         * @param path the names from the outermost struct to the field
         * @param fieldId what {@code RowPredicate.field} knows it by, or -1
         * @throws IllegalArgumentException if the path is empty
         */
        public Builder add(List<String> path, ColumnType type, int fieldId) {
            Objects.requireNonNull(type, "type");
            if (path.isEmpty()) {
                throw new IllegalArgumentException("a column needs a name");
            }
            fields.add(new Field(new Column(fields.size(), path, type.toString()), type, fieldId));
            return this;
        }

        /** Returns a schema of the columns so far. */
        public TableSchema build() {
            return new TableSchema(fields);
        }
    }
}
