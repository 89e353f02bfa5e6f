package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.internal.hash.JoinHash.SPREAD_1;
import static io.rowsieve.internal.hash.JoinHash.SPREAD_2;
import static io.rowsieve.internal.hash.JoinHash.SPREAD_ADD;
import static io.rowsieve.kernel.internal.vector.Species.BYTES;
import static io.rowsieve.kernel.internal.vector.Species.LONGS;
import static io.rowsieve.kernel.internal.vector.Species.LONG_LANES;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.rowsieve.internal.hash.JoinHash;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;

/** The join filter's loops, with one row in each 64-bit lane. A scalar loop fetches the words between two of them. */
final class VectorJoins {
    private static final long[] FACTORS = JoinHash.wordFactors();
    private static final long[] MASKS = JoinHash.wordMasks();

    private VectorJoins() {}

    /** The index of each key's word in a bitmap, or the last for a key outside it. */
    static void locateBits(long[] keys, long firstWord, long lastIndex, long[] indexes, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector index =
                    LongVector.fromArray(LONGS, keys, i).lanewise(ASHR, 6).sub(firstWord);
            index.blend(lastIndex, index.or(index.neg().add(lastIndex)).lt(0L)).intoArray(indexes, i);
        }
    }

    static void testBits(long[] keys, long[] words, long[] alive, int count) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long passed = 0;
            for (int done = 0; done < Long.SIZE; done += LONG_LANES) {
                LongVector key = LongVector.fromArray(LONGS, keys, first + done);
                LongVector bit =
                        LongVector.fromArray(LONGS, words, first + done).lanewise(LSHL, key.not());
                passed |= bit.lt(0L).toLong() << done;
            }
            alive[first >>> 6] = passed;
        }
    }

    /** Gives each code's hash, which may take its place, and the index of that one's word. */
    static void spread(long[] codes, int indexBits, long[] hashes, long[] indexes, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector hash = LongVector.fromArray(LONGS, codes, i).add(SPREAD_ADD);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 30)).mul(SPREAD_1);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 27)).mul(SPREAD_2);
            hash.intoArray(hashes, i);
            hash.lanewise(LSHR, JoinHash.PLACES_AT - indexBits)
                    .and((1L << indexBits) - 1)
                    .intoArray(indexes, i);
        }
    }

    static void testWords(long[] hashes, long[] words, long[] alive, int count) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long passed = 0;
            for (int done = 0; done < Long.SIZE; done += LONG_LANES) {
                LongVector hash = LongVector.fromArray(LONGS, hashes, first + done);
                LongVector word = LongVector.fromArray(LONGS, words, first + done);
                LongVector found = word.lanewise(LSHR, hash.lanewise(LSHR, 48).and(15L))
                        .and(word.lanewise(
                                LSHR, hash.lanewise(LSHR, 52).and(15L).or(16L)))
                        .and(word.lanewise(
                                LSHR, hash.lanewise(LSHR, 56).and(15L).or(32L)))
                        .and(word.lanewise(LSHR, hash.lanewise(LSHR, 60).or(48L)));
                passed |= found.lanewise(LSHL, 63).lt(0L).toLong() << done;
            }
            alive[first >>> 6] = passed;
        }
    }

    static void chain(long[] before, long[] codes, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector hash = LongVector.fromArray(LONGS, before, i).add(SPREAD_ADD);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 30)).mul(SPREAD_1);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 27)).mul(SPREAD_2);
            hash.add(LongVector.fromArray(LONGS, codes, i)).intoArray(codes, i);
        }
    }

    /** A key lies across the lanes here. Taking one word of every key at a time was a sixth slower. */
    static void sumBlocks(byte[] text, int[] starts, int[] lengths, long[] sums, int count) {
        for (int i = 0; i < count; i++) {
            int masksAt = (lengths[i] & (JoinHash.MASKED_LENGTHS - 1)) * JoinHash.BLOCK_WORDS;
            LongVector sum = LongVector.zero(LONGS);
            for (int word = 0; word < JoinHash.BLOCK_WORDS; word += LONG_LANES) {
                LongVector words = ByteVector.fromArray(BYTES, text, starts[i] + word * Long.BYTES)
                        .reinterpretAsLongs()
                        .and(LongVector.fromArray(LONGS, MASKS, masksAt + word));
                sum = words.lanewise(XOR, words.lanewise(LSHR, JoinHash.WORD_SHIFT))
                        .mul(LongVector.fromArray(LONGS, FACTORS, word))
                        .add(sum);
            }
            sums[i] = sum.reduceLanes(ADD);
        }
    }
}
