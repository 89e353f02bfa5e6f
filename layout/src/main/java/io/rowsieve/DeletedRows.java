package io.rowsieve;

import static io.rowsieve.internal.memory.Masks.wordsFor;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.memory.Masks;
import io.rowsieve.internal.roaring.RoaringSet;
import io.rowsieve.internal.roaring.WalkState;

/** Takes the deleted rows of a batch out of a selection. The caller has checked the sizes. */
final class DeletedRows {
    /**
     * Scattered positions share a mask while they are at most this far apart on average. Such a gap costs a word of a
     * bitset, or about four values of an array at its fullest: less than the search that each position would need.
     */
    private static final int MAX_MEAN_GAP = 64;

    private DeletedRows() {}

    static int remove(RoaringSet deleted, long firstPosition, Selection rows) {
        int wordCount = wordsFor(rows.size());
        WalkState state = rows.walkState();
        long[] mask = state.clearMask(wordCount);
        deleted.mark(Backends.lanes().masks(), firstPosition, rows.size(), mask, state);
        return removeMarked(rows, mask, wordCount);
    }

    static int remove(RoaringSet deleted, Keys positions, Selection rows) {
        int wordCount = wordsFor(rows.size());
        // The selection changes last, so a bad position leaves it as it was.
        long[] mask = rows.walkState().clearMask(wordCount);
        checkNotNull(positions, rows, mask, wordCount);
        int chunkWords = WalkState.CHUNK / Long.SIZE;
        for (int word = 0; word < wordCount; word += chunkWords) {
            markChunk(deleted, positions, rows, word, Math.min(word + chunkWords, wordCount), mask);
        }
        return removeMarked(rows, mask, wordCount);
    }

    private static void checkNotNull(Keys positions, Selection rows, long[] scratch, int wordCount) {
        Column column = positions.asIds();
        if (column.validity() != null) {
            System.arraycopy(rows.words(), 0, scratch, 0, wordCount);
            column.removeNulls(positions.first(), rows.size(), scratch);
            if (Masks.count(scratch, 0, wordCount) != rows.count()) {
                throw new IllegalArgumentException("the position of a selected row is null");
            }
        }
    }

    private static int removeMarked(Selection rows, long[] mask, int wordCount) {
        long[] words = rows.words();
        int removed = 0;
        for (int i = 0; i < wordCount; i++) {
            long hits = words[i] & mask[i];
            words[i] ^= hits;
            removed += Long.bitCount(hits);
        }
        return removed;
    }

    /** Marks the selected rows of some words whose positions are deleted. */
    private static void markChunk(
            RoaringSet deleted, Keys positions, Selection rows, int fromWord, int toWord, long[] mask) {
        WalkState state = rows.walkState();
        long[] words = rows.words();
        long[] chunk = state.positions;
        int count = Masks.count(words, fromWord, toWord);
        if (count > 0) {
            Masks.listSetBits(words, fromWord, toWord, state.rows, 0);
            positions.column().numbers().gather(positions.first(), state.rows, chunk, count);
            replaceByVerdicts(deleted, chunk, count, state);
        }
        for (int word = fromWord, next = 0; word < toWord; word++) {
            long hits = 0;
            for (long left = words[word]; left != 0; left &= left - 1) {
                hits |= Long.lowestOneBit(left) & -chunk[next++];
            }
            mask[word] = hits;
        }
    }

    /** Replaces each position by 1 if it is deleted, and by 0 if it is not. */
    private static void replaceByVerdicts(RoaringSet deleted, long[] positions, int count, WalkState state) {
        long min = Long.MAX_VALUE;
        long max = 0;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, positions[i]);
            max = Math.max(max, positions[i]);
        }
        if (min < 0) {
            throw new IllegalArgumentException("the position of a selected row is negative: " + min);
        }
        if (max - min >= (long) MAX_MEAN_GAP * count) {
            for (int i = 0; i < count; i++) {
                positions[i] = deleted.contains(positions[i]) ? 1 : 0;
            }
            return;
        }
        int span = (int) (max - min) + 1;
        long[] window = state.clearWindow(wordsFor(span));
        deleted.mark(Backends.lanes().masks(), min, span, window, state);
        for (int i = 0; i < count; i++) {
            int bit = (int) (positions[i] - min);
            positions[i] = window[bit >>> 6] >>> bit & 1;
        }
    }
}
