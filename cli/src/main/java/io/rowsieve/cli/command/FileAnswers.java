package io.rowsieve.cli.command;

import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.MissingColumns;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import java.nio.file.Path;

/** Asks one opened file. The footer is read once, so it counts toward the first answer. */
final class FileAnswers {
    private final Path file;
    private final long fileBytes;
    private final PrunableFile opened;
    private final MissingColumns missing;
    private final PartitionColumns partitions;
    private long counted;

    FileAnswers(Path file, long fileBytes, PrunableFile opened, MissingColumns missing) {
        this.file = file;
        this.fileBytes = fileBytes;
        this.opened = opened;
        this.missing = missing;
        this.partitions = missing == MissingColumns.ERROR ? PartitionColumns.NONE : PartitionColumns.of(file);
    }

    PruneReport.Answer to(String sql, RowPredicate predicate) throws IOException {
        FileSelection selection = opened.missingColumns(
                        partitions.mayGiveUnnamed(predicate) ? MissingColumns.UNKNOWN : missing)
                .prune(partitions.madeUnknownIn(predicate));
        long bytesRead = opened.bytesRead() - counted;
        counted += bytesRead;
        return new PruneReport.Answer(file, fileBytes, sql, selection, bytesRead);
    }
}
