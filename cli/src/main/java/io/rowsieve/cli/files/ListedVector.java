package io.rowsieve.cli.files;

import io.rowsieve.DeletionVector;
import io.rowsieve.MalformedDataException;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Lazy;
import io.rowsieve.cli.output.Progress;
import io.rowsieve.cli.output.Row;
import java.util.List;
import java.util.function.BiFunction;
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

    /** Validates all the vectors now, so that damage stops a listing before its first line, and describes them later. */
    public static Iterable<Row> describeAll(
            List<ListedVector> vectors, Console console, BiFunction<ListedVector, DeletionVector, Row> describer) {
        try (Progress progress = console.progress("vectors read", vectors.size())) {
            long read = 0;
            for (ListedVector entry : vectors) {
                entry.open();
                progress.update(++read, read);
            }
        }
        return new Lazy<>(() -> vectors.stream().map(entry -> describer.apply(entry, entry.opener.get())));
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
