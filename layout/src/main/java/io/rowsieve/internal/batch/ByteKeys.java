package io.rowsieve.internal.batch;

import io.rowsieve.internal.hash.SparkMurmur;
import io.rowsieve.internal.keys.BinaryColumn;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.memory.LittleEndian;
import java.util.Arrays;

/** A group of a chunk's byte-string keys, copied to the heap so that hashing meets one kind of memory. */
public final class ByteKeys {
    /** The most keys in a group. */
    public static final int GROUP = 256;

    /** A stage may read this far past the end of a key. Keys up to this long are hashed across lanes. */
    public static final int PADDING = 64;

    private static final int TEXT_BYTES = GROUP * PADDING;

    /** A longer key still gets a buffer, but one that is not kept. */
    private static final int MAX_KEPT_TEXT_BYTES = 128 * 1024;

    // Copying this much of unselected rows is about as dear as one more copy call.
    private static final int MAX_GAP = 256;

    /** The keys' bytes. */
    public byte[] text = new byte[TEXT_BYTES + PADDING];

    /** Where each key starts in the text. */
    public final int[] starts = new int[GROUP];

    public final int[] lengths = new int[GROUP];

    /** The OR of the lengths. A step that depends on a bit which is clear here is one that no key takes. */
    public int lengthBits;

    /** Whether the keys have one length, which then is {@link #lengthBits}. */
    public boolean sameLength;

    /** The two Murmur results of each key. */
    public final int[] firsts = new int[GROUP];

    public final int[] seconds = new int[GROUP];

    /** The 64-bit hash of each key. */
    public final long[] hashes = new long[GROUP];

    /** Scratch space for a stage: eight bytes of each key, and its length in as wide a lane. */
    public final long[] longs = new long[GROUP];

    public final long[] longLengths = new long[GROUP];

    /** Scratch space for a stage: a row for each long of a stripe. */
    public final long[][] stripe = new long[4][GROUP];

    /** Scratch space for a stage: a row for each word of a key, and three for its tail. */
    public final int[][] words = new int[PADDING / Integer.BYTES + 3][GROUP];

    /** How many keys the group has. */
    public int count;

    private final int[] places = new int[GROUP];

    /** The offsets of the chunk's keys in their column's data. */
    private final long[] startOffsets = new long[Chunk.ROWS + 1];

    private final long[] endOffsets = new long[Chunk.ROWS];

    /** If not 0, the starts and lengths are those of a whole group of keys of this width, back to back. */
    private int packedWidth;

    public ByteKeys() {}

    /** Reads the eight bytes at {@code offset} from each of so many places in the text. */
    public void loadLongs(int[] from, int offset, long[] target, int placeCount) {
        byte[] bytes = text;
        for (int i = 0; i < placeCount; i++) {
            target[i] = LittleEndian.getLong(bytes, from[i] + offset);
        }
    }

    /** Where each key's last bytes start: those past its whole pieces of this size, a power of two. */
    public int[] placesPast(int pieceBytes) {
        int[] target = places;
        for (int i = 0; i < count; i++) {
            target[i] = starts[i] + (lengths[i] & -pieceBytes);
        }
        return target;
    }

    /** The greatest length up to the padding. A longer key would hold up every lane, so it is redone alone. */
    public int longestInLanes() {
        if (sameLength) {
            return lengthBits > PADDING ? 0 : lengthBits;
        }
        int longest = 0;
        for (int i = 0; i < count; i++) {
            longest = Math.max(longest, lengths[i] & ((lengths[i] - PADDING - 1) >> 31));
        }
        return longest;
    }

    /** Runs both Murmur passes over each key that is too long for the lanes. */
    public void murmurLongKeys(int seed) {
        for (int i = 0; lengthBits > PADDING && i < count; i++) {
            if (lengths[i] > PADDING) {
                long hash = SparkMurmur.hashBytes(text, starts[i], lengths[i], seed);
                firsts[i] = (int) hash;
                seconds[i] = (int) (hash >>> 32);
            }
        }
    }

    /** Comes first for each chunk. */
    void loadOffsets(BinaryColumn keys, Chunk chunk, int first) {
        if (packedWidthOf(keys, chunk) > 0) {
            return;
        }
        chunk.load(keys.offsets(), first, startOffsets);
        if (chunk.isConsecutive()) {
            startOffsets[chunk.count] = keys.offsets().get(first + chunk.element(0) + chunk.count);
            System.arraycopy(startOffsets, 1, endOffsets, 0, chunk.count);
        } else {
            chunk.load(keys.offsets(), first + 1, endOffsets);
        }
    }

