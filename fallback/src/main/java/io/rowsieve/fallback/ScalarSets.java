package io.rowsieve.fallback;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.hash.JoinHash;
import io.rowsieve.internal.hash.SetWord;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.LittleEndian;

/** An exact set's loops in plain Java. None has a branch that depends on a key. */
final class ScalarSets {
    private static final long[] MASKS = JoinHash.wordMasks();

    private ScalarSets() {}

    static void findEntries(Bytes directory, int indexBits, Chunk chunk, long[] entries) {
        System.arraycopy(chunk.values, 0, entries, 0, chunk.count);
        JoinHash.spread(entries, chunk.count);
        ScalarJoins.locateWords(entries, indexBits, chunk.pairs, chunk.count);
        directory.fetchLongs(chunk.pairs, chunk.count);
        toEntries(entries, chunk.pairs, chunk.count);
    }

    private static void toEntries(long[] hashes, long[] words, int count) {
        for (int i = 0; i < count; i++) {
            hashes[i] = SetWord.entryOf(hashes[i], words[i]);
        }
    }

    static void markEqual(long[] these, long[] those, long[] mask, int count) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long equal = 0;
            for (int i = first; i < first + Long.SIZE; i++) {
                long difference = these[i] ^ those[i];
                equal = equal >>> 1 | (difference - 1 & ~difference & Long.MIN_VALUE);
            }
            mask[first >>> 6] = equal;
        }
    }

    /** Every key takes as many steps as the longest. */
    static boolean areSurelyHeld(
            ByteKeys group, int firstKey, int[] keys, long[] places, int from, int to, Bytes text) {
        int words = (group.longestInLanes() + Long.BYTES - 1) / Long.BYTES;
        long differences = 0;
        for (int at = from; at < to; at++) {
            int start = group.starts[keys[at] - firstKey];
            int length = group.lengths[keys[at] - firstKey];
            int heldStart = HeldColumn.startOf(places[at]);
            differences |= (length ^ HeldColumn.lengthOf(places[at])) | (ByteKeys.PADDING - length) >>> 31;
            for (int word = 0; word < words; word++) {
                long own = MASKS[(length * JoinHash.BLOCK_WORDS + word) & (MASKS.length - 1)];
                long key = LittleEndian.getLong(group.text, start + word * Long.BYTES);
                differences |= (key ^ text.getLong(heldStart + word * Long.BYTES)) & own;
            }
        }
        return differences == 0;
    }
}
