package io.rowsieve.tests.join;

import static io.rowsieve.tests.join.SpecifiedFilter.FACTORS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Random;

/** Makes different keys of one code, or of nearly one hash, by undoing the arithmetic of docs/join-format.md. */
final class Collisions {
    static final long NULL_CODE = 0x5851F42D4C957F2DL;

    private Collisions() {}

    /** A string of 16 bytes or more. All of one length and one sum have one code, and share all but 16 bytes. */
    static byte[] string(int length, long sum, Random random) {
        long first = random.nextLong();
        long second = unshift((sum - (first ^ first >>> 29) * FACTORS[0]) * inverse(FACTORS[1]), 29);
        int lastBlock = (length - 16) / 64 * 64;
        return ByteBuffer.allocate(length)
                .order(LITTLE_ENDIAN)
                .putLong(lastBlock, first)
                .putLong(lastBlock + 8, second)
                .array();
    }

    /** The integer that gives a pair this code, after a first column of any value. */
    static long secondOfPair(Object first, long code) {
        return code - SpecifiedFilter.spread(SpecifiedFilter.codeOf(first));
    }

    /** A number of over 64 bits with this code. */
    static BigInteger wide(long code, Random random) {
        long high = random.nextBoolean() ? random.nextInt(1, 1000) : -random.nextInt(2, 1000);
        long low = code - SpecifiedFilter.spread(SpecifiedFilter.chain(1, high));
        return BigInteger.valueOf(high).shiftLeft(64).add(new BigInteger(Long.toUnsignedString(low)));
    }

    /** An integer whose hash differs from the given one only in bits that neither pick a small set's word nor its bit. */
    static long withHashLike(long hash, Random random) {
        long own = hash ^ (long) random.nextInt(1 << 8) << 30;
        long q = unshift(own * inverse(0x94D049BB133111EBL), 27);
        return unshift(q * inverse(0xBF58476D1CE4E5B9L), 30) - 0x9E3779B97F4A7C15L;
    }

    private static long inverse(long odd) {
        return BigInteger.valueOf(odd).modInverse(BigInteger.ONE.shiftLeft(64)).longValue();
    }

    private static long unshift(long mixed, int shift) {
        return mixed ^ mixed >>> shift ^ mixed >>> (2 * shift);
    }
}
