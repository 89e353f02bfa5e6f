package io.rowsieve.spark.internal.scan.orc;

import io.rowsieve.orc.OrcPruner;
import io.rowsieve.orccore.HadoopFiles;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.spark.internal.catalyst.Insides;
import io.rowsieve.spark.internal.catalyst.RowPredicates;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.skip.FileColumn;
import io.rowsieve.spark.internal.skip.Needs;
import io.rowsieve.spark.internal.skip.Patience;
import io.rowsieve.spark.internal.skip.split.CachedReads;
import io.rowsieve.spark.internal.skip.split.RowSets;
import io.rowsieve.spark.internal.skip.split.SplitRows;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.orc.OrcColumnarBatchReader;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.util.SerializableConfiguration;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Function1;
import scala.collection.Iterator;

/**
 * Prunes the splits of one task before Spark opens them, since its reader fetches a whole stripe as it opens. That costs
 * a look at the footer and the row indexes, which is rationed. For one thread.
 *
 * @param conditions those that Spark pushes to its own reader. Ours has to skip by them too
 */
public record OrcSplits(
        Function1<PartitionedFile, Iterator<InternalRow>> stock,
        Needs needs,
        List<Expression> conditions,
        Broadcast<SerializableConfiguration> hadoop,
        Patience patience)
        implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
    private static final Logger LOG = LoggerFactory.getLogger(OrcSplits.class);

    @Override
    public Iterator<InternalRow> apply(PartitionedFile split) {
        if (patience.allowsLook()) {
            FSDataInputStream stream = null;
            try {
                stream = split.toPath().getFileSystem(hadoop.value().value()).open(split.toPath());
                Optional<Iterator<InternalRow>> narrowed = narrow(split, stream);
                if (narrowed.isPresent()) {
                    return narrowed.get();
                }
            } catch (IOException | RuntimeException | LinkageError e) {
                // If the file is missing or damaged, Spark says so in its own way.
                LOG.debug("{} is read whole", split.filePath(), e);
                patience.looked(false);
            }
            IOUtils.closeStream(stream);
        }
        return stock.apply(split);
    }

    /** What it gives owns the stream. */
    private Optional<Iterator<InternalRow>> narrow(PartitionedFile split, FSDataInputStream stream) throws IOException {
        Configuration configuration = hadoop.value().value();
        OrcPruner file = OrcPruner.wrap(new CachedReads(HadoopFiles.reader(stream, split.fileSize())))
                .nanOrder(NanOrder.ABOVE_ALL);
        OrcColumns columns = new OrcColumns(file, configuration);
        Map<String, FileColumn> judged = new HashMap<>();
        for (StructField column : needs.columns()) {
            columns.find(column.name(), column.dataType()).ifPresent(found -> judged.put(column.name(), found));
        }
        if (judged.isEmpty()) {
            patience.looked(false);
            return Optional.empty();
        }
        FileSelection sparks = file.prune(pushedTo(columns), file.groupsOfSplit(split.start(), split.length()));
        RoaringBitmap sparksRows = RowSets.of(sparks.rowRanges());
        SplitRows rows = new SplitRows(needs, patience, file, judged, sparksRows, UnaryOperator.identity());
        RoaringBitmap first = rows.nextRound();
        if (first.isEmpty()) {
            stream.close();
            return Optional.of(Release.toScala(List.<InternalRow>of()).iterator());
        }
        if (first.equals(sparksRows)) {
            return Optional.empty();
        }
        // With no bytes, Spark's reader works out the schema and makes its batch, and reads no stripe.
        Iterator<InternalRow> batches = stock.apply(withoutBytes(split));
        ChosenGroupsReader.takeOver(
                Insides.get(batches, "rowReader", OrcColumnarBatchReader.class),
                split.toPath(),
                configuration,
                new ChosenGroupsReader.Rounds(sparks, first, rows, stream));
        return Optional.of(batches);
    }

    private RowPredicate pushedTo(OrcColumns columns) {
        List<RowPredicate> terms = new ArrayList<>();
        for (Expression condition : conditions) {
            List<FileColumn> used = new ArrayList<>();
            Optional<RowPredicate> term = new RowPredicates(part -> {
                        Optional<FileColumn> found = part instanceof Attribute column
                                ? columns.find(column.name(), column.dataType())
                                : Optional.empty();
                        found.ifPresent(used::add);
                        return found.map(FileColumn::name);
                    })
                    .of(condition);
            for (FileColumn column : used) {
                term = term.map(column::stored);
            }
            term.ifPresent(terms::add);
        }
        return new RowPredicate.And(terms);
    }

    private static PartitionedFile withoutBytes(PartitionedFile split) {
        return split.copy(
                split.partitionValues(),
                split.filePath(),
                split.start(),
                /* length= */ 0,
                split.locations(),
                split.modificationTime(),
                split.fileSize(),
                split.otherConstantMetadataColumnValues());
    }
}
