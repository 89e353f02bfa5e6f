package io.rowsieve.cli.files;

import io.rowsieve.KeyFilter;
import io.rowsieve.predicate.PrunableFile;
import java.util.List;

/** What a recognised file holds. It is valid while its {@link InputFile} is open. */
public sealed interface Content {
    /** The name of the format, as {@code inspect} prints it. */
    String format();

    record Filter(String format, KeyFilter filter) implements Content {}

    record Vectors(String format, List<ListedVector> vectors) implements Content {}

    /** The receiver closes the file. */
    record RowGroups(String format, PrunableFile file) implements Content {}
}
