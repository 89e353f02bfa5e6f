package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.internal.hash.SparkMurmur.ABSORB_ADD;
import static io.rowsieve.internal.hash.SparkMurmur.FINISH_1;
import static io.rowsieve.internal.hash.SparkMurmur.FINISH_2;
import static io.rowsieve.internal.hash.SparkMurmur.MIX_1;
import static io.rowsieve.internal.hash.SparkMurmur.MIX_2;
import static io.rowsieve.kernel.internal.vector.Species.INTS;
import static io.rowsieve.kernel.internal.vector.Species.INT_LANES;
import static io.rowsieve.kernel.internal.vector.Species.LONGS;
import static io.rowsieve.kernel.internal.vector.Species.LONG_LANES;
import static io.rowsieve.kernel.internal.vector.VectorHashes.LOW_HALF;
import static io.rowsieve.kernel.internal.vector.VectorHashes.UNZIP;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.ROL;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.memory.LittleEndian;
import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;

/** Spark's Murmur3 with one key in each 32-bit lane. */
public final class VectorMurmur {
    private static final int TAIL_BYTES = 3;

    private VectorMurmur() {}

    static void hashLongs(Chunk chunk, int seed) {
        firstPass(chunk.values, chunk.positions, chunk.fetched, chunk.sums, seed, chunk.count);
        secondPass(chunk.positions, chunk.fetched, chunk.sums, chunk.steps, chunk.count);
    }

    /** The same for keys whose halves already lie in the chunk's positions and fetched bytes. */
    static void hashHalves(Chunk chunk, int seed) {
        mix(chunk.positions, chunk.count);
        mix(chunk.fetched, chunk.count);
        Arrays.fill(chunk.steps, 0, chunk.count, seed);
        secondPass(chunk.positions, chunk.fetched, chunk.steps, chunk.sums, chunk.count);
        secondPass(chunk.positions, chunk.fetched, chunk.sums, chunk.steps, chunk.count);
    }

