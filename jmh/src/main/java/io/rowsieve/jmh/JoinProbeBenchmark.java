package io.rowsieve.jmh;

import io.rowsieve.BloomFilter;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Keys;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import org.fastfilter.bloom.BlockedBloom;
import org.fastfilter.utils.Hash;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * A join filter against our split-block filter at 1%, an exact hash set, and FastFilter's. Their false positives differ,
 * so each is checked by itself: it loses no hit, and passes at most 2% of the other rows.
 *
 * <p>Only the join filter takes two columns. For the others, a multiply and an add make one long of them.
 */
@SuppressWarnings("NullAway.Init")
public class JoinProbeBenchmark extends RowIdContest {
    private static final double SPLIT_BLOCK_RATE = 0.01;
    private static final double MAX_RATE = 0.02;
    private static final int MAX_BITS_PER_KEY = 32;
    private static final int BLOCKED_BITS_PER_KEY = 10;
    private static final long PAIR_FACTOR = 0x9e3779b97f4a7c15L;

    @Param({"DENSE", "SPARSE", "PAIRS", "OFFSETS", "VIEWS"})
    public JoinKeys keys;

    /** Which of our filters is probed: {@code join} or {@code split-block}. A JVM builds only that one. */
    @Param("join")
    public String filter;

    @Param({"10000", "100000", "1000000"})
    public int items;

    @Param({"5", "50"})
    public int hits;

    private final long[] combined = new long[Data.BATCH];
    private final Keys combinedKeys = Keys.longs(combined);
    private long[] probes;
    private long[] secondProbes;
    private long[] itemLongs;
    private LongOpenHashSet set;
    private BlockedBloom blocked;
    private KeyFilter ourFilter;
    private boolean combines;
    private Keys column;

    @Override
    protected void preparePeer() {
        probes = keys.probes(items, hits);
        itemLongs = keys.items(items);
        if (keys == JoinKeys.PAIRS) {
            secondProbes = JoinKeys.secondColumn(probes);
            long[] second = JoinKeys.secondColumn(itemLongs);
            for (int i = 0; i < items; i++) {
                itemLongs[i] = itemLongs[i] * PAIR_FACTOR + second[i];
            }
        }
        set = new LongOpenHashSet(itemLongs);
        Hash.setSeed(1);
        blocked = BlockedBloom.construct(itemLongs, BLOCKED_BITS_PER_KEY);
        startPass(Data.PROBES, Data.BATCH);
    }

    @Override
    protected void prepareOurs() {
        column = keys.column(probes, offHeap);
        Keys built = keys.column(keys.items(items), offHeap);
        if (filter.equals("join")) {
            JoinFilter join = JoinFilter.builder(offHeap).add(built).build();
            require(join.form().equals("bitmap") == (keys == JoinKeys.DENSE), "the filter has the wrong form: " + join);
            boolean isSmall = join.bytesHeld() * Byte.SIZE <= (long) MAX_BITS_PER_KEY * items;
            require(isSmall || join.form().equals("set"), "too large: " + join);
            ourFilter = join;
        } else {
            combines = keys == JoinKeys.PAIRS;
            BloomFilter splitBlock =
                    BloomFilter.parquet(items, SPLIT_BLOCK_RATE).create(offHeap);
            splitBlock.put(combines ? Keys.longs(itemLongs) : built);
            ourFilter = splitBlock;
        }
    }

    @Override
    protected void checkOutputs() {
        double rate = checkedRate(this::oursAt);
        if (ourFilter instanceof JoinFilter join) {
            require(!join.isExact() || rate == 0, "an exact filter passed an absent key");
            double bitsPerKey = (double) join.bytesHeld() * Byte.SIZE / items;
            note(String.format(
                    Locale.ROOT, "%s, false positives %.2f%% at %.1f bits a key", join.form(), 100 * rate, bitsPerKey));
        }
        if (keys == JoinKeys.DENSE || keys == JoinKeys.SPARSE) {
            require(checkedRate(this::peerAt) == 0, "the set passed an absent key");
            checkedRate(this::blockedAt);
        }
    }

    @Benchmark
    public int peerBlocked() {
        return blockedAt(nextBatch());
    }

    @Override
    protected int oursAt(int first) {
        rows.selectAll(batchSize);
        if (combines) {
            for (int row = 0; row < batchSize; row++) {
                combined[row] = probes[first + row] * PAIR_FACTOR + secondProbes[first + row];
            }
        }
        ourFilter.mightContain(combines ? combinedKeys : column.slice(first, batchSize), rows);
        return rows.toRowIds(rowIds);
    }

    /** For keys of one long. */
    @Override
    protected int peerAt(int first) {
        LongOpenHashSet probed = set;
        int kept = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[kept] = row;
            kept += probed.contains(probes[first + row]) ? 1 : 0;
        }
        return kept;
    }

    private int blockedAt(int first) {
        BlockedBloom probed = blocked;
        int kept = 0;
        for (int row = 0; row < batchSize; row++) {
            rowIds[kept] = row;
            kept += probed.mayContain(probes[first + row]) ? 1 : 0;
        }
        return kept;
    }

    private double checkedRate(IntUnaryOperator side) {
        double rate = falsePositiveRate(side, hits);
        require(rate <= MAX_RATE, "a filter passed " + rate + " of the absent keys");
        return rate;
    }
}
