package io.rowsieve.fallback;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.bloom.SplitBlock;
import io.rowsieve.internal.hash.JoinHash;
import io.rowsieve.internal.hash.OrcHash;
import io.rowsieve.internal.hash.SparkMurmur;
import io.rowsieve.internal.hash.XxHash64;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.MaskLanes;
import java.util.Arrays;

/**
 * The loops in plain Java. None branches on a row's data, which is where row-by-row filters lose their time, and
 * the arithmetic loops are kept simple enough for the JIT to vectorize by itself.
 *
 * <p>The vector loops extend it, and leave to it what they would not do faster.
 */
public class ScalarLanes implements Lanes {
    private static final MaskLanes MASKS = new ScalarMasks();

    public ScalarLanes() {}

    @Override
    public MaskLanes masks() {
        return MASKS;
    }

    /** A loop that the JIT vectorizes starts and ends with scalar steps, which a longer chunk spreads thinner. */
    @Override
    public int chunkRows() {
        return Chunk.ROWS;
    }

    @Override
    public void split(long[] values, int[] low, int[] high, int count) {
        for (int i = 0; i < count; i++) {
            low[i] = (int) values[i];
        }
        for (int i = 0; i < count; i++) {
            high[i] = (int) (values[i] >>> 32);
        }
    }

    @Override
    public void murmurLongs(Chunk chunk, int seed) {
        int[] low = chunk.positions;
        int[] high = chunk.fetched;
        split(chunk.values, low, high, chunk.count);
        murmurMix(low, chunk.count);
        murmurMix(high, chunk.count);
        Arrays.fill(chunk.sums, 0, chunk.count, seed);
        murmurPass(low, high, chunk.sums, chunk.sums, chunk.count);
        murmurPass(low, high, chunk.sums, chunk.steps, chunk.count);
    }

    static void murmurMix(int[] words, int count) {
        for (int i = 0; i < count; i++) {
            words[i] = SparkMurmur.mix(words[i]);
        }
    }

    private static void murmurPass(int[] mixedLow, int[] mixedHigh, int[] seeds, int[] hashes, int count) {
        for (int i = 0; i < count; i++) {
            hashes[i] = SparkMurmur.finishLong(mixedLow[i], mixedHigh[i], seeds[i]);
        }
    }

    @Override
    public void murmurBytes(ByteKeys keys, int seed) {
        ScalarMurmur.hashBytes(keys, seed);
    }

    @Override
    public void orcHashBytes(ByteKeys keys) {
        ScalarStrings.orcHash(keys);
    }

    @Override
    public void xxHashBytes(ByteKeys keys, long seed) {
        ScalarStrings.xxHash(keys, seed);
    }

    @Override
    public void orcHashLongs(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = OrcHash.hashLong(values[i]);
        }
    }

    @Override
    public void xxHashLongs(long[] values, long seed, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = XxHash64.hashLong(values[i], seed);
        }
    }

    @Override
    public void xxHashInts(long[] values, long seed, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = XxHash64.hashInt((int) values[i], seed);
        }
    }

    @Override
    public boolean startV2(FilterShape shape, Chunk chunk) {
        if (shape.someSumMayChangeSign(chunk.sums, chunk.steps, chunk.count)) {
            return false;
        }
        ScalarPositions.startV2(shape, chunk);
        return true;
    }

    @Override
    public void nextPositions(FilterShape shape, int[] sums, int[] steps, int[] positions, int count) {
        ScalarPositions.next(shape, sums, steps, positions, count);
    }

    @Override
    public void probePositions(FilterShape shape, Bytes bits, Chunk chunk) {
        ScalarRounds.probe(shape, bits, chunk);
    }

    @Override
    public void probeBlocks(Bytes bits, long blockCount, Chunk chunk) {
        ScalarBlocks.probe(bits, blockCount, chunk);
    }

    @Override
    public void putBlocks(Bytes bits, long blockCount, Chunk chunk) {
        for (int i = 0; i < chunk.count; i++) {
            SplitBlock.put(bits, blockCount, chunk.values[i]);
        }
    }

    @Override
    public void sumBlocks(ByteKeys keys) {
        ScalarJoins.sumBlocks(keys);
    }

    @Override
    public void chainCodes(long[] before, long[] codes, int count) {
        for (int i = 0; i < count; i++) {
            codes[i] = JoinHash.chain(before[i], codes[i]);
        }
    }

    @Override
    public void testBounds(Chunk chunk, long min, long max) {
        ScalarBounds.test(chunk.values, min, max, chunk.verdicts, chunk.count);
    }

    @Override
    public void probeBitmap(Bytes words, long firstWord, Chunk chunk) {
        ScalarJoins.probeBitmap(words, firstWord, chunk);
    }

    @Override
    public void probeWords(Bytes words, int indexBits, Chunk chunk) {
        ScalarJoins.probeWords(words, indexBits, chunk);
    }

    @Override
    public void findEntries(Bytes directory, int indexBits, Chunk chunk, long[] entries) {
        ScalarSets.findEntries(directory, indexBits, chunk, entries);
    }

    @Override
    public void markEqual(long[] these, long[] those, long[] mask, int count) {
        ScalarSets.markEqual(these, those, mask, count);
    }

    @Override
    public boolean areSurelyHeld(
            ByteKeys group, int firstKey, int[] keys, long[] places, int from, int to, Bytes text) {
        return ScalarSets.areSurelyHeld(group, firstKey, keys, places, from, to, text);
    }
}
