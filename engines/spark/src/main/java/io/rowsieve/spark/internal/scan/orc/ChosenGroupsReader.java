package io.rowsieve.spark.internal.scan.orc;

import io.rowsieve.orccore.SelectedRowReader;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.spark.internal.catalyst.Insides;
import io.rowsieve.spark.internal.skip.split.RowSets;
import io.rowsieve.spark.internal.skip.split.SplitRows;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.IOUtils;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.mapred.OrcInputFormat;
import org.apache.spark.sql.execution.datasources.orc.OrcColumnarBatchReader;
import org.roaringbitmap.RoaringBitmap;

/**
 * Stands in for the orc-core reader inside Spark's, and fills its batch from chosen row groups. Only whole groups are
 * chosen, so a batch never has a selection, which Spark would not heed. For one thread.
 */
final class ChosenGroupsReader implements RecordReader {
    /** @param indexes the stream that later rounds are pruned through */
    record Rounds(FileSelection whole, RoaringBitmap first, SplitRows later, Closeable indexes) {}

    private final Reader file;
    private final Reader.Options options;
    private final Rounds rounds;
    private SelectedRowReader round;

    private ChosenGroupsReader(Reader file, Reader.Options options, Rounds rounds) {
        this.file = file;
        this.options = options;
        this.rounds = rounds;
        round = open(rounds.first);
    }

    static void takeOver(OrcColumnarBatchReader sparks, Path path, Configuration hadoop, Rounds rounds)
            throws IOException {
        RecordReader idle = Insides.get(sparks, "recordReader", RecordReader.class);
        TypeDescription schema = Insides.get(idle, "schema", TypeDescription.class);
        String included = Arrays.stream(sparks.requestedDataColIds)
                .filter(id -> id >= 0)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(","));
        Reader file = OrcFile.createReader(path, OrcFile.readerOptions(hadoop).filesystem(path.getFileSystem(hadoop)));
        try (idle) {
            Reader.Options options =
                    file.options().schema(schema).include(OrcInputFormat.parseInclude(schema, included));
            Insides.set(sparks, "recordReader", new ChosenGroupsReader(file, options, rounds));
        } catch (IOException | RuntimeException | LinkageError e) {
            IOUtils.closeStream(file);
            throw e;
        }
    }

    private SelectedRowReader open(RoaringBitmap rows) {
        return SelectedRowReader.open(file, options, rounds.whole.and(RowSets.toRanges(rows)));
    }

    @Override
    public boolean nextBatch(VectorizedRowBatch batch) throws IOException {
        while (!round.nextBatch(batch)) {
            RoaringBitmap rows = rounds.later.nextRound();
            if (rows.isEmpty()) {
                return false;
            }
            round.close();
            round = open(rows);
        }
        return true;
    }

    @Override
    public long getRowNumber() {
        throw new UnsupportedOperationException("Spark reads on, and never asks where it is");
    }

    @Override
    public void seekToRow(long row) {
        throw new UnsupportedOperationException("Spark reads on, and never seeks");
    }

    @Override
    public float getProgress() {
        return 0;
    }

    @Override
    public void close() {
        IOUtils.closeStreams(round, file, rounds.indexes);
    }
}
