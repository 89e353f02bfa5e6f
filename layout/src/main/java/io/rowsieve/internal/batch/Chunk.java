package io.rowsieve.internal.batch;

import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DictionaryColumn;
import io.rowsieve.internal.keys.FixedColumn;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.memory.Masks;

/**
 * The selected rows that go through the loops together, packed side by side in arrays that fit the L1 cache.
 *
 * <p>The arrays hold whole vectors, so a loop may run past {@link #count} and needs no scalar tail. What lies there is
 * stale, and must never be used as an address.
 */
public final class Chunk {
    /** The most rows in a chunk: a power of two, and at least 64. */
    public static final int ROWS = 1024;

    /**
     * The length of the arrays. At exactly 4 KiB, neighbours' elements would share their low address bits, and x86
     * would stall loads from one array behind stores to another. The spare room made probes up to 14% quicker.
     */
    private static final int INTS = ROWS + 208;

    static final long BYTES = INTS * (2L * Long.BYTES + 8L * Integer.BYTES + 1);

    /** Keys, then 64-bit hashes. */
    public final long[] values = new long[INTS];

    /** Two words of each row's block. */
    public final long[] pairs = new long[INTS];

    /** The first half of each hash, then the running sum that positions come from. */
    public final int[] sums = new int[INTS];

    /** The second half of each hash: what a sum advances by. */
    public final int[] steps = new int[INTS];

    /** Bit positions. Before they are known, the low halves of the keys. */
    public final int[] positions = new int[INTS];

    /** The byte at each position. Before that, the high halves of the keys. */
    public final int[] fetched = new int[INTS];

    /** Which of the chunk's rows may still be present. Two spare words let {@link Masks#wordAt} read from any row. */
    public final long[] alive = new long[ROWS / Long.SIZE + 2];

    /** Which of the live rows passed the latest test. */
    public final long[] verdicts = new long[ROWS / Long.SIZE + 2];

    /** How many rows the chunk has. */
    public int count;

    /** The mask words that they come from. */
    int fromWord;

    int toWord;

    /** Whether the rows are consecutive from the start of the first word. If not, {@link #rows} lists them. */
    private boolean consecutive;

    private final int[] rows = new int[INTS];

    /** Whether the keys are the elements in {@link #entries}: of a dictionary, or the rows that are in focus. */
    private boolean followsIds;

    private final int[] entries = new int[INTS];

    /** The count before {@link #focus}. */
    private int wholeCount;

    /** For scalar rounds: whether each live row has passed so far, the slot that it came from, and that by slot. */
    public final int[] passed = new int[INTS];

    public final int[] slots = new int[INTS];
    public final byte[] flags = new byte[ROWS];

    public Chunk() {}

    /** The row of the batch that lies in a slot. */
    public int row(int slot) {
        return consecutive ? fromWord * Long.SIZE + slot : rows[slot];
    }

    /** The element of the flat column that holds a slot's key. */
    public int element(int slot) {
        return followsIds ? entries[slot] : row(slot);
    }

    /** Whether those elements are consecutive. */
    public boolean isConsecutive() {
        return consecutive && !followsIds;
    }

    /** Reads the chunk's elements of a column that starts at element {@code first}. */
    public void load(Numbers numbers, int first, long[] target) {
        if (isConsecutive()) {
            numbers.load(first + row(0), target, count, fetched);
        } else {
            numbers.gather(first, followsIds ? entries : rows, target, count);
        }
    }

    /** Loads the chunk's dictionary ids into its values, and checks them. */
    void loadIds(FixedColumn ids, int first, int entryCount) {
        load(ids.numbers(), first, values);
        long signs = 0;
        for (int slot = 0; slot < count; slot++) {
            signs |= values[slot] | (entryCount - 1 - values[slot]);
        }
        for (int slot = 0; signs < 0 && slot < count; slot++) {
            DictionaryColumn.checkedId(values[slot], entryCount, element(slot));
        }
    }

    /** Finds the rows' keys in {@link Column#flat}. Returns the offset to add to {@link #element}. */
    int locate(Column keys, int first) {
        if (!(keys instanceof DictionaryColumn dictionary)) {
            return first;
        }
        loadIds(dictionary.ids(), first, dictionary.entryCount());
        for (int slot = 0; slot < count; slot++) {
            entries[slot] = (int) values[slot];
        }
        followsIds = true;
        return dictionary.firstEntry();
    }

    /**
     * As {@link #locate}, for a column that may be null in some of the chunk's rows. Until {@link #unfocus} the chunk
     * has only the others.
     */
    int focus(Column keys, int first) {
        return focus(keys, first, true);
    }

    /** Looking for nulls costs by the row, and is spared where they have been removed before. */
    int focus(Column keys, int first, boolean mayBeNull) {
        wholeCount = count;
        if (mayBeNull && keys.mayHaveNulls()) {
            int kept = 0;
            for (int slot = 0; slot < wholeCount; slot++) {
                slots[kept] = slot;
                entries[kept] = row(slot);
                kept += keys.isNull(first, row(slot)) ? 0 : 1;
            }
            count = kept;
            followsIds = kept < wholeCount;
        }
        return locate(keys, first);
    }

    /** Where a slot that is in focus lies in the whole chunk. */
    int wholeSlot(int slot) {
        return count == wholeCount ? slot : slots[slot];
    }

    void unfocus() {
        count = wholeCount;
        followsIds = false;
    }

    /** Also moves the values back to their rows' slots, and gives the null rows this one. */
    void unfocus(long nullValue) {
        for (int slot = wholeCount - 1, last = count - 1; slot > last; slot--) {
            values[slot] = last >= 0 && slots[last] == slot ? values[last--] : nullValue;
        }
        unfocus();
    }

    void rewind() {
        toWord = 0;
    }

    /** Moves to the next selected rows of the mask, and returns whether there are any. */
    public boolean advance(long[] mask, int size, Lanes lanes) {
        return advance(mask, size, lanes, lanes.chunkRows());
    }

    /** To at most so many: a multiple of 64. */
    boolean advance(long[] mask, int size, Lanes lanes, int capacity) {
        int words = Masks.wordsFor(size);
        int word = toWord;
        while (word < words && mask[word] == 0) {
            word++;
        }
        fromWord = word;
        followsIds = false;
        int taken = 0;
        for (; word < words && taken + Long.bitCount(mask[word]) <= capacity; word++) {
            taken += Long.bitCount(mask[word]);
        }
        toWord = word;
        count = taken;
        if (taken == 0) {
            return false;
        }
        consecutive = taken == (word - fromWord) * Long.SIZE - Long.numberOfLeadingZeros(mask[word - 1]);
        if (!consecutive) {
            lanes.masks().toRowIds(mask, fromWord, word, taken, rows);
        }
        return true;
    }

    /** Moves to the very next rows of the batch, selected or not, if at least such a share of them is. */
    boolean advanceOverGaps(long[] mask, int size, int capacity, double minShare) {
        int rowCount = Math.min(capacity, size - toWord * Long.SIZE);
        if (rowCount <= 0) {
            return false;
        }
        int end = toWord + Masks.wordsFor(rowCount);
        if (Masks.count(mask, toWord, end) < minShare * rowCount) {
            return false;
        }
        fromWord = toWord;
        toWord = end;
        count = rowCount;
        consecutive = true;
        followsIds = false;
        return true;
    }
}
