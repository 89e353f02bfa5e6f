package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.internal.hash.XxHash64.PRIME_1;
import static io.rowsieve.internal.hash.XxHash64.PRIME_2;
import static io.rowsieve.internal.hash.XxHash64.PRIME_3;
import static io.rowsieve.internal.hash.XxHash64.PRIME_4;
import static io.rowsieve.internal.hash.XxHash64.PRIME_5;
import static io.rowsieve.internal.hash.XxHash64.STRIPE_BYTES;
import static io.rowsieve.kernel.internal.vector.Species.LONGS;
import static io.rowsieve.kernel.internal.vector.Species.LONG_LANES;
import static io.rowsieve.kernel.internal.vector.VectorHashes.LOW_HALF;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.ROL;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.hash.OrcHash;
import io.rowsieve.internal.hash.XxHash64;
import java.util.Arrays;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;

/**
 * XXH64 and ORC's hash of byte strings, with one key in each 64-bit lane. A step loads eight bytes of every key, and a
 * lane whose key has no use for them keeps its state, so no branch depends on a length.
 */
final class VectorStrings {
    // Of the four chains of an XXH64 stripe: what each adds to the seed, and how far it is rotated to be summed.
    @SuppressWarnings("ConstantOverflow") // The hash counts modulo 2^64.
    private static final long[] CHAIN_STARTS = {PRIME_1 + PRIME_2, PRIME_2, 0, -PRIME_1};

    private static final int[] CHAIN_ROTATIONS = {1, 7, 12, 18};

    private VectorStrings() {}

    static void xxHash(ByteKeys keys, long seed) {
        int count = keys.count;
        int lengthBits = keys.lengthBits;
        long[] states = keys.hashes;
        long[] lengths = keys.widenLengths();
        Arrays.fill(states, 0, count, seed + PRIME_5);
        int[] places = keys.starts;
        if (lengthBits >= STRIPE_BYTES) {
            xxStripes(keys, seed);
            places = keys.placesPast(STRIPE_BYTES);
        }
        add(states, lengths, count);
        for (int done = 0; done < (lengthBits & 24); done += Long.BYTES) {
            keys.loadLongs(places, done, keys.longs, count);
            xxLong(states, keys.longs, lengths, done, count);
        }
        if ((lengthBits & 7) != 0) {
            keys.loadLongs(keys.placesPast(Long.BYTES), 0, keys.longs, count);
            if ((lengthBits & 4) != 0) {
                xxInt(states, keys.longs, lengths, count);
            }
            for (int done = 0; done < (lengthBits & 3); done++) {
                xxByte(states, keys.longs, lengths, done, count);
            }
        }
        VectorHashes.xxAvalanche(states, count);
    }

    static void orcHash(ByteKeys keys) {
        int count = keys.count;
        long[] lengths = keys.widenLengths();
        Arrays.fill(keys.hashes, 0, count, OrcHash.SEED);
        for (int done = 0, longest = keys.longestInLanes(); done < longest; done += Long.BYTES) {
            keys.loadLongs(keys.starts, done, keys.longs, count);
            orcWord(keys.hashes, keys.longs, lengths, done, count);
        }
        orcFinish(keys.hashes, lengths, count);
        for (int i = 0; keys.lengthBits > ByteKeys.PADDING && i < count; i++) {
            if (keys.lengths[i] > ByteKeys.PADDING) {
                keys.hashes[i] = OrcHash.hashBytes(keys.text, keys.starts[i], keys.lengths[i]);
            }
        }
    }

    /** The keys that have a stripe are listed, and take it side by side. One with several is redone alone. */
    private static void xxStripes(ByteKeys keys, long seed) {
        int[] striped = keys.firsts;
        int[] places = keys.seconds;
        int[] lengths = keys.lengths;
        int listed = 0;
        for (int i = 0; i < keys.count; i++) {
            striped[listed] = i;
            listed += (STRIPE_BYTES - 1 - lengths[i]) >>> 31;
        }
        for (int i = 0; i < listed; i++) {
            places[i] = keys.starts[striped[i]];
        }
        long[] merged = keys.longs;
        Arrays.fill(merged, 0, listed, 0);
        for (int chain = 0; chain < CHAIN_STARTS.length; chain++) {
            keys.loadLongs(places, chain * Long.BYTES, keys.stripe[chain], listed);
            xxChain(keys.stripe[chain], seed + CHAIN_STARTS[chain], CHAIN_ROTATIONS[chain], merged, listed);
        }
        for (long[] chain : keys.stripe) {
            xxMerge(chain, merged, listed);
        }
        for (int i = 0; i < listed; i++) {
            int length = lengths[striped[i]];
            keys.hashes[striped[i]] = length < 2 * STRIPE_BYTES
                    ? merged[i]
                    : XxHash64.stripes(keys.text, places[i], length & -STRIPE_BYTES, seed);
        }
    }

