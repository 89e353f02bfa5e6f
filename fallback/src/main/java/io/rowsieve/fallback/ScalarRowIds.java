package io.rowsieve.fallback;

import io.rowsieve.internal.memory.Masks;

/** Turns a mask into row ids in plain Java: by bits, bytes or runs, as the mask gets fuller. */
final class ScalarRowIds {
    // A run costs a mispredicted branch and a copy: about as much as this many single rows.
    private static final int MIN_MEAN_RUN = 24;

    // From here on, a table lookup for every row is cheaper than finding each set bit.
    private static final int MIN_ROWS_PER_DENSE_WORD = 20;

    private static final int[] SET_BITS = Masks.setBitsTable(Byte.SIZE);

    private ScalarRowIds() {}

    static void list(long[] mask, int fromWord, int toWord, int count, int[] target) {
        if (count >= MIN_MEAN_RUN && Masks.countRuns(mask, fromWord, toWord) <= count / MIN_MEAN_RUN) {
            listRuns(mask, fromWord, toWord, count, target);
        } else if (count >= (toWord - fromWord) * MIN_ROWS_PER_DENSE_WORD) {
            listDense(mask, fromWord, toWord, count, target);
        } else {
            Masks.listSetBits(mask, fromWord, toWord, target, 0);
        }
    }

    /** Writes eight ids for each byte of the mask, of which the next byte overwrites those that were not wanted. */
    private static void listDense(long[] mask, int fromWord, int toWord, int count, int[] target) {
        int at = 0;
        int word = fromWord;
        for (; word < toWord && count - at >= Long.SIZE; word++) {
            for (int done = 0; done < Long.SIZE; done += Byte.SIZE) {
                int pattern = (int) (mask[word] >>> done) & 0xff;
                int base = word * Long.SIZE + done;
                for (int i = 0; i < Byte.SIZE; i++) {
                    target[at + i] = base + SET_BITS[pattern * Byte.SIZE + i];
                }
                at += Integer.bitCount(pattern);
            }
        }
        Masks.listSetBits(mask, word, toWord, target, at);
    }

    private static void listRuns(long[] mask, int fromWord, int toWord, int count, int[] target) {
        for (int at = 0, end = fromWord * Long.SIZE; at < count; ) {
            int start = Masks.next(mask, end, toWord, true);
            end = Masks.next(mask, start, toWord, false);
            if (end <= Ascending.INTS.length) {
                System.arraycopy(Ascending.INTS, start, target, at, end - start);
            } else {
                for (int i = 0; i < end - start; i++) {
                    target[at + i] = start + i;
                }
            }
            at += end - start;
        }
    }
}
