package io.rowsieve.fallback;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.hash.JoinHash;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.LittleEndian;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;

/**
 * The join filter's loops in plain Java. The arithmetic has ones of its own, over longs alone, since JDK 17 vectorizes
 * those. One loop for a whole probe took half as long again.
 */
final class ScalarJoins {
    private static final long[] FACTORS = JoinHash.wordFactors();
    private static final long[] MASKS = JoinHash.wordMasks();

    private ScalarJoins() {}

    static void probeBitmap(Bytes words, long firstWord, Chunk chunk) {
        locateBits(chunk.values, firstWord, words.size() / Long.BYTES - 1, chunk.pairs, chunk.count);
        words.fetchLongs(chunk.pairs, chunk.count);
        testBits(chunk.values, chunk.pairs, chunk.flags, chunk.count);
        Masks.fromLowBits(chunk.flags, chunk.alive, chunk.count);
    }

    /** On JDK 17 hashing, fetching and testing each take about a third, and merging their loops gains nothing. */
    static void probeWords(Bytes words, int indexBits, Chunk chunk) {
        JoinHash.spread(chunk.values, chunk.count);
        locateWords(chunk.values, indexBits, chunk.pairs, chunk.count);
        words.fetchLongs(chunk.pairs, chunk.count);
        testWords(chunk.values, chunk.pairs, chunk.flags, chunk.count);
        Masks.fromLowBits(chunk.flags, chunk.alive, chunk.count);
    }

    private static void locateBits(long[] keys, long firstWord, long lastIndex, long[] indexes, int count) {
        for (int i = 0; i < count; i++) {
            long index = (keys[i] >> 6) - firstWord;
            long toLast = lastIndex - index;
            indexes[i] = index + (toLast & (index | toLast) >> 63);
        }
    }

    private static void testBits(long[] keys, long[] words, byte[] flags, int count) {
        for (int i = 0; i < count; i++) {
            flags[i] = (byte) (words[i] >>> keys[i]);
        }
    }

    static void locateWords(long[] hashes, int indexBits, long[] indexes, int count) {
        for (int i = 0; i < count; i++) {
            indexes[i] = JoinHash.wordOf(hashes[i], indexBits);
        }
    }

    private static void testWords(long[] hashes, long[] words, byte[] flags, int count) {
        for (int i = 0; i < count; i++) {
            flags[i] = (byte) (Long.bitCount(words[i] & JoinHash.bitsOf(hashes[i])) >>> 2); // 1 if all four are set
        }
    }

    /** Takes one word of every key at a time, as far as the longest goes, so that no branch depends on a length. */
    static void sumBlocks(ByteKeys keys) {
        Arrays.fill(keys.hashes, 0, keys.count, 0);
        for (int word = 0, longest = keys.longestInLanes(); word * Long.BYTES < longest; word++) {
            loadOwnBytes(keys.text, keys.starts, keys.lengths, word, keys.longs, keys.count);
            addShares(keys.longs, FACTORS[word], keys.hashes, keys.count);
        }
    }

    private static void loadOwnBytes(byte[] text, int[] starts, int[] lengths, int word, long[] target, int count) {
        for (int i = 0; i < count; i++) {
            // The index is masked as a whole, which spares its bounds check.
            long own = MASKS[(lengths[i] * JoinHash.BLOCK_WORDS + word) & (MASKS.length - 1)];
            target[i] = LittleEndian.getLong(text, starts[i] + word * Long.BYTES) & own;
        }
    }

    private static void addShares(long[] words, long factor, long[] sums, int count) {
        for (int i = 0; i < count; i++) {
            sums[i] += JoinHash.share(words[i], factor);
        }
    }
}
