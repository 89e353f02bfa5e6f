package io.rowsieve.jmh;

import io.rowsieve.Allocator;
import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import java.io.IOException;
import org.openjdk.jmh.annotations.Param;

/** Long keys against a filter of any format that holds the items it was sized for. */
@SuppressWarnings("NullAway.Init")
public abstract class LongProbeContest extends ProbeContest {
    @Param({"SPARK_V1", "SPARK_V2", "ORC", "PARQUET"})
    public String format;

    @Param("pow2")
    public String sizing;

    @Param({"10000", "100000", "1000000"})
    public int items;

    @Param("" + Data.BATCH)
    public int batch;

    @Param("" + Data.PROBES)
    public int probes;

    /** Where our filter and keys lie: {@code direct} or {@code heap}. */
    @Param("direct")
    public String memory;

    PeerFilter peerFilter;
    long[] keys;
    private BloomSpec spec;

    @Override
    protected void preparePeer() {
        spec = Specs.of(format, items, sizing);
        peerFilter = PeerFilter.filled(spec, items);
        keys = Data.probes(probes, items, hits);
        startPass(probes, batch);
    }

    @Override
    protected void prepareOurs() throws IOException {
        boolean onHeap = memory.equals("heap");
        filter = peerFilter.toOurs(spec, onHeap ? Allocator.heap() : offHeap);
        column = onHeap ? Keys.longs(keys) : Data.column(keys, offHeap);
    }

    @Override
    protected int peerAt(int first) {
        return peerFilter.probe(keys, first, batchSize, rowIds);
    }
}
