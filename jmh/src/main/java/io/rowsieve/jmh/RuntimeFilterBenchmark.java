package io.rowsieve.jmh;

import java.io.IOException;

/** Spark's runtime join filter: {@code might_contain(filter, xxhash64(key))}. */
@SuppressWarnings("NullAway.Init")
public class RuntimeFilterBenchmark extends ProbeContest {
    private PeerFilter peerFilter;
    private long[] keys;

    @Override
    protected void preparePeer() {
        prepareFilter(Data.PROBES, Data.BATCH);
    }

    /** Fills Spark's filter, and makes the probes of a pass. */
    protected final void prepareFilter(int probes, int rowsPerBatch) {
        peerFilter = new PeerFilter.SparkRuntime(PeerFilter.create(Specs.runtimeFilter()));
        for (int i = 0; i < Specs.RUNTIME_FILTER_ITEMS; i++) {
            peerFilter.put(Data.key(i));
        }
        keys = Data.probes(probes, Specs.RUNTIME_FILTER_ITEMS, hits);
        startPass(probes, rowsPerBatch);
    }

    @Override
    protected void prepareOurs() throws IOException {
        filter = peerFilter.toOurs(Specs.runtimeFilter(), offHeap);
        column = Data.column(keys, offHeap).sparkRuntimeHashed();
    }

    @Override
    protected int peerAt(int first) {
        int kept = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[kept] = row;
            kept += peerKeeps(first + row) ? 1 : 0;
        }
        return kept;
    }

    /** Spark's two calls, for one row of the pass. */
    protected final boolean peerKeeps(int row) {
        return peerFilter.mightContain(keys[row]);
    }
}
