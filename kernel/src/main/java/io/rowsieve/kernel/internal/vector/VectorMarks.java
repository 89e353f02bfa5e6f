package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.kernel.internal.vector.Species.INTS;
import static jdk.incubator.vector.VectorOperators.GT;

import io.rowsieve.internal.memory.Masks;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Marks the values of a Roaring array container in a mask. No vector can scatter bits, so vectors only make the scalar
 * loop short: they check the range beforehand, and may turn bytes into bits afterwards.
 */
final class VectorMarks {
    private static final VectorSpecies<Short> SHORTS = INTS.withLanes(short.class);
    private static final VectorSpecies<Byte> BYTES = INTS.withLanes(byte.class);

    // With AVX-512, bytes made row ids 14% quicker than bits at one row in 16, 4% at one in 25, and 10% slower at one
    // in 50. With AVX2 they never won.
    private static final int MAX_ROWS_PER_FLAG = 28;

    private VectorMarks() {}

    static int mark(Capabilities cpu, char[] values, int count, int from, int to, long[] mask, int row, byte[] flags) {
        int inRange = countInRange(values, count, from, to);
        int rows = (row & 63) + to - from;
        if (cpu.avx512() && rows <= flags.length && rows <= inRange * MAX_ROWS_PER_FLAG) {
            setFlags(values, inRange, (row & 63) - from, flags);
            drainFlags(flags, Masks.wordsFor(rows), mask, row >>> 6);
        } else {
            setBits(values, inRange, row - from, mask);
        }
        return inRange;
    }

    private static int countInRange(char[] values, int count, int from, int to) {
        // The offset turns the range into the lowest shorts.
        ShortVector offset = ShortVector.broadcast(SHORTS, (short) (Short.MIN_VALUE - from));
        ShortVector last = ShortVector.broadcast(SHORTS, (short) (Short.MIN_VALUE + to - from - 1));
        for (int i = 0; i < count; i += SHORTS.length()) {
            long outside = ShortVector.fromCharArray(SHORTS, values, i)
                    .add(offset)
                    .compare(GT, last)
                    .toLong();
            if (outside != 0) {
                return Math.min(count, i + Long.numberOfTrailingZeros(outside));
            }
        }
        return count;
    }

    private static void setBits(char[] values, int count, int shift, long[] mask) {
        for (int i = 0; i < count; i++) {
            int bit = values[i] + shift;
            mask[bit >>> 6] |= 1L << bit;
        }
    }

    private static void setFlags(char[] values, int count, int shift, byte[] flags) {
        for (int i = 0; i < count; i++) {
            flags[(values[i] + shift) & (flags.length - 1)] = -1; // The mask only spares the bounds check.
        }
    }

    private static void drainFlags(byte[] flags, int words, long[] mask, int firstWord) {
        // Not a scalar operand, which JDK 21 boxes where this is inlined before it has run often.
        ByteVector zero = ByteVector.zero(BYTES);
        for (int word = 0; word < words; word++) {
            long bits = 0;
            for (int done = 0; done < Long.SIZE; done += BYTES.length()) {
                int at = word * Long.SIZE + done;
                bits |= ByteVector.fromArray(BYTES, flags, at).lt(zero).toLong() << done;
                zero.intoArray(flags, at);
            }
            mask[firstWord + word] |= bits;
        }
    }
}
