package io.rowsieve.kernel.internal.segment;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.kernel.internal.vector.Capabilities;
import io.rowsieve.kernel.internal.vector.Species;
import io.rowsieve.kernel.internal.vector.VectorBlocks;
import io.rowsieve.kernel.internal.vector.VectorLanes;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The vector loops, reading and writing native memory where it lies. Any other memory is left to the superclass. */
public final class SegmentLanes extends VectorLanes {
    public SegmentLanes(Capabilities cpu) {
        super(cpu);
    }

    @Override
    public void loadAndMurmur(Numbers keys, int first, Chunk chunk, int seed) {
        MemorySegment longs = nativeLongs(keys, chunk);
        if (longs != null && cpu.fastShuffles()) {
            SegmentHashes.murmur(longs, offsetOf(first, chunk), chunk, seed);
        } else {
            super.loadAndMurmur(keys, first, chunk, seed);
        }
    }

    @Override
    public void loadAndOrcHash(Numbers keys, int first, Chunk chunk) {
        MemorySegment longs = nativeLongs(keys, chunk);
        if (longs != null && cpu.fastLongShifts()) {
            SegmentHashes.orcHash(longs, offsetOf(first, chunk), chunk.values, chunk.count);
        } else {
            super.loadAndOrcHash(keys, first, chunk);
        }
    }

    @Override
    public void loadAndXxHash(Numbers keys, int first, Chunk chunk, long seed) {
        MemorySegment longs = nativeLongs(keys, chunk);
        if (longs != null && cpu.fastLongMultiply()) {
            SegmentHashes.xxHash(longs, offsetOf(first, chunk), chunk.values, seed, chunk.count);
        } else {
            super.loadAndXxHash(keys, first, chunk, seed);
        }
    }

    @Override
    public void probeBlocks(Bytes bits, long blockCount, Chunk chunk) {
        if (bits instanceof NativeBytes memory) {
            SegmentBlocks.probe(memory.segment, blockCount, chunk.values, chunk.fetched, chunk.count);
            VectorBlocks.toMask(chunk.fetched, chunk.alive, chunk.count);
        } else {
            super.probeBlocks(bits, blockCount, chunk);
        }
    }

    @Override
    public void putBlocks(Bytes bits, long blockCount, Chunk chunk) {
        if (bits instanceof NativeBytes memory) {
            SegmentBlocks.put(memory.segment, blockCount, chunk.values, chunk.count);
        } else {
            super.putBlocks(bits, blockCount, chunk);
        }
    }

    @Override
    public boolean areSurelyHeld(
            ByteKeys group, int firstKey, int[] keys, long[] places, int from, int to, Bytes text) {
        return text instanceof NativeBytes memory
                ? SegmentSets.areSurelyHeld(group, firstKey, keys, places, from, to, memory.segment)
                : super.areSurelyHeld(group, firstKey, keys, places, from, to, text);
    }

    /** The segment, if the chunk's keys lie in it as whole vectors. Only scratch arrays have room for a partial one. */
    private static @Nullable MemorySegment nativeLongs(Numbers keys, Chunk chunk) {
        return chunk.isConsecutive()
                        && chunk.count % Species.INT_LANES == 0
                        && keys instanceof Numbers.Stored stored
                        && stored.width() == Long.BYTES
                        && stored.bytes() instanceof NativeBytes memory
                ? memory.segment
                : null;
    }

    private static long offsetOf(int first, Chunk chunk) {
        return (long) (first + chunk.element(0)) * Long.BYTES;
    }
}
