package io.rowsieve.parquet;

import io.rowsieve.Memory;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;

/** What the pruner says of a file. */
final class Verdicts {
    private Verdicts() {}

    static FileSelection prune(byte[] file, String predicate) {
        try (ParquetPruner pruner = ParquetPruner.wrap(Memory.wrap(file))) {
            return pruner.prune(RowPredicate.parse(predicate));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Integer> kept(FileSelection selection) {
        return Arrays.stream(selection.keptGroups()).boxed().toList();
    }
}
