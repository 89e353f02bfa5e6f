package io.rowsieve.internal.join.build;

import io.rowsieve.internal.bloom.Sizing;
import io.rowsieve.internal.join.BitmapForm;
import io.rowsieve.internal.join.CodeSink;
import io.rowsieve.internal.join.ImageWriter;
import io.rowsieve.internal.join.JoinImage;
import io.rowsieve.internal.memory.Masks;

/** A bitmap of integers in which key {@code k} is in word {@code (k >> 6) mod size}, so it never moves as bounds widen. */
final class CodeRing implements CodeStore {
    private final long[] words;
    private long min;
    private long max;

    /** For the keys from one to another, in the least power of two of words. */
    CodeRing(long min, long max) {
        this.words = new long[(int) Sizing.nextPowerOfTwo(BitmapForm.wordsFor(min, max))];
        this.min = min;
        this.max = max;
    }

    /** Takes wider bounds, if they fit. Only keys within the bounds may be added. */
    boolean widen(long least, long greatest) {
        boolean fits = BitmapForm.wordsFor(least, greatest) <= words.length;
        if (fits) {
            min = least;
            max = greatest;
        }
        return fits;
    }

    /** The same keys in a ring for wider bounds. */
    CodeRing widened(long least, long greatest) {
        if (widen(least, greatest)) {
            return this;
        }
        CodeRing wider = new CodeRing(least, greatest);
        for (long word = min >> 6; word <= max >> 6; word++) {
            wider.words[wider.indexOf(word)] = words[indexOf(word)];
        }
        return wider;
    }

    JoinImage write(ImageWriter out) {
        return BitmapForm.write(out, words, indexOf(min >> 6));
    }

    @Override
    public int add(long[] keys, int from, int to) {
        for (int i = from; i < to; i++) {
            words[indexOf(keys[i] >> 6)] |= 1L << keys[i];
        }
        return to;
    }

    @Override
    public long count() {
        return Masks.countAll(words);
    }

    @Override
    public long bytesHeld() {
        return (long) words.length * Long.BYTES;
    }

    @Override
    public void forEach(CodeSink receiver) {
        BitmapForm.forEachKey(word -> words[indexOf(word)], min, max, receiver);
    }

    private int indexOf(long word) {
        return (int) word & (words.length - 1);
    }
}
