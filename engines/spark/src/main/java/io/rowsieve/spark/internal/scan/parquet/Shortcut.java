package io.rowsieve.spark.internal.scan.parquet;

import io.rowsieve.orccore.HadoopFiles;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.spark.internal.skip.FileColumn;
import io.rowsieve.spark.internal.skip.Needs;
import io.rowsieve.spark.internal.skip.split.CachedReads;
import io.rowsieve.spark.internal.skip.split.SplitRows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.spark.sql.execution.datasources.PartitionedFile;

/**
 * Judges a split before Spark opens it, which takes ten times as long. It is tried after a split that was skipped whole,
 * since the next is then likely to be. For one thread.
 *
 * @param schema the columns of that earlier file. In one that has the same, Spark would find the same by their names
 */
record Shortcut(Configuration hadoop, List<Column> schema, Map<String, FileColumn> judged) {
    /** Gives nothing if Spark may have gone by field ids, which can differ where the names do not. */
    static Optional<Shortcut> after(OpenFile open, PrunableFile file, List<StoredColumn> columns) {
        return columns.stream().anyMatch(column -> column.type().getId() != null)
                ? Optional.empty()
                // Which calendar Spark would take the next file to have is not known.
                : Optional.of(new Shortcut(
                        open.configuration(),
                        file.columns(),
                        StoredColumn.forPruner(columns, /* readerRebases= */ true)));
    }

    /** Whether no row of the split is needed. If so, it is counted as skipped. */
    boolean skips(PartitionedFile split, Needs needs) throws IOException {
        try (FSDataInputStream stream = split.toPath().getFileSystem(hadoop).open(split.toPath())) {
            ParquetPruner file = ParquetPruner.wrap(new CachedReads(HadoopFiles.reader(stream, split.fileSize())))
                    .withoutDictionaries();
            return file.columns().equals(schema)
                    && SplitRows.skipAll(needs, file, judged, file.groupsOfSplit(split.start(), split.length()));
        }
    }
}
