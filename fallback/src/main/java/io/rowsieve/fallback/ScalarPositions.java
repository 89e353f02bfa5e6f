package io.rowsieve.fallback;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.bloom.FilterShape;
import java.util.Arrays;

/**
 * The bit positions of Spark and ORC filters, in plain Java.
 *
 * <p>Remainders are taken with 32-bit products only, in short loops, because that is what JDK 17 vectorizes by itself.
 * It makes them several times faster than one exact 64-bit multiplication a row.
 */
final class ScalarPositions {
    private static final int HALF = 16;
    private static final int HALF_MASK = (1 << HALF) - 1;

    private ScalarPositions() {}

    /** As {@link Lanes#startV2}, once no sum can change its sign. */
    static void startV2(FilterShape shape, Chunk chunk) {
        int[] sums = chunk.sums;
        int[] steps = chunk.steps;
        int count = chunk.count;
        if (shape.isMasked()) {
            for (int i = 0; i < count; i++) {
                int sign = sums[i] >> 31;
                sums[i] = ((sums[i] << 31) - sums[i]) ^ sign;
                steps[i] = (steps[i] ^ sign) - sign;
            }
            return;
        }
        int size = (int) shape.bitSize();
        int[] rests = chunk.positions;
        multiplyMagnitudes(steps, 1, shape, rests, chunk.fetched, count);
        for (int i = 0; i < count; i++) {
            int backwards = (sums[i] ^ steps[i]) >> 31;
            steps[i] = (rests[i] ^ backwards) - backwards - (size & ~backwards);
        }
        multiplyMagnitudes(sums, FilterShape.V2_MULTIPLIER, shape, rests, chunk.fetched, count);
        for (int i = 0; i < count; i++) {
            int folded = rests[i] + (sums[i] >> 31); // Folding a negative number gives its magnitude less one.
            sums[i] = folded + (folded >> 31 & size);
        }
    }

    static void next(FilterShape shape, int[] sums, int[] steps, int[] positions, int count) {
        int flip = shape.byteFlip();
        int size = (int) shape.bitSize();
        boolean v2 = shape.hasWideSums();
        if (shape.isMasked()) {
            nextMasked(v2 ? 0 : -1, shape.intMask(), flip, sums, steps, positions, count);
        } else if (v2) {
            nextWrapped(size, flip, sums, steps, positions, count);
        } else {
            nextMasked(-1, -1, 0, sums, steps, positions, count);
            reduce(shape, positions, count);
        }
    }

    private static void nextMasked(int folds, int mask, int flip, int[] sums, int[] steps, int[] positions, int count) {
        for (int i = 0; i < count; i++) {
            int sum = sums[i] + steps[i];
            sums[i] = sum;
            positions[i] = ((sum ^ (sum >> 31 & folds)) & mask) ^ flip;
        }
    }

    private static void nextWrapped(int size, int flip, int[] sums, int[] steps, int[] positions, int count) {
        for (int i = 0; i < count; i++) {
            int sum = sums[i] + steps[i];
            sum += sum >> 31 & size;
            sums[i] = sum;
            positions[i] = sum ^ flip;
        }
    }

    /** Turns folded sums into positions in memory. */
    private static void reduce(FilterShape shape, int[] values, int count) {
        int flip = shape.byteFlip();
        int size = (int) shape.bitSize();
        if (size <= 1 << HALF) {
            for (int i = 0; i < count; i++) {
                values[i] = (int) shape.reduceInt(values[i]) ^ flip;
            }
            return;
        }
        // Cutting the value and the inverse to 16 bits each costs under a half, so the quotient is right or one short.
        int inverse = (int) ((1L << 32) / size);
        for (int i = 0; i < count; i++) {
            int rest = values[i] - (((values[i] >>> 15) * inverse) >>> 17) * size - size;
            values[i] = (rest + (rest >> 31 & size)) ^ flip;
        }
    }

    /** Sets each result to {@code |value| * factor mod m}, from the two halves of that magnitude. */
    private static void multiplyMagnitudes(
            int[] values, long factor, FilterShape shape, int[] results, int[] magnitudes, int count) {
        for (int i = 0; i < count; i++) {
            int sign = values[i] >> 31;
            magnitudes[i] = (values[i] ^ sign) - sign;
        }
        Arrays.fill(results, 0, count, 0);
        addProducts(magnitudes, 0, (int) shape.reduce(factor), (int) shape.bitSize(), results, count);
        addProducts(magnitudes, HALF, (int) shape.reduce(factor << HALF), (int) shape.bitSize(), results, count);
    }

    /** Adds 16 bits of each value times a factor, mod m. The quotient (Shoup's) is right or one short. */
    private static void addProducts(int[] values, int shift, int factor, int size, int[] results, int count) {
        int share = (int) (((long) factor << HALF) / size);
        for (int i = 0; i < count; i++) {
            int half = values[i] >>> shift & HALF_MASK;
            int rest = half * factor - ((half * share) >>> HALF) * size - size;
            int sum = results[i] + rest + (rest >> 31 & size) - size;
            results[i] = sum + (sum >> 31 & size);
        }
    }
}
