package io.rowsieve.jmh;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * One call builds a filter from batches: a join filter that is told nothing, or our split-block filter at 1%, which is
 * told the count. Both are made in off-heap memory that is reused.
 */
@SuppressWarnings("NullAway.Init")
public class JoinBuildBenchmark extends Contest {
    private static final int MAX_BYTES_PER_KEY = 64;

    @Param({"DENSE", "SPARSE", "OFFSETS"})
    public JoinKeys keys;

    @Param({"10000", "100000", "1000000"})
    public int items;

    private Keys column;
    private Allocator reused;
    private BloomFilter splitBlock;

    @Override
    protected void preparePeer() {}

    @Override
    protected void prepareOurs() {
        column = keys.column(keys.items(items), offHeap);
        Memory room = offHeap.allocate((long) items * MAX_BYTES_PER_KEY);
        reused = byteSize -> room;
        splitBlock = BloomFilter.parquet(items, 0.01).create(offHeap);
    }

    @Override
    protected void checkOutputs() {
        Selection rows = new Selection();
        rows.selectAll(items);
        ours().mightContain(column, rows);
        oursSized().mightContain(column, rows);
        require(rows.isFull(), "a filter lost a key that was put");
    }

    @Benchmark
    public KeyFilter ours() {
        JoinFilter.Builder builder = JoinFilter.builder(reused);
        for (int done = 0; done < items; done += Data.BATCH) {
            builder.add(column.slice(done, Math.min(Data.BATCH, items - done)));
        }
        return builder.build();
    }

    @Benchmark
    public KeyFilter oursSized() {
        splitBlock.clear();
        for (int done = 0; done < items; done += Data.BATCH) {
            splitBlock.put(column.slice(done, Math.min(Data.BATCH, items - done)));
        }
        return splitBlock;
    }
}
