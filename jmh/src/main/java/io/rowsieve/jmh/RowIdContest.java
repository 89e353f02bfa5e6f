package io.rowsieve.jmh;

import io.rowsieve.Selection;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * A contest in which both sides turn a batch into the ids of its surviving rows. One call is one batch; the calls go
 * round a pass that is too long for a branch predictor to learn.
 */
@SuppressWarnings("NullAway.Init")
public abstract class RowIdContest extends Contest {
    /** Our reusable selection. */
    protected Selection rows;

    /** Where either side writes a batch's row ids. */
    protected int[] rowIds;

    /** The rows in a batch. */
    protected int batchSize;

    private int passRows;
    private int cursor;

    /** Fills {@link #rowIds} for the batch that starts at the given row, and returns the count. */
    protected abstract int oursAt(int first);

    /** The same through the peer. */
    protected abstract int peerAt(int first);

    @Benchmark
    public int ours() {
        return oursAt(nextBatch());
    }

    @Benchmark
    public int peer() {
        return peerAt(nextBatch());
    }

    /** Sets the shape of a pass. Rows that do not fill a last batch are left out. */
    protected final void startPass(int rowCount, int rowsPerBatch) {
        batchSize = rowsPerBatch;
        passRows = rowCount - rowCount % rowsPerBatch;
        rowIds = new int[rowsPerBatch];
        rows = new Selection();
    }

    /** Returns the first row of the next batch. */
    protected final int nextBatch() {
        int first = cursor;
        cursor = first + batchSize == passRows ? 0 : first + batchSize;
        return first;
    }

    @Override
    protected void checkOutputs() {
        checkAgainstPeer(this::oursAt);
    }

    /** Compares another way of filling {@link #rowIds} with the peer's, over a whole pass. */
    protected final void checkAgainstPeer(IntUnaryOperator side) {
        int[] expected = new int[batchSize];
        for (int first = 0; first < passRows; first += batchSize) {
            int count = peerAt(first);
            System.arraycopy(rowIds, 0, expected, 0, count);
            Arrays.fill(rowIds, 0, count, -1);
            if (side.applyAsInt(first) != count || !Arrays.equals(expected, 0, count, rowIds, 0, count)) {
                throw new IllegalStateException("the sides keep different rows in the batch at row " + first);
            }
        }
    }

    /** Runs a side over a pass of {@link Data#probes}. Throws if it loses a hit. */
    protected final double falsePositiveRate(IntUnaryOperator side, int hits) {
        int present = 0;
        int presentKept = 0;
        int kept = 0;
        for (int first = 0; first < passRows; first += batchSize) {
            int count = side.applyAsInt(first);
            kept += count;
            for (int i = 0; i < count; i++) {
                presentKept += Data.isHit(first + rowIds[i], hits) ? 1 : 0;
            }
            for (int row = 0; row < batchSize; row++) {
                present += Data.isHit(first + row, hits) ? 1 : 0;
            }
        }
        require(presentKept == present, "a filter lost a key that was put");
        return (double) (kept - present) / (passRows - present);
    }
}
