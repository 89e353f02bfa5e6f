package io.rowsieve.internal.batch;

import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.memory.Masks;

/**
 * The selected rows that go through the stages together, packed side by side in arrays that fit the L1 cache.
 *
 * <p>The arrays hold whole vectors, so a stage may run past {@link #count} and needs no tail loop. What lies there is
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

    static final long BYTES = INTS * (Long.BYTES + 7L * Integer.BYTES + 1);

    /** Keys, then 64-bit hashes. */
    public final long[] values = new long[INTS];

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

    /** For scalar rounds: whether each live row has passed so far, the slot that it came from, and that by slot. */
    public final int[] passed = new int[INTS];

    public final int[] slots = new int[INTS];
    public final byte[] flags = new byte[ROWS];

    public Chunk() {}

    /** The row of the batch that lies in a slot. */
    public int row(int slot) {
        return consecutive ? fromWord * Long.SIZE + slot : rows[slot];
    }

    public boolean isConsecutive() {
        return consecutive;
    }

    /** Reads the chunk's rows of a column that starts at element {@code first}. */
    public void load(Numbers numbers, int first, long[] target) {
        if (consecutive) {
            numbers.load(first + row(0), target, count, fetched);
        } else {
            numbers.gather(first, rows, target, count);
        }
    }

    void rewind() {
        toWord = 0;
    }

    /** Moves to the next selected rows of the mask, and returns whether there are any. */
    public boolean advance(long[] mask, int size, Lanes lanes) {
        int words = Masks.wordsFor(size);
        int word = toWord;
        while (word < words && mask[word] == 0) {
            word++;
        }
        fromWord = word;
        int capacity = lanes.chunkRows();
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
}
