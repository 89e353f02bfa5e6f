package io.rowsieve.jmh;

import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import java.io.IOException;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Param;

/** 32-bit keys. */
@SuppressWarnings("NullAway.Init")
public class IntProbeBenchmark extends ProbeContest {
    @Param({"SPARK_V2", "ORC", "PARQUET"})
    public String format;

    @Param({"10000", "100000", "1000000"})
    public int items;

    private BloomSpec spec;
    private PeerFilter peerFilter;
    private int[] keys;

    @Override
    protected void preparePeer() {
        spec = Specs.of(format, items, "pow2");
        peerFilter = PeerFilter.create(spec);
        for (int i = 0; i < items; i++) {
            peerFilter.putInt((int) Data.key(i));
        }
        keys = Arrays.stream(Data.probes(Data.PROBES, items, hits))
                .mapToInt(key -> (int) key)
                .toArray();
        startPass(Data.PROBES, Data.BATCH);
    }

    @Override
    protected void prepareOurs() throws IOException {
        filter = peerFilter.toOurs(spec, offHeap);
        column = Keys.ints(Data.copy(keys, offHeap));
    }

    @Override
    protected int peerAt(int first) {
        PeerFilter peer = peerFilter;
        int kept = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[kept] = row;
            kept += peer.mightContainInt(keys[first + row]) ? 1 : 0;
        }
        return kept;
    }
}
