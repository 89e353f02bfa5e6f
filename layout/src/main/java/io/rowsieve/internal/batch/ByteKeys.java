package io.rowsieve.internal.batch;

import io.rowsieve.internal.hash.SparkMurmur;
import io.rowsieve.internal.keys.BinaryColumn;

/** A group of a chunk's byte-string keys, copied to the heap so that hashing meets one kind of memory. */
public final class ByteKeys {
    /** The most keys in a group. */
    public static final int GROUP = 256;

    /** A stage may read this far past the start of a key, whatever its length. */
    public static final int PADDING = 64;

    private static final int TEXT_BYTES = 16 * 1024;

    /** A longer key still gets a buffer, but one that is not kept. */
    private static final int MAX_KEPT_TEXT_BYTES = 128 * 1024;

    // Copying this much of unselected rows is about as dear as one more copy call.
    private static final int MAX_GAP = 256;

    /** The keys' bytes. */
    public byte[] text = new byte[TEXT_BYTES + PADDING];

    /** Where each key starts in the text. */
    public final int[] starts = new int[GROUP];

    public final int[] lengths = new int[GROUP];

    /** The two Murmur results of each key. */
    public final int[] firsts = new int[GROUP];

    public final int[] seconds = new int[GROUP];

    /** Scratch space for a stage: eight bytes of each key. */
    public final long[] longs = new long[GROUP];

    /** Scratch space for a stage: a row for each word of a key, and three for its tail. */
    public final int[][] words = new int[PADDING / Integer.BYTES + 3][GROUP];

    /** How many keys the group has. */
    public int count;

    /** The offsets of the chunk's keys in their column's data. */
    private final long[] startOffsets = new long[Chunk.ROWS];

    private final long[] endOffsets = new long[Chunk.ROWS];

    public ByteKeys() {}

    /** Runs both Murmur passes over one key. */
    public void murmurOne(int key, int seed) {
        long hash = SparkMurmur.hashBytes(text, starts[key], lengths[key], seed);
        firsts[key] = (int) hash;
        seconds[key] = (int) (hash >>> 32);
    }

    /** Comes first for each chunk. */
    void loadOffsets(BinaryColumn keys, Chunk chunk, int first) {
        chunk.load(keys.offsets(), first, startOffsets);
        chunk.load(keys.offsets(), first + 1, endOffsets);
    }

    void checkOffsets(BinaryColumn keys, Chunk chunk, int first) {
        loadOffsets(keys, chunk, first);
        for (int slot = 0; slot < chunk.count; slot++) {
            keys.checkedLength(startOffsets[slot], endOffsets[slot], chunk.row(slot));
        }
    }

    /** Loads as many of the chunk's keys as fit, from the given slot on, and at least one. */
    void load(BinaryColumn keys, Chunk chunk, int firstSlot) {
        int limit = Math.min(GROUP, chunk.count - firstSlot);
        int firstLength = keys.checkedLength(startOffsets[firstSlot], endOffsets[firstSlot], chunk.row(firstSlot));
        if (firstLength > text.length - PADDING) {
            text = new byte[firstLength + PADDING];
        }
        int room = Math.max(TEXT_BYTES, firstLength);
        // Neighbouring keys form a run, which is copied in one call.
        long runStart = startOffsets[firstSlot];
        long runEnd = runStart;
        int runAt = 0;
        int key = 0;
        for (; key < limit; key++) {
            long start = startOffsets[firstSlot + key];
            int length = keys.checkedLength(start, endOffsets[firstSlot + key], chunk.row(firstSlot + key));
            if (start < runEnd || start > runEnd + MAX_GAP) {
                keys.data().getBytes(runStart, text, runAt, (int) (runEnd - runStart));
                runAt += (int) (runEnd - runStart);
                runStart = start;
                runEnd = start;
            }
            long at = runAt + start - runStart;
            if (at + length > room) {
                break;
            }
            starts[key] = (int) at;
            lengths[key] = length;
            runEnd = start + length;
        }
        keys.data().getBytes(runStart, text, runAt, (int) (runEnd - runStart));
        count = key;
    }

    void dropOutsizedText() {
        if (text.length > MAX_KEPT_TEXT_BYTES + PADDING) {
            text = new byte[TEXT_BYTES + PADDING];
        }
    }

    long bytesHeld() {
        return text.length + (words.length + 6L) * GROUP * Integer.BYTES + 2L * Chunk.ROWS * Long.BYTES;
    }
}
