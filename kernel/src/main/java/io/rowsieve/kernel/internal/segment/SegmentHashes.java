package io.rowsieve.kernel.internal.segment;

import static io.rowsieve.internal.hash.SparkMurmur.MIX_1;
import static io.rowsieve.internal.hash.SparkMurmur.MIX_2;
import static io.rowsieve.internal.hash.XxHash64.PRIME_1;
import static io.rowsieve.internal.hash.XxHash64.PRIME_2;
import static io.rowsieve.kernel.internal.vector.Species.INT_LANES;
import static io.rowsieve.kernel.internal.vector.Species.LONGS;
import static io.rowsieve.kernel.internal.vector.Species.LONG_LANES;
import static io.rowsieve.kernel.internal.vector.VectorHashes.LOW_HALF;
import static io.rowsieve.kernel.internal.vector.VectorHashes.UNZIP;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.ROL;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.kernel.internal.vector.VectorHashes;
import io.rowsieve.kernel.internal.vector.VectorMurmur;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;

/**
 * The first loop of each hash of longs, loading from native memory. The loops that follow are those over arrays. Each
 * loop's unused scalar load is explained in {@link NativeBytes}.
 */
final class SegmentHashes {
    private SegmentHashes() {}

    static void murmur(MemorySegment keys, long offset, Chunk chunk, int seed) {
        mixHalves(keys, offset, chunk.positions, chunk.fetched, chunk.count);
        VectorMurmur.finishLongs(chunk, seed);
    }

    private static void mixHalves(MemorySegment keys, long offset, int[] low, int[] high, int count) {
        for (int i = 0; i < count; i += INT_LANES) {
            keys.get(JAVA_BYTE, 0);
            long at = offset + (long) i * Long.BYTES;
            LongVector first = LongVector.fromMemorySegment(LONGS, keys, at, LITTLE_ENDIAN);
            LongVector second = LongVector.fromMemorySegment(LONGS, keys, at + LONGS.vectorByteSize(), LITTLE_ENDIAN);
            IntVector lows = first.and(LOW_HALF)
                    .or(second.lanewise(LSHL, 32))
                    .reinterpretAsInts()
                    .rearrange(UNZIP);
            IntVector highs = first.lanewise(LSHR, 32)
                    .or(second.and(~LOW_HALF))
                    .reinterpretAsInts()
                    .rearrange(UNZIP);
            lows.mul(MIX_1).lanewise(ROL, 15).mul(MIX_2).intoArray(low, i);
            highs.mul(MIX_1).lanewise(ROL, 15).mul(MIX_2).intoArray(high, i);
        }
    }

    static void orcHash(MemorySegment keys, long offset, long[] values, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            keys.get(JAVA_BYTE, 0);
            LongVector key = LongVector.fromMemorySegment(LONGS, keys, offset + (long) i * Long.BYTES, LITTLE_ENDIAN);
            key.lanewise(LSHL, 21).sub(key).sub(1L).intoArray(values, i);
        }
        VectorHashes.finishOrcHashes(values, count);
    }

    static void xxHash(MemorySegment keys, long offset, long[] values, long seed, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            keys.get(JAVA_BYTE, 0);
            LongVector key = LongVector.fromMemorySegment(LONGS, keys, offset + (long) i * Long.BYTES, LITTLE_ENDIAN);
            key.mul(PRIME_2).lanewise(ROL, 31).mul(PRIME_1).intoArray(values, i);
        }
        VectorHashes.finishXxHashes(values, seed, count);
    }
}
