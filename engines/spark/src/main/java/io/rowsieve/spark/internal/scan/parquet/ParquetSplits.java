package io.rowsieve.spark.internal.scan.parquet;

import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.spark.internal.catalyst.Insides;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.skip.FileColumn;
import io.rowsieve.spark.internal.skip.Needs;
import io.rowsieve.spark.internal.skip.Patience;
import io.rowsieve.spark.internal.skip.split.CachedReads;
import io.rowsieve.spark.internal.skip.split.SplitRows;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.RecordReaderIterator;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Function1;
import scala.collection.Iterator;

/** Opens the splits of one task with Spark's reader, and narrows that to the rows that are needed. For one thread. */
public final class ParquetSplits implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
    private static final Logger LOG = LoggerFactory.getLogger(ParquetSplits.class);

    /** A split that was pruned, and how the next can be if it turns out that all its rows were skipped. */
    private record Pruned(SplitRows rows, Optional<Shortcut> shortcut) {}

    private final Function1<PartitionedFile, Iterator<InternalRow>> stock;
    private final Needs needs;
    private final StructType stored;
    private final Set<String> pushed;
    private final Patience patience = new Patience();
    private transient @Nullable Pruned last;

    /**
     * @param stored the columns that the reader is asked for
     * @param pushed those that Spark's own filters name
     */
    public ParquetSplits(
            Function1<PartitionedFile, Iterator<InternalRow>> stock,
            Needs needs,
            StructType stored,
            Set<String> pushed) {
        this.stock = stock;
        this.needs = needs;
        this.stored = stored;
        this.pushed = pushed;
    }

    @Override
    @SuppressWarnings("unchecked") // Spark passes batches through an iterator that is declared to hold rows.
    public Iterator<InternalRow> apply(PartitionedFile split) {
        if (isSkippedUnopened(split)) {
            return Release.toScala(List.<InternalRow>of()).iterator();
        }
        last = null;
        Iterator<?> batches = stock.apply(split);
        try {
            // Delta hides the reader where it applies deletion vectors itself, and may then count its rows.
            if (batches instanceof RecordReaderIterator<?>
                    && Insides.get(batches, "rowReader", Object.class)
                            instanceof VectorizedParquetRecordReader reader) {
                OpenFile open = new OpenFile(reader);
                last = prune(open, split.fileSize()).orElse(null);
                if (last != null) {
                    batches = new RecordReaderIterator<>(new ChosenRowsReader(reader, open, last.rows));
                }
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            LOG.debug("{} is read whole", split.filePath(), e);
        }
        return (Iterator<InternalRow>) batches;
    }

    private boolean isSkippedUnopened(PartitionedFile split) {
        try {
            return last != null
                    && last.rows.skippedAll()
                    && last.shortcut.isPresent()
                    && last.shortcut.get().skips(split, needs);
        } catch (IOException | RuntimeException e) {
            // If the file is missing or damaged, Spark says so in its own way.
            return false;
        }
    }

    private Optional<Pruned> prune(OpenFile open, long fileSize) throws IOException {
        List<StoredColumn> columns = needs.columns().stream()
                .filter(column -> stored.getFieldIndex(column.name()).isDefined())
                .flatMap(column -> open.find(column, stored.fieldIndex(column.name())).stream())
                .toList();
        RoaringBitmap sparksRows = open.sparksRows();
        if (columns.isEmpty() || sparksRows.isEmpty()) {
            return Optional.empty();
        }
        Glance glance = new Glance(open, needs, columns, pushed);
        boolean mayYetPay = !glance.sawAll() || needs.top().isPresent();
        if (!glance.promisesSkipping(sparksRows) && !(mayYetPay && patience.allowsLook())) {
            return Optional.empty();
        }
        // A dictionary would take a request for each group, which few repay.
        ParquetPruner file =
                ParquetPruner.wrap(new CachedReads(open.bytes(fileSize))).withoutDictionaries();
        Set<RowRange> groups = new HashSet<>(file.rowGroups());
        if (!IntStream.range(0, open.groups().size()).mapToObj(open::rowsOf).allMatch(groups::contains)) {
            throw new IOException("parquet-java numbers its rows otherwise");
        }
        Map<String, FileColumn> judged = StoredColumn.forPruner(columns, open.rebasesOldTimes());
        return Optional.of(new Pruned(
                new SplitRows(needs, patience, file, judged, sparksRows, open::readable),
                Shortcut.after(open, file, columns)));
    }
}
