package io.rowsieve.internal.roaring;

import io.rowsieve.MalformedDataException;
import io.rowsieve.internal.memory.Bytes;

/** Reads and searches the unsigned 16-bit numbers that Roaring bitmaps are made of. */
final class RoaringBytes {
    private RoaringBytes() {}

    static int u16(Bytes bytes, long at) {
        return bytes.getShort(at) & 0xFFFF;
    }

    /** The first index whose number is at least {@code value}, among {@code count} numbers {@code stride} apart. */
    static int lowerBound(Bytes bytes, long at, int stride, int count, int value) {
        int low = 0;
        for (int length = count; length > 0; ) {
            int half = length >>> 1;
            // Arithmetic instead of a branch, which would be mispredicted at every other step.
            int below = (u16(bytes, at + (long) stride * (low + half)) - value) >> 31;
            low += (length - half) & below;
            length = half;
        }
        return low;
    }

    /** The same, with a guess. Two reads confirm a right guess; any other number is harmless. */
    static int lowerBound(Bytes bytes, long at, int stride, int count, int value, int guess) {
        if (guess >= 0
                && guess <= count
                && (guess == count || u16(bytes, at + (long) stride * guess) >= value)
                && (guess == 0 || u16(bytes, at + (long) stride * (guess - 1)) < value)) {
            return guess;
        }
        return lowerBound(bytes, at, stride, count, value);
    }

    /** Refuses input that ends before {@code length} bytes at {@code at}. */
    static void require(long at, long length, long limit, String what) {
        if (length > limit - at) {
            throw malformed(at, "truncated: " + what + " needs " + length + " bytes, but " + (limit - at) + " remain");
        }
    }

    static MalformedDataException malformed(long at, String problem) {
        return new MalformedDataException("Roaring bitmap", at, problem);
    }
}
