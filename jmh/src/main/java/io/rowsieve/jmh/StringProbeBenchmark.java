package io.rowsieve.jmh;

import io.rowsieve.BloomSpec;
import java.io.IOException;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Param;

/**
 * Byte strings. Ours are an Arrow-style column. The peer is handed a ready array for each key, which spares it the copy
 * that an engine would make.
 */
@SuppressWarnings("NullAway.Init")
public class StringProbeBenchmark extends ProbeContest {
    /** A format, or {@code RUNTIME} for Spark's runtime join filter. */
    @Param({"SPARK_V2", "RUNTIME", "ORC", "PARQUET"})
    public String format;

    @Param({"10000", "100000", "1000000"})
    public int items;

    /** The length of every key, or 0 for 8 to 40 bytes at random. */
    @Param("0")
    public int width;

    private BloomSpec spec;
    private PeerFilter peerFilter;
    private byte[][] keys;

    @Override
    protected void preparePeer() {
        spec = isRuntime() ? Specs.runtimeFilter() : Specs.of(format, items, "pow2");
        peerFilter = isRuntime() ? new PeerFilter.SparkRuntime(PeerFilter.create(spec)) : PeerFilter.create(spec);
        for (int i = 0; i < items; i++) {
            peerFilter.put(Data.string(Data.key(i), width));
        }
        keys = Arrays.stream(Data.probes(Data.PROBES, items, hits))
                .mapToObj(key -> Data.string(key, width))
                .toArray(byte[][]::new);
        startPass(Data.PROBES, Data.BATCH);
    }

    @Override
    protected void prepareOurs() throws IOException {
        column = Data.column(keys, width, offHeap);
        if (isRuntime()) {
            column = column.sparkRuntimeHashed();
        }
        filter = peerFilter.toOurs(spec, offHeap);
    }

    @Override
    protected int peerAt(int first) {
        PeerFilter peer = peerFilter;
        int kept = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[kept] = row;
            kept += peer.mightContain(keys[first + row]) ? 1 : 0;
        }
        return kept;
    }

    private boolean isRuntime() {
        return format.equals("RUNTIME");
    }
}
