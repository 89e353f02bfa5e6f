package io.rowsieve.kernel.internal.vector;

import io.rowsieve.fallback.ScalarLanes;
import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.kernel.internal.segment.NativeBytes;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Routes each stage to its vector loop, or to the scalar one where the CPU would have to emulate an operation.
 *
 * <p>No vector is passed between methods in the classes that this one calls: wherever the JIT declined to inline, it
 * would be boxed on the heap.
 */
final class VectorLanes implements Lanes {
    private VectorLanes() {}

    static Lanes create() {
        return new VectorLanes();
    }

    /** 512 rows leave more of the L1 cache to the filter, and measured 3% faster than 1,024. */
    @Override
    public int chunkRows() {
        return Species.FAST_COMPRESS ? 512 : ScalarLanes.SCALAR.chunkRows();
    }

    @Override
    public boolean readsInPlace(Bytes keys, int count) {
        // Only scratch arrays have room for a last, partial vector.
        return Species.FAST_LONG_MULTIPLY && keys instanceof NativeBytes && count % Species.INT_LANES == 0;
    }

    @Override
    public void split(long[] values, int[] low, int[] high, int count) {
        VectorHashes.split(values, low, high, count);
    }

    @Override
    public void murmurLongs(@Nullable Bytes keys, long offset, Chunk chunk, int seed) {
        VectorMurmur.hashLongs(segmentOf(keys), offset, chunk, seed);
    }

    @Override
    public void murmurBytes(ByteKeys keys, int seed) {
        VectorMurmur.hashBytes(keys, seed);
    }

    @Override
    public void orcHashLongs(@Nullable Bytes keys, long offset, long[] values, int count) {
        if (Species.BITS >= 256) {
            VectorHashes.orcHashLongs(segmentOf(keys), offset, values, count);
        } else {
            ScalarLanes.SCALAR.orcHashLongs(keys, offset, values, count);
        }
    }

    @Override
    public void xxHashLongs(@Nullable Bytes keys, long offset, long[] values, long seed, int count) {
        if (Species.FAST_LONG_MULTIPLY) {
            VectorHashes.xxHashLongs(segmentOf(keys), offset, values, seed, count);
        } else {
            ScalarLanes.SCALAR.xxHashLongs(keys, offset, values, seed, count);
        }
    }

    @Override
    public void xxHashInts(long[] values, long seed, int count) {
        if (Species.FAST_LONG_MULTIPLY) {
            VectorHashes.xxHashInts(values, seed, count);
        } else {
            ScalarLanes.SCALAR.xxHashInts(values, seed, count);
        }
    }

    @Override
    public boolean startV2(FilterShape shape, Chunk chunk) {
        return VectorPositions.covers(shape)
                ? VectorPositions.startV2(shape, chunk.sums, chunk.steps, chunk.count)
                : ScalarLanes.SCALAR.startV2(shape, chunk);
    }

    @Override
    public void nextPositions(FilterShape shape, int[] sums, int[] steps, int[] positions, int count) {
        if (VectorPositions.covers(shape)) {
            VectorPositions.next(shape, sums, steps, positions, count);
        } else {
            ScalarLanes.SCALAR.nextPositions(shape, sums, steps, positions, count);
        }
    }

    @Override
    public void probePositions(FilterShape shape, Bytes bits, Chunk chunk) {
        if (Species.FAST_COMPRESS) {
            VectorRounds.probe(this, shape, bits, chunk);
        } else {
            ScalarLanes.SCALAR.probePositions(shape, bits, chunk);
        }
    }

    @Override
    public void probeBlocks(Bytes bits, long blockCount, Chunk chunk) {
        VectorBlocks.probe(bits, blockCount, chunk);
    }

    @Override
    public void putBlocks(Bytes bits, long blockCount, Chunk chunk) {
        VectorBlocks.put(bits, blockCount, chunk);
    }

    @Override
    public int keepWhere(long[] mask, int fromWord, int toWord, long[] verdicts) {
        return VectorMasks.keepWhere(mask, fromWord, toWord, verdicts);
    }

    @Override
    public void toRowIds(long[] mask, int fromWord, int toWord, int count, int[] target) {
        VectorMasks.toRowIds(mask, fromWord, toWord, count, target);
    }

    private static @Nullable MemorySegment segmentOf(@Nullable Bytes keys) {
        return keys instanceof NativeBytes memory ? memory.segment : null;
    }
}
