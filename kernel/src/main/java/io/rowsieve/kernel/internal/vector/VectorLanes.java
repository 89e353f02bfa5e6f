package io.rowsieve.kernel.internal.vector;

import io.rowsieve.fallback.ScalarLanes;
import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.MaskLanes;

/**
 * Routes each call to its vector loop over arrays, or to the scalar one where the CPU would have to emulate an
 * operation.
 *
 * <p>No vector is passed between methods in the classes that this one calls: wherever the JIT declined to inline, it
 * would be boxed on the heap.
 */
public class VectorLanes extends ScalarLanes {
    protected final Capabilities cpu;

    private final VectorMasks masks;
    private final boolean vectorRounds;

    public VectorLanes(Capabilities cpu) {
        this.cpu = cpu;
        this.masks = new VectorMasks(cpu);
        this.vectorRounds = cpu.fastCompress() && VectorMasks.canCompress(cpu);
    }

    @Override
    public MaskLanes masks() {
        return masks;
    }

    /** 512 rows leave more of the L1 cache to the filter, and measured 3% faster than 1,024. */
    @Override
    public int chunkRows() {
        return vectorRounds ? 512 : super.chunkRows();
    }

    @Override
    public void split(long[] values, int[] low, int[] high, int count) {
        if (cpu.fastShuffles()) {
            VectorHashes.split(values, low, high, count);
        } else {
            super.split(values, low, high, count);
        }
    }

    @Override
    public void murmurLongs(Chunk chunk, int seed) {
        if (cpu.fastShuffles()) {
            VectorMurmur.hashLongs(chunk, seed);
        } else {
            split(chunk.values, chunk.positions, chunk.fetched, chunk.count);
            VectorMurmur.hashHalves(chunk, seed);
        }
    }

    @Override
    public void murmurBytes(ByteKeys keys, int seed) {
        VectorMurmur.hashBytes(this, keys, seed);
    }

    @Override
    public void orcHashBytes(ByteKeys keys) {
        if (winsOnLongLanes(keys)) {
            VectorStrings.orcHash(keys);
        } else {
            super.orcHashBytes(keys);
        }
    }

    @Override
    public void xxHashBytes(ByteKeys keys, long seed) {
        if (winsOnLongLanes(keys)) {
            VectorStrings.xxHash(keys, seed);
        } else {
            super.xxHashBytes(keys, seed);
        }
    }

    @Override
    public void orcHashLongs(long[] values, int count) {
        if (cpu.fastLongShifts()) {
            VectorHashes.orcHashLongs(values, count);
        } else {
            super.orcHashLongs(values, count);
        }
    }

    @Override
    public void xxHashLongs(long[] values, long seed, int count) {
        if (cpu.fastLongMultiply()) {
            VectorHashes.xxHashLongs(values, seed, count);
        } else {
            super.xxHashLongs(values, seed, count);
        }
    }

    @Override
    public void xxHashInts(long[] values, long seed, int count) {
        if (cpu.fastLongMultiply()) {
            VectorHashes.xxHashInts(values, seed, count);
        } else {
            super.xxHashInts(values, seed, count);
        }
    }

    @Override
    public boolean startV2(FilterShape shape, Chunk chunk) {
        return VectorPositions.covers(shape)
                ? VectorPositions.startV2(shape, chunk.sums, chunk.steps, chunk.count)
                : super.startV2(shape, chunk);
    }

    @Override
    public void nextPositions(FilterShape shape, int[] sums, int[] steps, int[] positions, int count) {
        if (VectorPositions.covers(shape)) {
            VectorPositions.next(shape, sums, steps, positions, count);
        } else {
            super.nextPositions(shape, sums, steps, positions, count);
        }
    }

    @Override
    public void probePositions(FilterShape shape, Bytes bits, Chunk chunk) {
        if (vectorRounds) {
            VectorRounds.probe(this, cpu, shape, bits, chunk);
        } else {
            super.probePositions(shape, bits, chunk);
        }
    }

