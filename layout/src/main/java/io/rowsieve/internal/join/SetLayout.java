package io.rowsieve.internal.join;

import io.rowsieve.internal.hash.JoinHash;
import io.rowsieve.internal.hash.SetWord;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Finds a set's directory, and the entry of each key. The result does not depend on the order of the keys.
 *
 * <p>Every word tries the first shift. Those in which two keys meet on one bit, about one in twenty, try the next, and
 * so on. Each round is a few passes over the keys that are left, with no branch.
 */
final class SetLayout {
    /** Those that keep clear of the hash's bits 30 to 47, which pick the word. The ones that share no bit come first. */
    private static final int[] SHIFTS = {
        0, 5, 10, 15, 20, 25, 48, 53, 58, 2, 7, 12, 17, 22, 50, 55, 4, 9, 14, 19, 24, 52, 57, 59
    };

    final long[] directory;

    /** For each entry, its code, and the index of its key among those given. */
    final long[] codes;

    final int[] order;
    int spilled;

    private final long[] hashes;
    private final int indexBits;

    private SetLayout(long[] given, int count) {
        indexBits = indexBitsFor(count);
        directory = new long[1 << indexBits];
        codes = new long[count];
        order = new int[count];
        hashes = Arrays.copyOf(given, count);
        JoinHash.spread(hashes, count);
    }

    /** A word has at most two keys on average. */
    static int indexBitsFor(int keys) {
        return Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(keys - 1) - 1);
    }

    /** {@code ties} orders keys of one code, by their indexes. */
    static SetLayout of(long[] codes, int count, Comparator<Integer> ties) {
        SetLayout layout = new SetLayout(codes, count);
        int[] spilled = layout.chooseShifts();
        layout.numberEntries();
        layout.place(codes);
        Comparator<Integer> byCode = Comparator.comparingLong(key -> codes[key]);
        layout.placeSpilled(codes, spilled, byCode.thenComparing(ties));
        return layout;
    }

    /** Returns the keys that no shift parts. */
    private int[] chooseShifts() {
        int[] left = order; // It is free until the keys are placed.
        int count = left.length;
        for (int key = 0; key < count; key++) {
            left[key] = key;
        }
        for (int round = 0; round < SHIFTS.length && count > 0; round++) {
            setBits(left, count);
            count = keepClashing(left, count);
            long nextTry = round + 1 < SHIFTS.length ? SHIFTS[round + 1] : SetWord.SPILLED;
            for (int i = 0; i < count; i++) {
                directory[indexOf(hashes[left[i]])] = nextTry;
            }
        }
        return Arrays.copyOf(left, count);
    }

    /** A word in which a bit is set twice is marked as spilled, for now. */
    private void setBits(int[] keys, int count) {
        for (int i = 0; i < count; i++) {
            long hash = hashes[keys[i]];
            int index = indexOf(hash);
            long word = directory[index];
            long place = SetWord.placeOf(hash, word);
            directory[index] = word | Long.MIN_VALUE >>> place | (word << place >>> 63) << SetWord.SPILLED_AT;
        }
    }

    private int keepClashing(int[] keys, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int key = keys[i];
            keys[kept] = key;
            kept += (int) (directory[indexOf(hashes[key])] >>> SetWord.SPILLED_AT) & 1;
        }
        return kept;
    }

    private void numberEntries() {
        long entries = 0;
        for (int index = 0; index < directory.length; index++) {
            long word = directory[index];
            directory[index] = word | entries << SetWord.FIRST_ENTRY_AT;
            entries += Long.bitCount(word & SetWord.BITS);
        }
    }

    private void place(long[] given) {
        for (int key = 0; key < hashes.length; key++) {
            long word = directory[indexOf(hashes[key])];
            if ((word & SetWord.SPILLED) == 0) {
                int entry = (int) SetWord.entryOf(hashes[key], word);
                order[entry] = key;
                codes[entry] = given[key];
            }
        }
    }

    private void placeSpilled(long[] given, int[] keys, Comparator<Integer> ascending) {
        spilled = keys.length;
        int entry = codes.length - spilled;
        for (int key : IntStream.of(keys).boxed().sorted(ascending).toList()) {
            order[entry] = key;
            codes[entry++] = given[key];
        }
    }

    private int indexOf(long hash) {
        return (int) JoinHash.wordOf(hash, indexBits);
    }
}
