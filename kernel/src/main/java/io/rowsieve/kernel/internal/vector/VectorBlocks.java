package io.rowsieve.kernel.internal.vector;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.rowsieve.fallback.ScalarLanes;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.bloom.SplitBlock;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.kernel.internal.segment.NativeBytes;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Parquet's split-block filter, with a block's eight words in the lanes of one vector, or of two at 128 bits. Native
 * memory and byte arrays each have their loops; any other memory takes the scalar ones.
 */
final class VectorBlocks {
    private static final VectorSpecies<Integer> WORDS =
            Species.BITS >= 256 ? IntVector.SPECIES_256 : IntVector.SPECIES_128;
    private static final VectorSpecies<Byte> BYTES = WORDS.withLanes(byte.class);
    private static final int LANES = WORDS.length();
    private static final int ALL_WORDS = (1 << LANES) - 1;
    private static final IntVector FIRST_SALTS = IntVector.fromArray(WORDS, SplitBlock.salts(), 0);
    private static final IntVector LAST_SALTS =
            IntVector.fromArray(WORDS, SplitBlock.salts(), SplitBlock.HASH_COUNT - LANES);

    private VectorBlocks() {}

    static void probe(Bytes bits, long blockCount, Chunk chunk) {
        int[] found = chunk.fetched;
        if (bits instanceof NativeBytes memory) {
            probeNative(memory.segment, blockCount, chunk.values, found, chunk.count);
        } else if (bits.origin() instanceof byte[] array) {
            probeArray(array, (int) bits.originOffset(), blockCount, chunk.values, found, chunk.count);
        } else {
            ScalarLanes.SCALAR.probeBlocks(bits, blockCount, chunk);
            return;
        }
        long passed = 0;
        for (int i = 0; i < chunk.count; i += Species.INT_LANES) {
            long whole =
                    IntVector.fromArray(Species.INTS, found, i).eq(ALL_WORDS).toLong();
            passed = (passed & ((1L << i) - 1)) | whole << i;
            chunk.alive[i >>> 6] = passed;
        }
    }

    static void put(Bytes bits, long blockCount, Chunk chunk) {
        if (bits instanceof NativeBytes memory) {
            putNative(memory.segment, blockCount, chunk.values, chunk.count);
        } else if (bits.origin() instanceof byte[] array) {
            putArray(array, (int) bits.originOffset(), blockCount, chunk.values, chunk.count);
        } else {
            ScalarLanes.SCALAR.putBlocks(bits, blockCount, chunk);
        }
    }

    private static void probeNative(MemorySegment bits, long blockCount, long[] hashes, int[] found, int count) {
        for (int i = 0; i < count; i++) {
            long hash = hashes[i];
            long offset = SplitBlock.offset(hash, blockCount);
            bits.get(ValueLayout.JAVA_BYTE, 0); // See NativeBytes.
            long present = -1;
            for (int word = 0; word < SplitBlock.HASH_COUNT; word += LANES) {
                IntVector shifts =
                        (word == 0 ? FIRST_SALTS : LAST_SALTS).mul((int) hash).lanewise(LSHR, 27);
                IntVector block = IntVector.fromMemorySegment(WORDS, bits, offset + word * 4L, LITTLE_ENDIAN);
                present &= block.lanewise(LSHR, shifts).lanewise(LSHL, 31).lt(0).toLong();
            }
            found[i] = (int) present;
        }
    }

    private static void probeArray(byte[] bits, int start, long blockCount, long[] hashes, int[] found, int count) {
        for (int i = 0; i < count; i++) {
            long hash = hashes[i];
            int offset = start + (int) SplitBlock.offset(hash, blockCount);
            long present = -1;
            for (int word = 0; word < SplitBlock.HASH_COUNT; word += LANES) {
                IntVector shifts =
                        (word == 0 ? FIRST_SALTS : LAST_SALTS).mul((int) hash).lanewise(LSHR, 27);
                IntVector block =
                        ByteVector.fromArray(BYTES, bits, offset + word * 4).reinterpretAsInts();
                present &= block.lanewise(LSHR, shifts).lanewise(LSHL, 31).lt(0).toLong();
            }
            found[i] = (int) present;
        }
    }

    private static void putNative(MemorySegment bits, long blockCount, long[] hashes, int count) {
        for (int i = 0; i < count; i++) {
            long hash = hashes[i];
            long offset = SplitBlock.offset(hash, blockCount);
            bits.get(ValueLayout.JAVA_BYTE, 0); // See NativeBytes.
            for (int word = 0; word < SplitBlock.HASH_COUNT; word += LANES) {
                IntVector shifts =
                        (word == 0 ? FIRST_SALTS : LAST_SALTS).mul((int) hash).lanewise(LSHR, 27);
                IntVector.fromMemorySegment(WORDS, bits, offset + word * 4L, LITTLE_ENDIAN)
                        .or(IntVector.broadcast(WORDS, 1).lanewise(LSHL, shifts))
                        .intoMemorySegment(bits, offset + word * 4L, LITTLE_ENDIAN);
            }
        }
    }

    private static void putArray(byte[] bits, int start, long blockCount, long[] hashes, int count) {
        for (int i = 0; i < count; i++) {
            long hash = hashes[i];
            int offset = start + (int) SplitBlock.offset(hash, blockCount);
            for (int word = 0; word < SplitBlock.HASH_COUNT; word += LANES) {
                IntVector shifts =
                        (word == 0 ? FIRST_SALTS : LAST_SALTS).mul((int) hash).lanewise(LSHR, 27);
                ByteVector.fromArray(BYTES, bits, offset + word * 4)
                        .or(IntVector.broadcast(WORDS, 1).lanewise(LSHL, shifts).reinterpretAsBytes())
                        .intoArray(bits, offset + word * 4);
            }
        }
    }
}
