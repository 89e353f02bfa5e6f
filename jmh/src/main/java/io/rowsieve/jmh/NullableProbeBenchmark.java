package io.rowsieve.jmh;

import java.io.IOException;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Param;

/** Long keys of which some are null. The peer has a flag for each row, and we have Arrow's bitmap. */
@SuppressWarnings("NullAway.Init")
public class NullableProbeBenchmark extends LongProbeContest {
    /** The percentage of null rows. */
    @Param("10")
    public int nulls;

    private boolean[] isNull;

    @Override
    protected void preparePeer() {
        super.preparePeer();
        SplittableRandom random = new SplittableRandom(1);
        isNull = new boolean[probes];
        for (int row = 0; row < probes; row++) {
            isNull[row] = random.nextInt(100) < nulls;
        }
    }

    @Override
    protected void prepareOurs() throws IOException {
        super.prepareOurs();
        long[] validity = new long[probes / Long.SIZE + 1];
        for (int row = 0; row < probes; row++) {
            validity[row / Long.SIZE] |= (isNull[row] ? 0L : 1L) << row;
        }
        column = column.withValidity(Data.copy(validity, offHeap));
    }

    @Override
    protected int peerAt(int first) {
        PeerFilter peer = peerFilter;
        int kept = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[kept] = row;
            kept += !isNull[first + row] && peer.mightContain(keys[first + row]) ? 1 : 0;
        }
        return kept;
    }
}
