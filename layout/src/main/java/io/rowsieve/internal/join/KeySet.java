package io.rowsieve.internal.join;

import io.rowsieve.internal.join.JoinShape.Form;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;

/**
 * The codes of a build side's keys, on the heap, within a cap. They are listed for as long as they fit, so that the
 * filter's form and size can be chosen once all are known. Past that they go into a table as large as the cap: a bitmap
 * while the keys' range fits it, and then a Bloom filter. Each change of form keeps every key.
 *
 * <p>The table's bitmap is a ring: key {@code k} is in word {@code (k >> 6) mod size}, so it never moves as the bounds
 * widen.
 */
public final class KeySet {
    /** A bitmap of up to 1 MiB stays in the cache, and is taken however few its keys are. */
    private static final int CACHED_WORDS = 1 << 17;

    private static final int FIRST_BLOCK_WORDS = 1 << 9;

    /** Small enough not to be a humongous object to G1. */
    private static final int MAX_BLOCK_WORDS = 1 << 15;

    private static final int BUFFERED_KEYS = 256;
    private static final long[] NO_WORDS = {};

    private final int maxWords;
    private Form form = Form.LIST;
    private long keyCount;

    /** Whether each code is a number's own value, so that the bounds hold. */
    private boolean bounded;

    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    /** The list. All its blocks but the last are full. */
    private final List<long[]> blocks = new ArrayList<>();

    private long[] lastBlock = NO_WORDS;
    private int lastBlockUsed;
    private int listCapacity;

    private long[] table = NO_WORDS;
    private final long[] buffer = new long[BUFFERED_KEYS];

    private interface Receiver {
        void take(long[] codes, int count);
    }

    /** {@code maxWords} is a power of two. */
    public KeySet(int maxWords, boolean ofNumbers) {
        this.maxWords = maxWords;
        this.bounded = ofNumbers;
    }

    public long bytesHeld() {
        return ((long) listCapacity + table.length) * Long.BYTES;
    }

    /** Adds codes, of which some are hashes unless {@code areValues}. */
    public void add(long[] codes, int count, boolean areValues) {
        long least = min;
        long greatest = max;
        if (bounded) {
            for (int i = 0; i < count; i++) {
                least = Math.min(least, codes[i]);
                greatest = Math.max(greatest, codes[i]);
            }
        }
        makeRoom(count, bounded && areValues, least, greatest);
        store(codes, count);
        keyCount = sumOf(keyCount, count);
    }

    /** Adds the keys of a filter, or of another builder's bytes. */
    public void addAll(JoinShape shape, Bytes words) {
        if (shape.form() == Form.EMPTY) {
            return;
        }
        boolean stillBounded = bounded && shape.hasBounds();
        long least = Math.min(min, shape.min());
        long greatest = Math.max(max, shape.max());
        if (shape.form() == Form.BLOOM) {
            become(Form.BLOOM);
            makeRoom(0, stillBounded, least, greatest);
            BloomWords.putAll(table, words);
        } else {
            long[] copy = new long[shape.wordCount()];
            words.getLongs(0, copy, 0, copy.length);
            if (shape.form() == Form.LIST) {
                makeRoom(copy.length, stillBounded, least, greatest);
                store(copy, copy.length);
            } else {
                makeRoom(Masks.countAll(copy), stillBounded, least, greatest);
                forEachInBitmap(copy, shape.min() >> 6, -1, shape.min(), shape.max(), this::store);
            }
        }
        keyCount = sumOf(keyCount, shape.keyCount());
    }

    /** Writes the filter that suits the keys. */
    public JoinImage writeFilter(List<JoinColumn> columns, boolean hasNull, LongFunction<Bytes> allocator) {
        Form chosen =
                keyCount == 0 ? Form.EMPTY : fitsBitmap(Math.max(CACHED_WORDS, keyCount)) ? Form.BITMAP : Form.BLOOM;
        long[] words = switch (chosen) {
            case EMPTY, LIST -> NO_WORDS;
            case BITMAP -> toBitmap();
            case BLOOM ->
                BloomWords.shrunk(
                        form == Form.BLOOM ? table : toBloom(BloomWords.wordsFor(keyCount, maxWords)), keyCount);
        };
        return JoinImage.write(shapeOf(chosen, columns, hasNull, words), words, allocator);
    }

    /** Writes all that is known of the keys, for another builder: the list, unless a bitmap is smaller. */
    public JoinImage writeState(List<JoinColumn> columns, boolean hasNull, LongFunction<Bytes> allocator) {
        Form chosen = keyCount == 0 ? Form.EMPTY : fitsBitmap(listed()) || form == Form.BITMAP ? Form.BITMAP : form;
        long[] words = switch (chosen) {
            case EMPTY -> NO_WORDS;
            case LIST -> toList();
            case BITMAP -> toBitmap();
            case BLOOM -> table;
        };
        return JoinImage.write(shapeOf(chosen, columns, hasNull, words), words, allocator);
    }

