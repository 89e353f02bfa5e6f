package io.rowsieve.fallback;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.hash.SparkMurmur;
import io.rowsieve.internal.memory.LittleEndian;
import java.util.Arrays;

/** Spark's Murmur3 of byte strings across rows, in loops that the JIT vectorizes by itself. */
final class ScalarMurmur {
    private ScalarMurmur() {}

    static void hashBytes(ByteKeys keys, int seed) {
        int count = keys.count;
        int wordRows = keys.longestInLanes() / Integer.BYTES;
        int tailRows = keys.lengthBits & 3;
        for (int row = 0; row < wordRows; row++) {
            loadInts(keys.text, keys.starts, row * Integer.BYTES, keys.words[row], count);
        }
        if (tailRows > 0) {
            loadInts(keys.text, keys.placesPast(Integer.BYTES), 0, keys.firsts, count);
        }
        for (int tail = 0; tail < tailRows; tail++) {
            extendByte(keys.firsts, tail, keys.words[wordRows + tail], count);
        }
        for (int row = 0; row < wordRows + tailRows; row++) {
            ScalarLanes.murmurMix(keys.words[row], count);
        }
        Arrays.fill(keys.firsts, 0, count, seed);
        pass(keys, wordRows, tailRows, keys.firsts);
        System.arraycopy(keys.firsts, 0, keys.seconds, 0, count);
        pass(keys, wordRows, tailRows, keys.seconds);
        keys.murmurLongKeys(seed);
    }

    private static void loadInts(byte[] text, int[] places, int offset, int[] words, int count) {
        for (int i = 0; i < count; i++) {
            words[i] = LittleEndian.getInt(text, places[i] + offset);
        }
    }

    private static void extendByte(int[] tails, int index, int[] words, int count) {
        int shift = 24 - index * Byte.SIZE;
        for (int i = 0; i < count; i++) {
            words[i] = tails[i] << shift >> 24;
        }
    }

    private static void pass(ByteKeys keys, int wordRows, int tailRows, int[] states) {
        for (int row = 0; row < wordRows; row++) {
            absorb(keys.words[row], keys.lengths, -1, row * Integer.BYTES + 3, states, keys.count);
        }
        for (int tail = 0; tail < tailRows; tail++) {
            absorb(keys.words[wordRows + tail], keys.lengths, 3, tail, states, keys.count);
        }
        finish(states, keys.lengths, keys.count);
    }

    private static void absorb(int[] words, int[] lengths, int lengthBits, int tooFew, int[] states, int count) {
        for (int i = 0; i < count; i++) {
            int state = states[i];
            int takes = (tooFew - (lengths[i] & lengthBits)) >> 31;
            states[i] = state ^ ((state ^ SparkMurmur.absorb(state, words[i])) & takes);
        }
    }

    private static void finish(int[] states, int[] lengths, int count) {
        for (int i = 0; i < count; i++) {
            states[i] = SparkMurmur.finish(states[i], lengths[i]);
        }
    }
}
