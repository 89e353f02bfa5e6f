package io.rowsieve.internal.join.build;

import io.rowsieve.internal.bloom.Sizing;
import io.rowsieve.internal.join.BitmapForm;
import io.rowsieve.internal.memory.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The codes of a build side's keys, within a cap, in whichever store suits them so far: a list, a table once they are
 * seen to repeat, or a ring once they lie close together. When none fits the cap they go into a Bloom filter as large
 * as the cap. Each change keeps every key.
 */
final class Codes {
    private static final int FIRST_LIST_WORDS = 256;

    /** A ring of so many words for each code is no larger than a table. */
    private static final int RING_WORDS_PER_CODE = 2;

    private final int maxWords;

    /** Runs before the codes go into a Bloom filter, from which they cannot be read back. */
    private final Runnable beforeBloom;

    private CodeStore store;
    private @Nullable BloomWords bloom;

    /** Whether each code is an integer's own value, so that the bounds hold. */
    private boolean bounded;

    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    /** {@code maxWords} is a power of two. */
    Codes(int maxWords, boolean bounded, Runnable beforeBloom) {
        this.maxWords = maxWords;
        this.bounded = bounded;
        this.beforeBloom = beforeBloom;
        this.store = new CodeList(Math.min(maxWords, FIRST_LIST_WORDS));
    }

    /** It is empty once there is a {@link #bloom}. */
    CodeStore store() {
        return store;
    }

    @Nullable
    BloomWords bloom() {
        return bloom;
    }

    boolean hasBounds() {
        return bounded && min <= max;
    }

    long min() {
        return hasBounds() ? min : 0;
    }

    long max() {
        return hasBounds() ? max : 0;
    }

    /** The words of a bitmap of the codes, or more than any cap if there can be none. */
    long bitmapWords() {
        return hasBounds() ? BitmapForm.wordsFor(min, max) : Long.MAX_VALUE;
    }

    long bytesHeld() {
        return store.bytesHeld() + (bloom == null ? 0 : bloom.bytesHeld());
    }

    /** Codes that are no integer's value may come from now on. */
    void dropBounds() {
        bounded = false;
    }

    void add(long[] codes, int count) {
        if (bounded) {
            widenBounds(codes, count);
        }
        if (store instanceof CodeRing ring && !(bounded && ring.widen(min, max))) {
            makeRoom();
        }
        int next = 0;
        while (bloom == null && (next = store.add(codes, next, count)) < count) {
            makeRoom();
        }
        if (bloom != null) {
            bloom.put(codes, count);
        }
    }

    /** Adds a Bloom filter of any size, and the bounds of its keys if these have bounds. */
    void addBloom(Bytes words, long least, long greatest) {
        (bloom == null ? becomeBloom() : bloom).putAll(words);
        min = Math.min(min, least);
        max = Math.max(max, greatest);
    }

    /** The distinct codes, if they are at most so many. */
    @Nullable
    CodeTable distinct(int limit) {
        if (store instanceof CodeList list ? list.surelyExceeds(limit) : store.count() > limit) {
            return null;
        }
        if (store instanceof CodeTable table) {
            return table;
        }
        CodeTable table = new CodeTable((int) Sizing.nextPowerOfTwo(Math.max(1, Math.min(limit, store.count()))));
        return copyTo(table, 0) && table.count() <= limit ? table : null;
    }

    /** The codes as a bitmap. They have bounds. */
    CodeRing asRing() {
        if (store instanceof CodeRing ring) {
            return ring.widened(min, max);
        }
        CodeRing ring = new CodeRing(min, max);
        store.forEach((codes, count) -> ring.add(codes, 0, count));
        return ring;
    }

    private void widenBounds(long[] codes, int count) {
        long least = min;
        long greatest = max;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, codes[i]);
            greatest = Math.max(greatest, codes[i]);
        }
        min = least;
        max = greatest;
    }

    private void makeRoom() {
        long held = store.count();
        boolean ringFits = bitmapWords() <= maxWords;
        if ((ringFits && bitmapWords() <= RING_WORDS_PER_CODE * held) || !growWithoutRing(held)) {
            if (ringFits) {
                store = asRing();
            } else {
                becomeBloom();
            }
        }
    }

    private boolean growWithoutRing(long held) {
        if (store instanceof CodeTable table) {
            return table.grow(maxWords);
        }
        if (store instanceof CodeList list) {
            CodeTable table = new CodeTable(1);
            if (list.seemsToRepeat() && table.bytesHeld() <= list.bytesHeld() && copyTo(table, maxWords)) {
                store = table;
                return true;
            }
            return list.grow(maxWords);
        }
        if (held >= maxWords) {
            return false;
        }
        CodeList list = new CodeList((int) Sizing.nextPowerOfTwo(held + 1));
        store.forEach((codes, count) -> list.add(codes, 0, count));
        store = list;
        return true;
    }

    /** Returns whether all the codes fit a table that may grow to so many words. */
    private boolean copyTo(CodeTable table, int wordLimit) {
        boolean[] fits = {true};
        store.forEach((codes, count) -> {
            for (int next = 0; fits[0] && (next = table.add(codes, next, count)) < count; ) {
                fits[0] = table.grow(wordLimit);
            }
        });
        return fits[0];
    }

    private BloomWords becomeBloom() {
        beforeBloom.run();
        BloomWords words = new BloomWords(maxWords);
        store.forEach(words::put);
        store = new CodeList(0);
        bloom = words;
        return words;
    }
}
