package io.rowsieve.spark.internal.scan.parquet;

import io.rowsieve.spark.internal.skip.CachedReads;
import io.rowsieve.spark.internal.skip.FileColumn;
import scala.Function1;
import java.util.HashMap;
import java.util.HashSet;
import java.io.IOException;
import io.rowsieve.spark.internal.catalyst.Insides;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import java.util.Map;
import io.rowsieve.spark.internal.skip.Needs;
import java.util.Optional;
import io.rowsieve.parquet.ParquetPruner;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import io.rowsieve.spark.internal.skip.Patience;
import org.apache.spark.sql.execution.datasources.RecordReaderIterator;
import org.roaringbitmap.RoaringBitmap;
import io.rowsieve.predicate.RowRange;
import java.io.Serializable;
import java.util.Set;
import io.rowsieve.spark.internal.skip.SplitRows;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;

import scala.collection.Iterator;

/**
 * Opens the splits of one task with Spark's reader, and narrows that to the rows that are needed. For one thread.
 *
 * @param stored the columns that the reader is asked for
 * @param pushed those that Spark's own filters name
 */
public record ParquetSplits(
        Function1<PartitionedFile, Iterator<InternalRow>> stock,
        Needs needs,
        StructType stored,
        Set<String> pushed,
        Patience patience)
        implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
    private static final Logger LOG = LoggerFactory.getLogger(ParquetSplits.class);

    @Override
    @SuppressWarnings("unchecked") // Spark passes batches through an iterator that is declared to hold rows.
    public Iterator<InternalRow> apply(PartitionedFile split) {
        Iterator<?> batches = stock.apply(split);
        try {
            // Delta hides the reader where it applies deletion vectors itself, and may then count its rows.
            if (batches instanceof RecordReaderIterator<?>
                    && Insides.get(batches, "rowReader", Object.class) instanceof VectorizedParquetRecordReader reader) {
                OpenFile open = new OpenFile(reader);
                Optional<SplitRows> rows = plan(open, split.fileSize());
                if (rows.isPresent()) {
                    batches = new RecordReaderIterator<>(new ChosenRowsReader(reader, open, rows.get()));
                }
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            LOG.debug("{} is read whole", split.filePath(), e);
        }
        return (Iterator<InternalRow>) batches;
    }

    private Optional<SplitRows> plan(OpenFile open, long fileSize) throws IOException {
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
        Map<String, FileColumn> judged = new HashMap<>();
        columns.forEach(column -> judged.put(column.scansName(), column.forPruner(open.rebasesOldTimes())));
        return Optional.of(new SplitRows(needs, patience, file, judged, sparksRows, open::readable));
    }
}
