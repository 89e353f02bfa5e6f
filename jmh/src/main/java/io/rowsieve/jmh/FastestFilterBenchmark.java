package io.rowsieve.jmh;

import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import java.util.Locale;
import org.fastfilter.bloom.BlockedBloom;
import org.fastfilter.utils.Hash;
import org.openjdk.jmh.annotations.Param;

/**
 * Our split-block filter against FastFilter's. Their bits differ, so the outputs are matched in another way: neither
 * side loses a hit, and ours is grown until it passes no more of the absent probes than the peer does.
 */
@SuppressWarnings("NullAway.Init")
public class FastestFilterBenchmark extends ProbeContest {
    private static final int PEER_BITS_PER_KEY = 10;
    private static final int BLOCK_BITS = 256;
    private static final double GROWTH = 1.03;

    @Param({"10000", "100000", "1000000"})
    public int items;

    private BlockedBloom peerFilter;
    private long[] keys;

    @Override
    protected void preparePeer() {
        Hash.setSeed(1);
        peerFilter = BlockedBloom.construct(Data.items(items), PEER_BITS_PER_KEY);
        keys = Data.probes(Data.PROBES, items, hits);
        startPass(Data.PROBES, Data.BATCH);
    }

    @Override
    protected void prepareOurs() {
        column = Data.column(keys, offHeap);
        build(peerFilter.getBitCount());
    }

    @Override
    protected void checkOutputs() {
        double peerRate = falsePositiveRate(this::peerAt, hits);
        double rate = falsePositiveRate(this::oursAt, hits);
        while (rate > peerRate) {
            require(filter.spec().bitSize() < 2 * peerFilter.getBitCount(), "twice the bits do not match the rate");
            build((long) ((double) filter.spec().bitSize() * GROWTH));
            rate = falsePositiveRate(this::oursAt, hits);
        }
        note(String.format(
                Locale.ROOT,
                "false positives %.2f%% at %.1f bits a key; peer %.2f%% at %.1f",
                100 * rate,
                (double) filter.spec().bitSize() / items,
                100 * peerRate,
                (double) peerFilter.getBitCount() / items));
    }

    @Override
    protected int peerAt(int first) {
        BlockedBloom probed = peerFilter;
        int kept = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[kept] = row;
            kept += probed.mayContain(keys[first + row]) ? 1 : 0;
        }
        return kept;
    }

    private void build(long bits) {
        long wholeBlocks = (bits + BLOCK_BITS - 1) / BLOCK_BITS * BLOCK_BITS;
        filter = BloomSpec.ofShape(BloomFormat.PARQUET, wholeBlocks, 8).create(offHeap);
        filter.put(Keys.longs(Data.items(items)));
    }
}
