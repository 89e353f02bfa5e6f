package io.rowsieve.jmh;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.Selection;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The first rows of a new JVM, from opening the filter. It is a program of its own, since JMH would load and warm much
 * of what is timed here. Nothing of either side runs before the clock starts.
 */
public final class ColdProbe {
    private static final int ITEMS = 100_000;

    private final boolean parquet;
    private final byte[] stored;
    private final long[] keys;
    private final ByteBuffer offHeapKeys;
    private final int[] rowIds = new int[Data.BATCH];

    private ColdProbe(String format, byte[] stored, int hits) {
        this.parquet = format.equals("PARQUET");
        this.stored = stored;
        keys = Data.probes(Data.PROBES, ITEMS, hits);
        offHeapKeys = ByteBuffer.allocateDirect(keys.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        offHeapKeys.asLongBuffer().put(keys);
    }

    /** Writes the filter to the file, and returns the arguments for {@link #main}. */
    public static List<String> prepare(String side, Map<String, String> params, Path file) throws IOException {
        String format = Objects.requireNonNull(params.get("format"));
        BloomSpec spec = Specs.of(format, ITEMS, "pow2");
        Files.write(
                file,
                PeerFilter.filled(spec, ITEMS).toOurs(spec, Allocator.heap()).toByteArray());
        return List.of(side, format, file.toString(), params.get("hits"), params.get("rows"));
    }

    /** Prints the nanoseconds a row. */
    public static void main(String[] args) throws Exception {
        boolean ours = args[0].equals("ours");
        ColdProbe probe = new ColdProbe(args[1], Files.readAllBytes(Path.of(args[2])), Integer.parseInt(args[3]));
        int batches = Integer.parseInt(args[4]) / Data.BATCH;
        long start = System.nanoTime();
        long kept = ours ? probe.ours(batches) : probe.peer(batches);
        long nanos = System.nanoTime() - start;
        if (ours) {
            Contest.checkBackend();
            Contest.require(kept == probe.expected(batches), "the sides keep different numbers of rows");
        }
        System.out.println((double) nanos / batches / Data.BATCH);
    }

    private long ours(int batches) throws IOException {
        try (OffHeap offHeap = OffHeap.open()) {
            BloomFormat format = parquet ? BloomFormat.PARQUET : BloomFormat.SPARK_V2;
            BloomFilter filter = BloomFilter.read(format, new ByteArrayInputStream(stored), stored.length, offHeap);
            Keys column = Keys.longs(Memory.wrap(offHeapKeys));
            Selection rows = new Selection();
            long kept = 0;
            for (int batch = 0; batch < batches; batch++) {
                rows.selectAll(Data.BATCH);
                filter.mightContain(column.slice(firstRowOf(batch), Data.BATCH), rows);
                kept += rows.toRowIds(rowIds);
            }
            return kept;
        }
    }

    private long peer(int batches) throws IOException {
        // Parquet's bits are the power of two that follows a short header. The peer is spared reading that.
        PeerFilter filter = parquet
                ? PeerFilter.Parquet.over(
                        Arrays.copyOfRange(stored, stored.length - Integer.highestOneBit(stored.length), stored.length))
                : new PeerFilter.Spark(
                        org.apache.spark.util.sketch.BloomFilter.readFrom(new ByteArrayInputStream(stored)));
        long kept = 0;
        for (int batch = 0; batch < batches; batch++) {
            kept += filter.probe(keys, firstRowOf(batch), Data.BATCH, rowIds);
        }
        return kept;
    }

    private long expected(int batches) throws IOException {
        int pass = Data.PROBES / Data.BATCH;
        return batches / pass * peer(pass) + peer(batches % pass);
    }

    private static int firstRowOf(int batch) {
        return batch * Data.BATCH % Data.PROBES;
    }
}
