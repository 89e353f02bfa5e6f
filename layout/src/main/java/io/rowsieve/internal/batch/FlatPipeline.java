package io.rowsieve.internal.batch;

import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;

/**
 * Takes the selected rows of a column through the stages, a chunk at a time. The column is not dictionary-coded, and
 * no selected row is null.
 *
 * <pre>load keys -&gt; hash -&gt; (positions -&gt; fetch -&gt; keep the hits) k times -&gt; mask</pre>
 */
final class FlatPipeline {
    // Below this many rows, starting each stage costs more than going key by key.
    static final int MIN_STAGED_ROWS = 8;

    private final Lanes lanes;
    private final Chunk chunk;
    private final ChunkHasher hasher;

    FlatPipeline(Lanes lanes, Chunk chunk, ChunkHasher hasher) {
        this.lanes = lanes;
        this.chunk = chunk;
        this.hasher = hasher;
    }

    /** Narrows the mask, and returns whether a row passed. With {@code stopEarly}, later chunks are then left alone. */
    boolean probe(FilterShape shape, Bytes bits, Column keys, int first, int size, long[] mask, boolean stopEarly) {
        boolean any = false;
        chunk.rewind();
        while (!(any && stopEarly) && chunk.advance(mask, size, lanes)) {
            hasher.hash(lanes, shape, keys, first);
            if (!startStages(shape)) {
                probeEach(shape, bits);
            } else if (shape.usesBlocks()) {
                lanes.probeBlocks(bits, shape.blockCount(), chunk);
            } else {
                lanes.probePositions(shape, bits, chunk);
            }
            any |= lanes.masks().keepWhere(mask, chunk.fromWord, chunk.toWord, chunk.alive) > 0;
        }
        return any;
    }

    void put(FilterShape shape, Bytes bits, Column keys, int first, int size, long[] mask, boolean shared) {
        if (keys.source() instanceof Column.Data data) {
            // Bits cannot be taken back, so every offset is checked before the first is set.
            chunk.rewind();
            while (chunk.advance(mask, size, lanes)) {
                hasher.checkOffsets(keys, data, first);
            }
        }
        chunk.rewind();
        while (chunk.advance(mask, size, lanes)) {
            hasher.hash(lanes, shape, keys, first);
            boolean staged = startStages(shape);
            if (shared) {
                // One lock a chunk is far cheaper than an atomic a bit, and works in unaligned and heap memory too.
                synchronized (bits) {
                    setBits(shape, bits, staged);
                }
            } else {
                setBits(shape, bits, staged);
            }
        }
    }

    void hash(FilterShape shape, Column keys, int first, int size, long[] mask, long[] hashes) {
        chunk.rewind();
        while (chunk.advance(mask, size, lanes)) {
            hasher.hash(lanes, shape, keys, first);
            for (int slot = 0; slot < chunk.count; slot++) {
                hashes[chunk.row(slot)] = hasher.hashAt(shape, slot);
            }
        }
    }

    /** Prepares the hashed chunk for the stages, or returns false if it has to go key by key. */
    private boolean startStages(FilterShape shape) {
        return chunk.count >= MIN_STAGED_ROWS
                && shape.hasIntPositions()
                && (!shape.hasWideSums() || lanes.startV2(shape, chunk));
    }

    private void probeEach(FilterShape shape, Bytes bits) {
        Arrays.fill(chunk.alive, 0, Masks.wordsFor(chunk.count), 0);
        for (int slot = 0; slot < chunk.count; slot++) {
            chunk.alive[slot >>> 6] |= (shape.mightContain(bits, hasher.hashAt(shape, slot)) ? 1L : 0L) << slot;
        }
    }

    private void setBits(FilterShape shape, Bytes bits, boolean staged) {
        if (!staged) {
            for (int slot = 0; slot < chunk.count; slot++) {
                shape.put(bits, hasher.hashAt(shape, slot));
            }
        } else if (shape.usesBlocks()) {
            lanes.putBlocks(bits, shape.blockCount(), chunk);
        } else {
            for (int round = 0; round < shape.hashCount(); round++) {
                lanes.nextPositions(shape, chunk.sums, chunk.steps, chunk.positions, chunk.count);
                bits.setBits(chunk.positions, chunk.count);
            }
        }
    }
}
