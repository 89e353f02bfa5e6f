package io.rowsieve.jmh;

import io.rowsieve.jmh.Deletions.GapFiller;
import org.openjdk.jmh.annotations.Benchmark;
import org.roaringbitmap.BatchIterator;
import org.roaringbitmap.RelativeRangeConsumer;
import org.roaringbitmap.RoaringBitmap;

/** RoaringBitmap's own two ways to the live row ids of each batch. Set-up checks both against Iceberg. */
@SuppressWarnings("NullAway.Init")
public class RoaringWalkBenchmark extends DeletesBenchmark {
    private final LiveRows liveRows = new LiveRows();
    private final int[] buffer = new int[256];
    private RoaringBitmap bitmap;
    private BatchIterator iterator;
    private int buffered;
    private int used;

    @Override
    protected void preparePeer() {
        super.preparePeer();
        bitmap = deletions.toRoaring();
        checkAgainstPeer(this::rangeAt);
        checkAgainstPeer(this::batchesAt);
    }

    @Benchmark
    public int peerRange() {
        return rangeAt(nextBatch());
    }

    @Benchmark
    public int peerBatches() {
        return batchesAt(nextBatch());
    }

    private int rangeAt(int first) {
        liveRows.count = 0;
        bitmap.forAllInRange(first, batchSize, liveRows);
        return liveRows.count;
    }

    /** One iterator serves a whole pass, as it would a scan. */
    private int batchesAt(int first) {
        if (first == 0) {
            iterator = bitmap.getBatchIterator();
            buffered = 0;
            used = 0;
        }
        GapFiller filler = new GapFiller(first, rowIds);
        int end = first + batchSize;
        while (true) {
            int next = used;
            for (; next < buffered && buffer[next] < end; next++) {
                filler.accept(buffer[next]);
            }
            used = next;
            if (next < buffered || !iterator.hasNext()) {
                return filler.fillUpTo(batchSize);
            }
            buffered = iterator.nextBatch(buffer);
            used = 0;
        }
    }

    private final class LiveRows implements RelativeRangeConsumer {
        int count;

        @Override
        public void acceptPresent(int row) {}

        @Override
        public void acceptAllPresent(int from, int to) {}

        @Override
        public void acceptAbsent(int row) {
            rowIds[count++] = row;
        }

        @Override
        public void acceptAllAbsent(int from, int to) {
            int[] ids = rowIds;
            int at = count;
            for (int row = from; row < to; row++) {
                ids[at++] = row;
            }
            count = at;
        }
    }
}
