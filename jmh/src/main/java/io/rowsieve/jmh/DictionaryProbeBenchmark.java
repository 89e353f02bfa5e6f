package io.rowsieve.jmh;

import io.rowsieve.Keys;
import java.io.IOException;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Param;

/** Rows that name random entries of a dictionary of longs. The peer is asked about each row's value. */
@SuppressWarnings("NullAway.Init")
public class DictionaryProbeBenchmark extends LongProbeContest {
    /** At most as many as there are probes, of which they are the first. */
    @Param({"1000", "30000", "1000000"})
    public int entries;

    private int[] ids;

    @Override
    protected void preparePeer() {
        super.preparePeer();
        ids = new SplittableRandom(1).ints(probes, 0, entries).toArray();
    }

    @Override
    protected void prepareOurs() throws IOException {
        super.prepareOurs();
        column = Keys.dictionary(Keys.ints(Data.copy(ids, offHeap)), column.slice(0, entries));
    }

    @Override
    protected int peerAt(int first) {
        PeerFilter peer = peerFilter;
        int kept = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[kept] = row;
            kept += peer.mightContain(keys[ids[first + row]]) ? 1 : 0;
        }
        return kept;
    }
}
