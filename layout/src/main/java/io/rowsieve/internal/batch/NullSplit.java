package io.rowsieve.internal.batch;

import io.rowsieve.internal.keys.Validity;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;

/** A copy of a batch's mask, parted into the rows that have a value and those that are null. */
final class NullSplit {
    /** The rows with a value. The pipelines narrow this. */
    long[] values = new long[0];

    int size;
    boolean hasNulls;

    private long[] nulls = new long[0];

    /** Starts with no row. The caller sets bits of {@link #values}, and then calls {@link #split}. */
    void clear(int newSize) {
        resize(newSize);
        Arrays.fill(values, 0, Masks.wordsFor(size), 0);
    }

    void copyFrom(long[] mask, int newSize) {
        resize(newSize);
        System.arraycopy(mask, 0, values, 0, Masks.wordsFor(size));
    }

    void split(Validity validity, int first) {
        hasNulls = false;
        if (validity.mayHaveNulls()) {
            startSplit();
            validity.removeNulls(first, size, values);
            endSplit();
        }
    }

    /** The rows that leave {@link #values} between this and {@link #endSplit} are the null ones. */
    void startSplit() {
        System.arraycopy(values, 0, nulls, 0, Masks.wordsFor(size));
    }

    void endSplit() {
        long any = 0;
        for (int word = 0; word < Masks.wordsFor(size); word++) {
            nulls[word] ^= values[word];
            any |= nulls[word];
        }
        hasNulls = any != 0;
    }

    /** The first null row from the given one on; else the size or more. */
    int nextNull(int from) {
        return hasNulls ? Masks.next(nulls, from, Masks.wordsFor(size), true) : size;
    }

    /** Lets the null rows, of which there must be one, rejoin the others. */
    void restoreNulls() {
        for (int word = 0; word < Masks.wordsFor(size); word++) {
            values[word] |= nulls[word];
        }
    }

    void copyTo(long[] mask) {
        System.arraycopy(values, 0, mask, 0, Masks.wordsFor(size));
    }

    long bytesHeld() {
        return 2L * values.length * Long.BYTES;
    }

    private void resize(int newSize) {
        int words = Masks.wordsFor(newSize);
        if (words > values.length) {
            long[] moreValues = new long[words];
            nulls = new long[words];
            values = moreValues;
        }
        size = newSize;
    }
}