    private JoinShape shapeOf(Form chosen, List<JoinColumn> columns, boolean hasNull, long[] words) {
        boolean hasBounds = bounded && keyCount > 0;
        long count = chosen == Form.LIST ? words.length : keyCount;
        return new JoinShape(
                chosen, columns, words.length, count, hasNull, hasBounds, hasBounds ? min : 0, hasBounds ? max : 0);
    }

    private static long sumOf(long count, long more) {
        return count + more < 0 ? Long.MAX_VALUE : count + more;
    }

    private boolean fitsBitmap(long wordLimit) {
        return form != Form.BLOOM && bounded && JoinShape.bitmapWords(min, max) <= Math.min(wordLimit, maxWords);
    }

    private int listed() {
        return listCapacity - lastBlock.length + lastBlockUsed;
    }

    /** Takes a form that holds so many more keys, and then their bounds. A ring is read by the old ones. */
    private void makeRoom(long more, boolean stillBounded, long least, long greatest) {
        if (form == Form.BITMAP || (form == Form.LIST && listed() + more > maxWords)) {
            become(stillBounded && JoinShape.bitmapWords(least, greatest) <= maxWords ? Form.BITMAP : Form.BLOOM);
        }
        bounded = stillBounded;
        min = least;
        max = greatest;
    }

    private void become(Form next) {
        if (next == form) {
            return;
        }
        table = next == Form.BLOOM ? toBloom(maxWords) : toRing();
        form = next;
        blocks.clear();
        lastBlock = NO_WORDS;
        lastBlockUsed = 0;
        listCapacity = 0;
    }

    private void store(long[] codes, int count) {
        switch (form) {
            case EMPTY, LIST -> append(codes, count);
            case BITMAP -> setBits(table, 0, maxWords - 1, codes, count);
            case BLOOM -> BloomWords.put(table, codes, count, buffer);
        }
    }

    private void append(long[] codes, int count) {
        for (int done = 0; done < count; ) {
            if (lastBlockUsed == lastBlock.length) {
                int size = Math.min(MAX_BLOCK_WORDS, Math.max(FIRST_BLOCK_WORDS, listCapacity));
                lastBlock = new long[Math.min(size, maxWords - listCapacity)];
                lastBlockUsed = 0;
                listCapacity += lastBlock.length;
                blocks.add(lastBlock);
            }
            int taken = Math.min(count - done, lastBlock.length - lastBlockUsed);
            System.arraycopy(codes, done, lastBlock, lastBlockUsed, taken);
            lastBlockUsed += taken;
            done += taken;
        }
    }

    private static void setBits(long[] words, long firstWord, int indexMask, long[] keys, int count) {
        for (int i = 0; i < count; i++) {
            words[(int) ((keys[i] >> 6) - firstWord) & indexMask] |= 1L << keys[i];
        }
    }

    private long[] toRing() {
        long[] ring = new long[maxWords];
        forEach((keys, count) -> setBits(ring, 0, maxWords - 1, keys, count));
        return ring;
    }

    private long[] toBitmap() {
        long[] words = new long[(int) JoinShape.bitmapWords(min, max)];
        long firstWord = min >> 6;
        if (form == Form.BITMAP) {
            Arrays.setAll(words, word -> table[(int) (firstWord + word) & (maxWords - 1)]);
        } else {
            forEach((keys, count) -> setBits(words, firstWord, -1, keys, count));
        }
        return words;
    }

    private long[] toBloom(int wordCount) {
        long[] words = new long[wordCount];
        forEach((codes, count) -> BloomWords.put(words, codes, count, buffer));
        return words;
    }

    private long[] toList() {
        long[] list = new long[listed()];
        int at = 0;
        for (long[] block : blocks) {
            System.arraycopy(block, 0, list, at, Math.min(block.length, list.length - at));
            at += block.length;
        }
        return list;
    }

    /** The codes of a list or a ring. */
    private void forEach(Receiver receiver) {
        if (form == Form.BITMAP) {
            forEachInBitmap(table, 0, maxWords - 1, min, max, receiver);
        }
        for (int block = 0; block < blocks.size(); block++) {
            receiver.take(blocks.get(block), block < blocks.size() - 1 ? blocks.get(block).length : lastBlockUsed);
        }
    }

    /** Reads back what {@link #setBits} wrote, from one key to another. */
    private static void forEachInBitmap(
            long[] words, long firstWord, int indexMask, long from, long to, Receiver receiver) {
        long[] keys = new long[BUFFERED_KEYS + Long.SIZE];
        int count = 0;
        for (long word = from >> 6; word <= to >> 6; word++) {
            for (long rest = words[(int) (word - firstWord) & indexMask]; rest != 0; rest &= rest - 1) {
                keys[count++] = word << 6 | Long.numberOfTrailingZeros(rest);
            }
            if (count >= BUFFERED_KEYS || word == to >> 6) {
                receiver.take(keys, count);
                count = 0;
            }
        }
    }
}
