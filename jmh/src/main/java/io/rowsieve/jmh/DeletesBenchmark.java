package io.rowsieve.jmh;

import io.rowsieve.DeletionVector;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** The live row ids of each batch. Iceberg allocates the array for every batch; here it reuses one, as we do. */
@SuppressWarnings("NullAway.Init")
public class DeletesBenchmark extends RowIdContest {
    /** The percentage of rows deleted at random, or {@code runs}. */
    @Param({"0.5", "6.1", "12", "50", "runs"})
    public String deleted;

    @Param("" + Deletions.ROWS)
    public int fileRows;

    @Param("" + Deletions.BATCH)
    public int batch;

    Deletions deletions;
    DeletionVector vector;

    @Override
    protected void preparePeer() {
        deletions = new Deletions(fileRows, deleted);
        startPass(fileRows, batch);
    }

    @Override
    protected void prepareOurs() {
        vector = deletions.wrap(deletions.copyFrame(offHeap));
    }

    @Override
    protected void checkOutputs() {
        super.checkOutputs();
        checkAgainstPeer(this::askEachRowAt);
    }

    @Override
    protected int oursAt(int first) {
        return vector.liveRowIds(first, batchSize, rowIds, rows);
    }

    @Override
    protected int peerAt(int first) {
        return deletions.walkRange(first, batchSize, rowIds);
    }

    @Benchmark
    public int peerPerRow() {
        return askEachRowAt(nextBatch());
    }

    private int askEachRowAt(int first) {
        return deletions.askEachRow(first, batchSize, rowIds);
    }
}