    /** Also keeps the mixed halves of each key, for the second pass. */
    private static void firstPass(long[] keys, int[] low, int[] high, int[] hashes, int seed, int count) {
        for (int i = 0; i < count; i += INT_LANES) {
            LongVector first = LongVector.fromArray(LONGS, keys, i);
            LongVector second = LongVector.fromArray(LONGS, keys, i + LONG_LANES);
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

    public static void secondPass(int[] mixedLow, int[] mixedHigh, int[] seeds, int[] hashes, int count) {
        for (int i = 0; i < count; i += INT_LANES) {
            IntVector state = IntVector.fromArray(INTS, seeds, i);
            state = state.lanewise(XOR, IntVector.fromArray(INTS, mixedLow, i)).lanewise(ROL, 13);
            state = state.lanewise(LSHL, 2).add(state).add(ABSORB_ADD);
            state = state.lanewise(XOR, IntVector.fromArray(INTS, mixedHigh, i)).lanewise(ROL, 13);
            state = state.lanewise(LSHL, 2).add(state).add(ABSORB_ADD).lanewise(XOR, Long.BYTES);
            state = state.lanewise(XOR, state.lanewise(LSHR, 16)).mul(FINISH_1);
            state = state.lanewise(XOR, state.lanewise(LSHR, 13)).mul(FINISH_2);
            state.lanewise(XOR, state.lanewise(LSHR, 16)).intoArray(hashes, i);
        }
    }

    /**
     * Transposes the keys, so that row {@code r} of the scratch words holds word {@code r} of every key. All lanes then
     * take the same steps, and a lane whose key has ended keeps its state: no branch depends on a length.
     */
    static void hashBytes(Lanes lanes, ByteKeys keys, int seed) {
        int count = keys.count;
        int wordRows = keys.longestInLanes() / Integer.BYTES;
        int tailRows = keys.lengthBits & TAIL_BYTES;
        for (int row = 0; row < wordRows; row += 2) {
            keys.loadLongs(keys.starts, row * Integer.BYTES, keys.longs, count);
            lanes.split(keys.longs, keys.words[row], keys.words[row + 1], count);
        }
        if (tailRows > 0) {
            loadTails(keys, wordRows);
        }
        for (int row = 0; row < wordRows + tailRows; row++) {
            mix(keys.words[row], count);
        }
        Arrays.fill(keys.firsts, 0, count, seed);
        pass(keys, wordRows, tailRows, keys.firsts);
        System.arraycopy(keys.firsts, 0, keys.seconds, 0, count);
        pass(keys, wordRows, tailRows, keys.seconds);
        keys.murmurLongKeys(seed);
    }

    private static void mix(int[] words, int count) {
        for (int i = 0; i < count; i += INT_LANES) {
            IntVector.fromArray(INTS, words, i)
                    .mul(MIX_1)
                    .lanewise(ROL, 15)
                    .mul(MIX_2)
                    .intoArray(words, i);
        }
    }

    /** Fills three rows with the sign-extended bytes that follow each key's whole words. */
    private static void loadTails(ByteKeys keys, int row) {
        int[] first = keys.words[row];
        int[] second = keys.words[row + 1];
        int[] third = keys.words[row + 2];
        int count = keys.count;
        for (int i = 0; i < count; i++) {
            first[i] = LittleEndian.getInt(keys.text, keys.starts[i] + (keys.lengths[i] & -Integer.BYTES));
        }
        for (int i = 0; i < count; i += INT_LANES) {
            IntVector tail = IntVector.fromArray(INTS, first, i);
            tail.lanewise(LSHL, 24).lanewise(ASHR, 24).intoArray(first, i);
            tail.lanewise(LSHL, 16).lanewise(ASHR, 24).intoArray(second, i);
            tail.lanewise(LSHL, 8).lanewise(ASHR, 24).intoArray(third, i);
        }
    }

    private static void pass(ByteKeys keys, int wordRows, int tailRows, int[] states) {
        for (int row = 0; row < wordRows; row++) {
            absorb(keys, row, -1, (row + 1) * Integer.BYTES, states);
        }
        for (int tail = 0; tail < tailRows; tail++) {
            absorb(keys, wordRows + tail, Integer.BYTES - 1, tail + 1, states);
        }
        for (int i = 0; i < keys.count; i += INT_LANES) {
            IntVector.fromArray(INTS, states, i)
                    .lanewise(XOR, IntVector.fromArray(INTS, keys.lengths, i))
                    .intoArray(states, i);
        }
        avalanche(states, keys.count);
    }

    /** Absorbs a row of mixed words into the lanes where {@code (length & lengthBits) >= needed}. */
    private static void absorb(ByteKeys keys, int row, int lengthBits, int needed, int[] states) {
        int[] words = keys.words[row];
        int[] lengths = keys.lengths;
        int count = keys.count;
        for (int i = 0; i < count; i += INT_LANES) {
            IntVector state = IntVector.fromArray(INTS, states, i);
            IntVector next =
                    state.lanewise(XOR, IntVector.fromArray(INTS, words, i)).lanewise(ROL, 13);
            next = next.lanewise(LSHL, 2).add(next).add(ABSORB_ADD);
            state.blend(
                            next,
                            IntVector.fromArray(INTS, lengths, i)
                                    .and(lengthBits)
                                    .compare(GE, needed))
                    .intoArray(states, i);
        }
    }

    private static void avalanche(int[] hashes, int count) {
        for (int i = 0; i < count; i += INT_LANES) {
            IntVector hash = IntVector.fromArray(INTS, hashes, i);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 16)).mul(FINISH_1);
            hash = hash.lanewise(XOR, hash.lanewise(LSHR, 13)).mul(FINISH_2);
            hash.lanewise(XOR, hash.lanewise(LSHR, 16)).intoArray(hashes, i);
        }
    }
}