    private static void xxChain(long[] words, long start, int rotation, long[] merged, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector chain = LongVector.fromArray(LONGS, words, i)
                    .mul(PRIME_2)
                    .add(start)
                    .lanewise(ROL, 31)
                    .mul(PRIME_1);
            chain.intoArray(words, i);
            chain.lanewise(LSHL, rotation)
                    .or(chain.lanewise(LSHR, Long.SIZE - rotation))
                    .add(LongVector.fromArray(LONGS, merged, i))
                    .intoArray(merged, i);
        }
    }

    private static void xxMerge(long[] chains, long[] merged, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector.fromArray(LONGS, chains, i)
                    .mul(PRIME_2)
                    .lanewise(ROL, 31)
                    .mul(PRIME_1)
                    .lanewise(XOR, LongVector.fromArray(LONGS, merged, i))
                    .mul(PRIME_1)
                    .add(PRIME_4)
                    .intoArray(merged, i);
        }
    }

    private static void add(long[] states, long[] lengths, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector.fromArray(LONGS, states, i)
                    .add(LongVector.fromArray(LONGS, lengths, i))
                    .intoArray(states, i);
        }
    }

    private static void xxLong(long[] states, long[] words, long[] lengths, long done, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector state = LongVector.fromArray(LONGS, states, i);
            LongVector next = LongVector.fromArray(LONGS, words, i)
                    .mul(PRIME_2)
                    .lanewise(ROL, 31)
                    .mul(PRIME_1)
                    .lanewise(XOR, state)
                    .lanewise(ROL, 27)
                    .mul(PRIME_1)
                    .add(PRIME_4);
            state.blend(next, LongVector.fromArray(LONGS, lengths, i).and(24L).compare(GT, done))
                    .intoArray(states, i);
        }
    }

    /** Also moves the bytes that follow to the low end of the word. */
    private static void xxInt(long[] states, long[] words, long[] lengths, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector state = LongVector.fromArray(LONGS, states, i);
            LongVector word = LongVector.fromArray(LONGS, words, i);
            LongVector next = word.and(LOW_HALF)
                    .mul(PRIME_1)
                    .lanewise(XOR, state)
                    .lanewise(ROL, 23)
                    .mul(PRIME_2)
                    .add(PRIME_3);
            VectorMask<Long> hasInt =
                    LongVector.fromArray(LONGS, lengths, i).and(4L).compare(GT, 0L);
            state.blend(next, hasInt).intoArray(states, i);
            word.blend(word.lanewise(LSHR, 32), hasInt).intoArray(words, i);
        }
    }

    private static void xxByte(long[] states, long[] words, long[] lengths, int done, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector state = LongVector.fromArray(LONGS, states, i);
            LongVector next = LongVector.fromArray(LONGS, words, i)
                    .lanewise(LSHR, (long) done * Byte.SIZE)
                    .and(0xffL)
                    .mul(PRIME_5)
                    .lanewise(XOR, state)
                    .lanewise(ROL, 11)
                    .mul(PRIME_1);
            state.blend(next, LongVector.fromArray(LONGS, lengths, i).and(3L).compare(GT, (long) done))
                    .intoArray(states, i);
        }
    }

    /** A key's tail is mixed in as a whole word is, but not stirred. Past its end the word is 0, which mixes to 0. */
    private static void orcWord(long[] states, long[] words, long[] lengths, long done, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector left = LongVector.fromArray(LONGS, lengths, i).sub(done);
            VectorMask<Long> whole = left.compare(GT, 7L);
            LongVector tailBits = LongVector.broadcast(LONGS, 1L)
                    .lanewise(LSHL, left.lanewise(LSHL, 3))
                    .sub(1L);
            LongVector ownBits =
                    LongVector.zero(LONGS).blend(tailBits, left.compare(GT, 0L)).blend(-1L, whole);
            LongVector state = LongVector.fromArray(LONGS, words, i)
                    .and(ownBits)
                    .mul(OrcHash.MIX_1)
                    .lanewise(ROL, 31)
                    .mul(OrcHash.MIX_2)
                    .lanewise(XOR, LongVector.fromArray(LONGS, states, i));
            LongVector stirred = state.lanewise(ROL, 27);
            state.blend(stirred.lanewise(LSHL, 2).add(stirred).add(OrcHash.STIR_ADD), whole)
                    .intoArray(states, i);
        }
    }

    private static void orcFinish(long[] states, long[] lengths, int count) {
        for (int i = 0; i < count; i += LONG_LANES) {
            LongVector hash =
                    LongVector.fromArray(LONGS, states, i).lanewise(XOR, LongVector.fromArray(LONGS, lengths, i));
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 33)).mul(OrcHash.FINISH_1);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 33)).mul(OrcHash.FINISH_2);
            hash.lanewise(XOR, hash.lanewise(LSHR, 33)).intoArray(states, i);
        }
    }
}
