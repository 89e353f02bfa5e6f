package io.rowsieve.kernel.internal.segment;

import static io.rowsieve.internal.hash.SparkMurmur.ABSORB_ADD;
import static io.rowsieve.internal.hash.SparkMurmur.FINISH_1;
import static io.rowsieve.internal.hash.SparkMurmur.FINISH_2;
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
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.ROL;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.kernel.internal.vector.VectorHashes;
import io.rowsieve.kernel.internal.vector.VectorMurmur;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;

/**
 * The first loop of each hash of longs, as in {@link VectorMurmur} and {@link VectorHashes} but loading from native
 * memory. Each repeats its twin's arithmetic, which hides the wait for the keys: with that in a shared second loop,
 * probes were 6 to 10% slower. {@link NativeBytes} explains the unused scalar loads.
 */
final class SegmentHashes {
    private SegmentHashes() {}

    static void murmur(MemorySegment keys, long offset, Chunk chunk, int seed) {
        firstPass(keys, offset, chunk.positions, chunk.fetched, chunk.sums, seed, chunk.count);
        VectorMurmur.secondPass(chunk.positions, chunk.fetched, chunk.sums, chunk.steps, chunk.count);
    }

    private static void firstPass(
            MemorySegment keys, long offset, int[] low, int[] high, int[] hashes, int seed, int count) {
        for (int i = 0; i < count; i += INT_LANES) {
            keys.get(JAVA_BYTE, 0);
            long at = offset + (long) i * Long.BYTES;
            LongVector first = LongVector.fromMemorySegment(LONGS, keys, at, LITTLE_ENDIAN);
            LongVector second = LongVector.fromMemorySegment(LONGS, keys, at + LONGS.vectorByteSize(), LITTLE_ENDIAN);
            IntVector mixedLow = first.and(LOW_HALF)
                    .or(second.lanewise(LSHL, 32))
                    .reinterpretAsInts()
                    .rearrange(UNZIP);
            IntVector mixedHigh = first.lanewise(LSHR, 32)
                    .or(second.and(~LOW_HALF))
                    .reinterpretAsInts()
                    .rearrange(UNZIP);
            mixedLow = mixedLow.mul(MIX_1).lanewise(ROL, 15).mul(MIX_2);
            mixedHigh = mixedHigh.mul(MIX_1).lanewise(ROL, 15).mul(MIX_2);
            mixedLow.intoArray(low, i);
            mixedHigh.intoArray(high, i);
            IntVector state = mixedLow.lanewise(XOR, seed).lanewise(ROL, 13);
            state = state.lanewise(LSHL, 2).add(state).add(ABSORB_ADD);
            state = state.lanewise(XOR, mixedHigh).lanewise(ROL, 13);
            state = state.lanewise(LSHL, 2).add(state).add(ABSORB_ADD).lanewise(XOR, Long.BYTES);
            state = state.lanewise(XOR, state.lanewise(LSHR, 16)).mul(FINISH_1);
            state = state.lanewise(XOR, state.lanewise(LSHR, 13)).mul(FINISH_2);
            state.lanewise(XOR, state.lanewise(LSHR, 16)).intoArray(hashes, i);
        }
    }

    static void orcHash(MemorySegment keys, long offset, long[] values, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            keys.get(JAVA_BYTE, 0);
            LongVector hash = LongVector.fromMemorySegment(LONGS, keys, offset + (long) i * Long.BYTES, LITTLE_ENDIAN);
            hash = hash.lanewise(LSHL, 21).sub(hash).sub(1L);
            hash = hash.lanewise(XOR, hash.lanewise(ASHR, 24));
            hash = hash.add(hash.lanewise(LSHL, 3)).add(hash.lanewise(LSHL, 8));
            hash = hash.lanewise(XOR, hash.lanewise(ASHR, 14));
            hash = hash.add(hash.lanewise(LSHL, 2)).add(hash.lanewise(LSHL, 4));
            hash = hash.lanewise(XOR, hash.lanewise(ASHR, 28));
            hash.add(hash.lanewise(LSHL, 31)).intoArray(values, i);
        }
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
