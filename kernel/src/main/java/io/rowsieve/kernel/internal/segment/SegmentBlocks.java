package io.rowsieve.kernel.internal.segment;

import static io.rowsieve.kernel.internal.vector.VectorBlocks.FIRST_SALTS;
import static io.rowsieve.kernel.internal.vector.VectorBlocks.LANES;
import static io.rowsieve.kernel.internal.vector.VectorBlocks.LAST_SALTS;
import static io.rowsieve.kernel.internal.vector.VectorBlocks.WORDS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.rowsieve.internal.bloom.SplitBlock;
import io.rowsieve.kernel.internal.vector.VectorBlocks;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import jdk.incubator.vector.IntVector;

/** The loops of {@link VectorBlocks} over native memory. One loop for both kinds of memory is several times slower. */
final class SegmentBlocks {
    private SegmentBlocks() {}

    static void probe(MemorySegment bits, long blockCount, long[] hashes, int[] found, int count) {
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

    static void put(MemorySegment bits, long blockCount, long[] hashes, int count) {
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
}
