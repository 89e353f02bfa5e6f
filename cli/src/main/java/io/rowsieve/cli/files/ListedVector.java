package io.rowsieve.cli.files;

import io.rowsieve.DeletionVector;
import io.rowsieve.MalformedDataException;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Row;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A deletion vector in its file, opened on demand. The length is the one that the table's metadata would record. */
public record ListedVector(
        long offset, long length, @Nullable String dataFile, Supplier<DeletionVector> opener) {
    /** Validates every container: a command prints positions as facts. */
    public DeletionVector open() {
        DeletionVector vector = opener.get();
        try {
            return vector.validate();
        } catch (MalformedDataException e) {
            throw new MalformedDataException(e.format(), offset + e.offset(), e.problem(), e);
        }
    }

    public Row describe(DeletionVector vector) {
        Row row =
                new Row().position("offset", offset).count("length", length).count("cardinality", vector.cardinality());
        if (vector.isEmpty()) {
            row.jsonOnly("first", null).jsonOnly("last", null);
        } else {
            row.position("first", vector.first()).position("last", vector.last());
        }
        return row.text("encoding", Choices.name(vector.encoding()));
    }
}