    @Override
    public void probeBlocks(Bytes bits, long blockCount, Chunk chunk) {
        if (bits.origin() instanceof byte[] array) {
            VectorBlocks.probe(array, (int) bits.originOffset(), blockCount, chunk.values, chunk.fetched, chunk.count);
            VectorBlocks.toMask(chunk.fetched, chunk.alive, chunk.count);
        } else {
            VectorBlocks.probeFetched(bits, blockCount, chunk);
        }
    }

    @Override
    public void putBlocks(Bytes bits, long blockCount, Chunk chunk) {
        if (bits.origin() instanceof byte[] array) {
            VectorBlocks.put(array, (int) bits.originOffset(), blockCount, chunk.values, chunk.count);
        } else {
            super.putBlocks(bits, blockCount, chunk);
        }
    }

    @Override
    public void sumBlocks(ByteKeys keys) {
        if (cpu.fastLongMultiply()) {
            VectorJoins.sumBlocks(keys.text, keys.starts, keys.lengths, keys.hashes, keys.count);
        } else {
            super.sumBlocks(keys);
        }
    }

    @Override
    public void chainCodes(long[] before, long[] codes, int count) {
        if (cpu.fastLongMultiply()) {
            VectorJoins.chain(before, codes, count);
        } else {
            super.chainCodes(before, codes, count);
        }
    }

    @Override
    public void testBounds(Chunk chunk, long min, long max) {
        if (cpu.fastLongShifts()) {
            VectorBounds.test(chunk.values, min, max, chunk.verdicts, chunk.count);
        } else {
            super.testBounds(chunk, min, max);
        }
    }

    @Override
    public void probeBitmap(Bytes words, long firstWord, Chunk chunk) {
        if (!cpu.fastLongShifts()) {
            super.probeBitmap(words, firstWord, chunk);
            return;
        }
        long lastIndex = words.size() / Long.BYTES - 1;
        VectorJoins.locateBits(chunk.values, firstWord, lastIndex, chunk.pairs, chunk.count);
        // The Vector API cannot gather from native memory, so each word is a checked load. That is what C saves:
        // reading the keys in place, smaller chunks and one loop for the whole probe are each no quicker.
        words.fetchLongs(chunk.pairs, chunk.count);
        VectorJoins.testBits(chunk.values, chunk.pairs, chunk.alive, chunk.count);
    }

    @Override
    public void probeWords(Bytes words, int indexBits, Chunk chunk) {
        if (!cpu.fastLongMultiply()) {
            super.probeWords(words, indexBits, chunk);
            return;
        }
        VectorJoins.spread(chunk.values, indexBits, chunk.values, chunk.pairs, chunk.count);
        words.fetchLongs(chunk.pairs, chunk.count);
        VectorJoins.testWords(chunk.values, chunk.pairs, chunk.alive, chunk.count);
    }

    @Override
    public void findEntries(Bytes directory, int indexBits, Chunk chunk, long[] entries) {
        if (!cpu.fastLongMultiply()) {
            super.findEntries(directory, indexBits, chunk, entries);
            return;
        }
        VectorJoins.spread(chunk.values, indexBits, entries, chunk.pairs, chunk.count);
        directory.fetchLongs(chunk.pairs, chunk.count);
        VectorSets.toEntries(entries, chunk.pairs, chunk.count);
    }

    @Override
    public void markEqual(long[] these, long[] those, long[] mask, int count) {
        if (cpu.fastLongShifts()) {
            VectorSets.markEqual(these, those, mask, count);
        } else {
            super.markEqual(these, those, mask, count);
        }
    }

    @Override
    public boolean areSurelyHeld(
            ByteKeys group, int firstKey, int[] keys, long[] places, int from, int to, Bytes text) {
        return text.origin() instanceof byte[] array
                ? VectorSets.areSurelyHeld(group, firstKey, keys, places, from, to, array, (int) text.originOffset())
                : super.areSurelyHeld(group, firstKey, keys, places, from, to, text);
    }

    /**
     * Every lane takes each step that any key needs. With AVX2's emulated multiply, 8 to 40 bytes took 50 ns where the
     * scalar loop took 31, and one length 20 where that took 22 (Ice Lake, XXH64).
     */
    private boolean winsOnLongLanes(ByteKeys keys) {
        return cpu.fastLongMultiply() && (cpu.avx512() || keys.sameLength);
    }
}
