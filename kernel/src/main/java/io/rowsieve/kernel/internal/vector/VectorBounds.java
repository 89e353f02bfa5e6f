package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.kernel.internal.vector.Species.LONGS;
import static io.rowsieve.kernel.internal.vector.Species.LONG_LANES;
import static jdk.incubator.vector.VectorOperators.LE;

import jdk.incubator.vector.LongVector;

/** The loop of every comparison. */
final class VectorBounds {
    private VectorBounds() {}

    static void test(long[] values, long min, long max, long[] mask, int count) {
        // The offset turns the range into the lowest longs.
        long offset = Long.MIN_VALUE - min;
        long last = max + offset;
        for (int first = 0; first < count; first += Long.SIZE) {
            long passed = 0;
            for (int done = 0; done < Long.SIZE; done += LONG_LANES) {
                LongVector value = LongVector.fromArray(LONGS, values, first + done);
                passed |= value.add(offset).compare(LE, last).toLong() << done;
            }
            mask[first >>> 6] = passed;
        }
    }
}
