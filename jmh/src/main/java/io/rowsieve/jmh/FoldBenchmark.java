package io.rowsieve.jmh;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Folding an oversized filter to a rate, beside folding it to the size that this gives. */
@SuppressWarnings("NullAway.Init")
public class FoldBenchmark extends Contest {
    private static final int SIZED_FOR = 20_000_000;
    private static final double RATE = 0.01;

    @Param({"SPARK_V2", "PARQUET"})
    public String format;

    @Param({"10000", "1000000"})
    public int items;

    private BloomFilter filter;
    private long foldedBits;
    private Allocator reused;

    @Override
    protected void preparePeer() {}

    @Override
    protected void prepareOurs() {
        filter = Specs.of(format, SIZED_FOR, "pow2").create(offHeap);
        filter.put(Keys.longs(Data.items(items)));
        foldedBits = filter.fold(RATE, offHeap).spec().bitSize();
        Memory target = offHeap.allocate(foldedBits / Byte.SIZE);
        reused = byteSize -> target;
    }

    @Override
    protected void checkOutputs() {
        require(Arrays.equals(ours().toByteArray(), oursToSize().toByteArray()), "the two folds differ");
    }

    @Benchmark
    public BloomFilter ours() {
        return filter.fold(RATE, reused);
    }

    @Benchmark
    public BloomFilter oursToSize() {
        return filter.foldTo(foldedBits, reused);
    }
}
