package io.rowsieve.fallback;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.bloom.SplitBlock;
import io.rowsieve.internal.memory.Bytes;
import java.util.Arrays;

/**
 * Probes Parquet's split-block filter in plain Java, a pair of words at a time. The first pair rules out two absent keys
 * in three or more, so only the rows that pass it pay for the other three. Fetching in the loop that tests was level on
 * a cached filter, and half as slow again on one of 2 MiB.
 */
final class ScalarBlocks {
    private ScalarBlocks() {}

    static void probe(Bytes bits, long blockCount, Chunk chunk) {
        int[] blocks = chunk.positions;
        int[] keys = chunk.sums;
        SplitBlock.locate(chunk.values, blockCount, blocks, keys, chunk.count);
        bits.gatherLongs(0, blocks, chunk.pairs, chunk.count);
        int live = keepPassing(chunk.pairs, blocks, keys, chunk.slots, chunk.count);
        Arrays.fill(chunk.passed, 0, live, 1);
        for (int pair = 1; pair < SplitBlock.LONGS; pair++) {
            bits.gatherLongs(pair, blocks, chunk.pairs, live);
            test(chunk.pairs, keys, SplitBlock.salts(pair), chunk.passed, live);
        }
        ScalarRounds.toMask(chunk, chunk.slots, live);
    }

    private static int keepPassing(long[] pairs, int[] blocks, int[] keys, int[] slots, int count) {
        long salts = SplitBlock.salts(0);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            slots[kept] = i;
            kept += SplitBlock.probePair(pairs[i], keys[i], salts) & 1;
        }
        for (int i = 0; i < kept; i++) {
            blocks[i] = blocks[slots[i]];
            keys[i] = keys[slots[i]];
        }
        return kept;
    }

    private static void test(long[] pairs, int[] keys, long salts, int[] passed, int live) {
        for (int i = 0; i < live; i++) {
            passed[i] &= SplitBlock.probePair(pairs[i], keys[i], salts);
        }
    }
}
