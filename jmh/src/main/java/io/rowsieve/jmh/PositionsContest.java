package io.rowsieve.jmh;

import io.rowsieve.DeletionVector;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Param;
import org.roaringbitmap.RoaringBitmap;

/** A contest in which the rows come with their positions, and the peer asks RoaringBitmap about each. */
@SuppressWarnings("NullAway.Init")
public abstract class PositionsContest extends RowIdContest {
    private static final int MEAN_RUN = 500;

    @Param({"0.5", "6.1", "12", "50", "runs"})
    public String deleted;

    /** {@code consecutive}; half of the rows in {@code runs}; a tenth of them {@code scattered}; or {@code random}. */
    @Param("consecutive")
    public String order;

    long[] positions;
    DeletionVector vector;

    private Deletions deletions;
    private RoaringBitmap bitmap;
    private boolean inRun;

    @Override
    protected void preparePeer() {
        // A pass has a million positions or more.
        int fileRows = order.equals("scattered") ? 2 * Deletions.ROWS + Deletions.BATCH : Deletions.ROWS;
        deletions = new Deletions(fileRows, deleted);
        bitmap = deletions.toRoaring();
        SplittableRandom random = new SplittableRandom(2);
        LongStream all = LongStream.range(0, fileRows);
        LongStream asked = switch (order) {
            case "consecutive" -> all;
            case "runs" -> all.filter(position -> staysInRun(random));
            case "scattered" -> all.filter(position -> random.nextInt(10) == 0);
            case "random" -> random.longs(Data.PROBES, 0, fileRows);
            default -> throw new IllegalArgumentException("no such order: " + order);
        };
        positions = asked.toArray();
        startPass(positions.length, Deletions.BATCH);
    }

    @Override
    protected void prepareOurs() {
        vector = deletions.wrap(deletions.copyFrame(offHeap));
    }

    @Override
    protected int peerAt(int first) {
        RoaringBitmap peer = bitmap;
        int live = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[live] = row;
            live += peer.contains((int) positions[first + row]) ? 0 : 1;
        }
        return live;
    }

    private boolean staysInRun(SplittableRandom random) {
        inRun ^= random.nextInt(MEAN_RUN) == 0;
        return inRun;
    }
}
