package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.kernel.internal.vector.Species.FLOATS;
import static io.rowsieve.kernel.internal.vector.Species.INTS;
import static io.rowsieve.kernel.internal.vector.Species.INT_LANES;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.rowsieve.internal.bloom.FilterShape;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * The bit positions of Spark and ORC filters, in 32-bit lanes.
 *
 * <p>No CPU divides integer vectors, so a remainder comes from a quotient estimated in floats. While that quotient is
 * at most 2^21, three roundings of 2^-24 each move it by less than a half. Rounded to the nearest integer it is then
 * the true quotient or one more, the wrapping integer {@code x - q * m} lies within {@code (-m, m)}, and adding
 * {@code m} where that is negative gives the exact remainder.
 */
final class VectorPositions {
    /** The smallest size whose quotients stay within 2^21. */
    private static final int MIN_DIVISOR = 1 << 10;

    /** Adding this to a float below 2^22 rounds it to an integer, which the low bits of the sum then hold. */
    private static final float ROUNDER = 0x1.8p23f;

    private static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);

    private VectorPositions() {}

    static boolean covers(FilterShape shape) {
        return shape.isMasked() || shape.bitSize() >= MIN_DIVISOR;
    }

    static boolean startV2(FilterShape shape, int[] sums, int[] steps, int count) {
        if (someSumIsSmall(shape.hashCount(), sums, count) && shape.someSumMayChangeSign(sums, steps, count)) {
            return false;
        }
        if (shape.isMasked()) {
            startMaskedV2(sums, steps, count);
        } else {
            reduceV2Steps((int) shape.bitSize(), sums, steps, count);
            reduceV2Sums(shape, sums, count);
        }
        return true;
    }

    static void next(FilterShape shape, int[] sums, int[] steps, int[] positions, int count) {
        boolean v2 = shape.hasWideSums();
        if (shape.isMasked()) {
            nextMasked(v2 ? 0 : -1, shape.intMask(), shape.byteFlip(), sums, steps, positions, count);
        } else if (v2) {
            nextWrapped((int) shape.bitSize(), shape.byteFlip(), sums, steps, positions, count);
        } else {
            nextReduced((int) shape.bitSize(), shape.byteFlip(), sums, steps, positions, count);
        }
    }

    /** Whether some sum lies within k of zero. A stale lane can only cause a needless closer look. */
    private static boolean someSumIsSmall(int k, int[] sums, int count) {
        // The offset turns the range -k..k into the lowest ints.
        long small = 0;
        for (int i = 0; i < count; i += INT_LANES) {
            small |= IntVector.fromArray(INTS, sums, i)
                    .add(Integer.MIN_VALUE + k)
                    .lt(Integer.MIN_VALUE + 2 * k + 1)
                    .toLong();
        }
        return small != 0;
    }

    private static void startMaskedV2(int[] sums, int[] steps, int count) {
        for (int i = 0; i < count; i += INT_LANES) {
            IntVector first = IntVector.fromArray(INTS, sums, i);
            IntVector sign = first.lanewise(ASHR, 31);
            first.lanewise(LSHL, 31).sub(first).lanewise(XOR, sign).intoArray(sums, i);
            IntVector.fromArray(INTS, steps, i).lanewise(XOR, sign).sub(sign).intoArray(steps, i);
        }
    }

    /** With {@code r = h2 mod m}, the step is {@code r - m}, or {@code -r} where the first hash is negative. */
    private static void reduceV2Steps(int size, int[] sums, int[] steps, int count) {
        float inverse = (float) (1.0 / size);
        for (int i = 0; i < count; i += INT_LANES) {
            IntVector second = IntVector.fromArray(INTS, steps, i);
            IntVector quotient = ((FloatVector) second.convertShape(I2F, FLOATS, 0))
                    .mul(inverse)
                    .add(ROUNDER)
                    .reinterpretAsInts()
                    .sub(ROUNDER_BITS);
            IntVector rest = second.sub(quotient.mul(size));
            rest = rest.add(rest.lanewise(ASHR, 31).and(size));
            IntVector sign = IntVector.fromArray(INTS, sums, i).lanewise(ASHR, 31);
            rest.lanewise(XOR, sign).sub(sign).sub(sign.not().and(size)).intoArray(steps, i);
        }
    }

    /**
     * The product {@code A = h1 * (2^31 - 1)} is congruent to the 16-bit halves of {@code h1} times two constants below
     * {@code m}, whose quotient is under 2^17. With {@code r = A mod m}, folding a negative A gives {@code m - 1 - r}.
     */
    private static void reduceV2Sums(FilterShape shape, int[] sums, int count) {
        int size = (int) shape.bitSize();
        int lowFactor = (int) shape.reduce(FilterShape.V2_MULTIPLIER);
        int highFactor = (int) shape.reduce(FilterShape.V2_MULTIPLIER << 16);
        float lowShare = (float) ((double) lowFactor / size);
        float highShare = (float) ((double) highFactor / size);
        for (int i = 0; i < count; i += INT_LANES) {
            IntVector first = IntVector.fromArray(INTS, sums, i);
            IntVector low = first.and(0xffff);
            IntVector high = first.lanewise(ASHR, 16);
            IntVector quotient = ((FloatVector) low.convertShape(I2F, FLOATS, 0))
                    .mul(lowShare)
                    .add(((FloatVector) high.convertShape(I2F, FLOATS, 0)).mul(highShare))
                    .add(ROUNDER)
                    .reinterpretAsInts()
                    .sub(ROUNDER_BITS);
            IntVector rest = low.mul(lowFactor).add(high.mul(highFactor)).sub(quotient.mul(size));
            rest = rest.add(rest.lanewise(ASHR, 31).and(size));
            IntVector sign = first.lanewise(ASHR, 31);
            rest.lanewise(XOR, sign).add(sign.and(size)).intoArray(sums, i);
        }
    }

    private static void nextMasked(int folds, int mask, int flip, int[] sums, int[] steps, int[] positions, int count) {
        for (int i = 0; i < count; i += INT_LANES) {
            IntVector sum = IntVector.fromArray(INTS, sums, i).add(IntVector.fromArray(INTS, steps, i));
            sum.intoArray(sums, i);
            sum.lanewise(XOR, sum.lanewise(ASHR, 31).and(folds))
                    .and(mask)
                    .lanewise(XOR, flip)
                    .intoArray(positions, i);
        }
    }

    private static void nextWrapped(int size, int flip, int[] sums, int[] steps, int[] positions, int count) {
        for (int i = 0; i < count; i += INT_LANES) {
            IntVector sum = IntVector.fromArray(INTS, sums, i).add(IntVector.fromArray(INTS, steps, i));
            sum = sum.add(sum.lanewise(ASHR, 31).and(size));
            sum.intoArray(sums, i);
            sum.lanewise(XOR, flip).intoArray(positions, i);
        }
    }

    private static void nextReduced(int size, int flip, int[] sums, int[] steps, int[] positions, int count) {
        float inverse = (float) (1.0 / size);
        for (int i = 0; i < count; i += INT_LANES) {
            IntVector sum = IntVector.fromArray(INTS, sums, i).add(IntVector.fromArray(INTS, steps, i));
            sum.intoArray(sums, i);
            IntVector folded = sum.lanewise(XOR, sum.lanewise(ASHR, 31));
            IntVector quotient = ((FloatVector) folded.convertShape(I2F, FLOATS, 0))
                    .mul(inverse)
                    .add(ROUNDER)
                    .reinterpretAsInts()
                    .sub(ROUNDER_BITS);
            IntVector rest = folded.sub(quotient.mul(size));
            rest.add(rest.lanewise(ASHR, 31).and(size)).lanewise(XOR, flip).intoArray(positions, i);
        }
    }
}
