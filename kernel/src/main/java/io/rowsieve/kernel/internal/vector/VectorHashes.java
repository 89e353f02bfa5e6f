package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.internal.hash.XxHash64.PRIME_1;
import static io.rowsieve.internal.hash.XxHash64.PRIME_2;
import static io.rowsieve.internal.hash.XxHash64.PRIME_3;
import static io.rowsieve.internal.hash.XxHash64.PRIME_4;
import static io.rowsieve.internal.hash.XxHash64.PRIME_5;
import static io.rowsieve.kernel.internal.vector.Species.INTS;
import static io.rowsieve.kernel.internal.vector.Species.INT_LANES;
import static io.rowsieve.kernel.internal.vector.Species.LONGS;
import static io.rowsieve.kernel.internal.vector.Species.LONG_LANES;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.ROL;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * The hashes of numbers that work in 64-bit lanes. XXH64 takes three loops, since a single chain of emulated multiplies
 * is too long for the CPU to overlap with the next: on AVX2 that was 25% slower.
 */
public final class VectorHashes {
    public static final long LOW_HALF = 0xffffffffL;

    /** Gathers the even lanes into the lower half of a vector, and the odd ones into the upper. */
    public static final VectorShuffle<Integer> UNZIP =
            VectorShuffle.fromOp(INTS, lane -> lane < LONG_LANES ? 2 * lane : 2 * (lane - LONG_LANES) + 1);

    private VectorHashes() {}

    static void split(long[] values, int[] low, int[] high, int count) {
        for (int i = 0; i < count; i += INT_LANES) {
            LongVector first = LongVector.fromArray(LONGS, values, i);
            LongVector second = LongVector.fromArray(LONGS, values, i + LONG_LANES);
            first.and(LOW_HALF)
                    .or(second.lanewise(LSHL, 32))
                    .reinterpretAsInts()
                    .rearrange(UNZIP)
                    .intoArray(low, i);
            first.lanewise(LSHR, 32)
                    .or(second.and(~LOW_HALF))
                    .reinterpretAsInts()
                    .rearrange(UNZIP)
                    .intoArray(high, i);
        }
    }

    /** Its multiplications are by 2^21 - 1, 265, 21 and 2^31 + 1: a few shifts each, so no CPU needs to multiply. */
    static void orcHashLongs(long[] values, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector hash = LongVector.fromArray(LONGS, values, i);
            hash = hash.lanewise(LSHL, 21).sub(hash).sub(1L);
            hash = hash.lanewise(XOR, hash.lanewise(ASHR, 24));
            hash = hash.add(hash.lanewise(LSHL, 3)).add(hash.lanewise(LSHL, 8));
            hash = hash.lanewise(XOR, hash.lanewise(ASHR, 14));
            hash = hash.add(hash.lanewise(LSHL, 2)).add(hash.lanewise(LSHL, 4));
            hash = hash.lanewise(XOR, hash.lanewise(ASHR, 28));
            hash.add(hash.lanewise(LSHL, 31)).intoArray(values, i);
        }
    }

    static void xxHashLongs(long[] values, long seed, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector.fromArray(LONGS, values, i)
                    .mul(PRIME_2)
                    .lanewise(ROL, 31)
                    .mul(PRIME_1)
                    .intoArray(values, i);
        }
        finishXxHashes(values, seed, count);
    }

    /** What follows the first round of a long's XXH64. */
    public static void finishXxHashes(long[] values, long seed, int count) {
        xxAbsorb(values, seed + PRIME_5 + Long.BYTES, count);
        xxAvalanche(values, count);
    }

    private static void xxAbsorb(long[] values, long start, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector.fromArray(LONGS, values, i)
                    .lanewise(XOR, start)
                    .lanewise(ROL, 27)
                    .mul(PRIME_1)
                    .add(PRIME_4)
                    .intoArray(values, i);
        }
    }

    static void xxHashInts(long[] values, long seed, int count) {
        long start = seed + PRIME_5 + Integer.BYTES;
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector.fromArray(LONGS, values, i)
                    .and(LOW_HALF)
                    .mul(PRIME_1)
                    .lanewise(XOR, start)
                    .lanewise(ROL, 23)
                    .mul(PRIME_2)
                    .add(PRIME_3)
                    .intoArray(values, i);
        }
        xxAvalanche(values, count);
    }

    static void xxAvalanche(long[] values, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector hash = LongVector.fromArray(LONGS, values, i);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 33)).mul(PRIME_2);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 29)).mul(PRIME_3);
            hash.lanewise(XOR, hash.lanewise(LSHR, 32)).intoArray(values, i);
        }
    }
}
