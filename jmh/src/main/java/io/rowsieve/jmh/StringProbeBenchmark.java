package io.rowsieve.jmh;

import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Param;

/**
 * Byte strings. Ours are an Arrow-style column. The peer is handed a ready array for each key, which spares it the copy
 * that an engine would make.
 */
@SuppressWarnings("NullAway.Init")
public class StringProbeBenchmark extends ProbeContest {
    private static final int SHORTEST = 8;
    private static final int LONGEST = 40;

    /** A format, or {@code RUNTIME} for Spark's runtime join filter. */
    @Param({"SPARK_V2", "RUNTIME", "ORC", "PARQUET"})
    public String format;

    @Param({"10000", "100000", "1000000"})
    public int items;

    /** The length of every key, or 0 for 8 to 40 bytes at random. */
    @Param("0")
    public int width;

    private final ByteBuffer text = ByteBuffer.allocate(LONGEST);
    private BloomSpec spec;
    private PeerFilter peerFilter;
    private byte[][] keys;

    @Override
    protected void preparePeer() {
        spec = isRuntime() ? Specs.runtimeFilter() : Specs.of(format, items, "pow2");
        peerFilter = isRuntime() ? new PeerFilter.SparkRuntime(PeerFilter.create(spec)) : PeerFilter.create(spec);
        for (int i = 0; i < items; i++) {
            peerFilter.put(stringOf(Data.key(i)));
        }
        keys = Arrays.stream(Data.probes(Data.PROBES, items, hits))
                .mapToObj(this::stringOf)
                .toArray(byte[][]::new);
        startPass(Data.PROBES, Data.BATCH);
    }

    @Override
    protected void prepareOurs() throws IOException {
        int[] offsets = new int[keys.length + 1];
        ByteBuffer data = ByteBuffer.allocate(
                Arrays.stream(keys).mapToInt(key -> key.length).sum());
        for (int row = 0; row < keys.length; row++) {
            offsets[row + 1] = data.put(keys[row]).position();
        }
        Memory bytes = Data.copy(data.array(), offHeap);
        column = width == 0 ? Keys.binary(Data.copy(offsets, offHeap), bytes) : Keys.fixedWidth(bytes, width);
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

    /** Returns ASCII text with six random bits in each character. */
    private byte[] stringOf(long key) {
        for (int at = 0; at < LONGEST; at += Long.BYTES) {
            text.putLong(at, (Data.key(key + at) & 0x3f3f3f3f3f3f3f3fL) + 0x3030303030303030L);
        }
        return Arrays.copyOf(text.array(), width > 0 ? width : SHORTEST + Math.floorMod(key, LONGEST - SHORTEST + 1));
    }
}
