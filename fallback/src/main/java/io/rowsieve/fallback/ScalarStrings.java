package io.rowsieve.fallback;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.hash.OrcHash;
import io.rowsieve.internal.hash.XxHash64;
import java.util.Arrays;

/**
 * The hashes of byte strings in plain Java. Each branches on a key's length, and in row order mispredicts several times
 * a key. So the keys are taken in order of length.
 */
final class ScalarStrings {
    private static final int LONGEST_SORTED = ByteKeys.PADDING;

    private ScalarStrings() {}

    static void orcHash(ByteKeys keys) {
        int[] order = orderByLength(keys);
        for (int i = 0; i < keys.count; i++) {
            int key = order[i];
            keys.hashes[key] = OrcHash.hashBytes(keys.text, keys.starts[key], keys.lengths[key]);
        }
    }

    static void xxHash(ByteKeys keys, long seed) {
        int[] order = orderByLength(keys);
        for (int i = 0; i < keys.count; i++) {
            int key = order[i];
            keys.hashes[key] = XxHash64.hashBytes(keys.text, keys.starts[key], keys.lengths[key], seed);
        }
    }

    /** A counting sort. */
    private static int[] orderByLength(ByteKeys keys) {
        if (keys.sameLength) {
            return Ascending.INTS;
        }
        int[] lengths = keys.lengths;
        int[] places = keys.words[0];
        int[] order = keys.words[1];
        Arrays.fill(places, 0, LONGEST_SORTED + 1, 0);
        for (int key = 0; key < keys.count; key++) {
            places[Math.min(lengths[key], LONGEST_SORTED)]++;
        }
        for (int length = 0, before = 0; length <= LONGEST_SORTED; length++) {
            before += places[length];
            places[length] = before;
        }
        for (int key = 0; key < keys.count; key++) {
            order[--places[Math.min(lengths[key], LONGEST_SORTED)]] = key;
        }
        return order;
    }
}