    void checkOffsets(BinaryColumn keys, Chunk chunk, int first) {
        if (packedWidthOf(keys, chunk) > 0) {
            return;
        }
        loadOffsets(keys, chunk, first);
        for (int slot = 0; slot < chunk.count; slot++) {
            keys.checkedLength(startOffsets[slot], endOffsets[slot], chunk.element(slot));
        }
    }

    /** Loads as many of the chunk's keys as fit, from the given slot on, and at least one. */
    void load(BinaryColumn keys, Chunk chunk, int first, int firstSlot) {
        count = Math.min(GROUP, chunk.count - firstSlot);
        int width = packedWidthOf(keys, chunk);
        if (width > 0) {
            loadPacked(keys, (long) first + chunk.element(firstSlot), width);
            return;
        }
        packedWidth = 0;
        if (!loadTogether(keys, firstSlot)) {
            loadRuns(keys, chunk, firstSlot);
        }
        summarizeLengths();
    }

    /** Sets {@link #lengthBits} and {@link #sameLength}. */
    public void summarizeLengths() {
        int any = 0;
        int all = -1;
        for (int i = 0; i < count; i++) {
            any |= lengths[i];
            all &= lengths[i];
        }
        lengthBits = any;
        sameLength = any == all;
    }

    void dropOutsizedText() {
        if (text.length > MAX_KEPT_TEXT_BYTES + PADDING) {
            text = new byte[TEXT_BYTES + PADDING];
        }
    }

    long bytesHeld() {
        return text.length + (words.length + 19L) * GROUP * Integer.BYTES + 2L * Chunk.ROWS * Long.BYTES;
    }

    /** The width of the chunk's keys if they are short, of a fixed width and back to back. Else 0. */
    private static int packedWidthOf(BinaryColumn keys, Chunk chunk) {
        return chunk.isConsecutive() && keys.offsets() instanceof Numbers.Multiples fixed && fixed.width() <= PADDING
                ? (int) fixed.width()
                : 0;
    }

    private void loadPacked(BinaryColumn keys, long firstKey, int width) {
        if (width != packedWidth) {
            for (int i = 0; i < GROUP; i++) {
                starts[i] = i * width;
            }
            Arrays.fill(lengths, width);
            packedWidth = width;
        }
        keys.data().getBytes(firstKey * width, text, 0, count * width);
        lengthBits = width;
        sameLength = true;
    }

    /** One copy and no branch a key, if all are sound and lie close together between the first and the last. */
    private boolean loadTogether(BinaryColumn keys, int firstSlot) {
        long from = startOffsets[firstSlot];
        long to = endOffsets[firstSlot + count - 1];
        if (from < 0 || to < from || to > keys.data().size() || to - from > (long) count * PADDING) {
            return false;
        }
        long distances = 0;
        for (int i = 0; i < count; i++) {
            long start = startOffsets[firstSlot + i];
            long end = endOffsets[firstSlot + i];
            distances |= (start - from) | (end - start) | (to - end);
        }
        // Not just the sign: a difference of wild 64-bit offsets can wrap around.
        if (distances >>> Integer.SIZE != 0) {
            return false;
        }
        // JDK 17 vectorizes no loop that mixes longs and ints, so those that must are kept bare.
        for (int i = 0; i < count; i++) {
            starts[i] = (int) startOffsets[firstSlot + i];
        }
        for (int i = 0; i < count; i++) {
            lengths[i] = (int) endOffsets[firstSlot + i];
        }
        for (int i = 0; i < count; i++) {
            lengths[i] -= starts[i];
            starts[i] -= (int) from;
        }
        keys.data().getBytes(from, text, 0, (int) (to - from));
        return true;
    }

    /** Neighbouring keys form a run, which is copied in one call. */
    private void loadRuns(BinaryColumn keys, Chunk chunk, int firstSlot) {
        int firstLength = keys.checkedLength(startOffsets[firstSlot], endOffsets[firstSlot], chunk.element(firstSlot));
        if (firstLength > text.length - PADDING) {
            text = new byte[firstLength + PADDING];
        }
        int room = Math.max(TEXT_BYTES, firstLength);
        long runStart = startOffsets[firstSlot];
        long runEnd = runStart;
        int runAt = 0;
        int key = 0;
        for (; key < count; key++) {
            long start = startOffsets[firstSlot + key];
            int length = keys.checkedLength(start, endOffsets[firstSlot + key], chunk.element(firstSlot + key));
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
}
