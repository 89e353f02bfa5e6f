package io.rowsieve.internal.batch;

import io.rowsieve.internal.hash.SparkMurmur;
import io.rowsieve.internal.keys.ViewColumn;
import io.rowsieve.internal.memory.LittleEndian;

/** A group of a chunk's byte-string keys, in one array so that hashing meets one kind of memory. */
public final class ByteKeys {
    /** The most keys in a group. */
    public static final int GROUP = 256;

    /** A loop may read this far past the end of a key. Keys up to this long are hashed across lanes. */
    public static final int PADDING = 64;

    /** Room for a group of such keys, and for their views. */
    static final int TEXT_BYTES = GROUP * (PADDING + ViewColumn.VIEW_BYTES);

    /** A longer key still gets a buffer, but one that is not kept. */
    private static final int MAX_KEPT_TEXT_BYTES = 128 * 1024;

    private byte[] ownText = new byte[TEXT_BYTES + PADDING];

    /** The keys' bytes. They may be the caller's own, and must not be changed. */
    public byte[] text = ownText;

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

    /** Scratch space for a loop: eight bytes of each key, and its length in as wide a lane. */
    public final long[] longs = new long[GROUP];

    private final long[] longLengths = new long[GROUP];

    /** Scratch space for a loop: a row for each long of a stripe. */
    public final long[][] stripe = new long[4][GROUP];

    /** Scratch space for a loop: a row for each word of a key, and three for its tail. */
    public final int[][] words = new int[PADDING / Integer.BYTES + 3][GROUP];

    /** How many keys the group has. */
    public int count;

    private final int[] places = new int[GROUP];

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

    /** The lengths, as longs. */
    public long[] widenLengths() {
        long[] wide = longLengths;
        for (int i = 0; i < count; i++) {
            wide[i] = lengths[i];
        }
        return wide;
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

    /** Grows the text, if it must, to hold a group's first key. Returns how many bytes the group may take. */
    int makeRoomFor(int firstLength) {
        if (firstLength > text.length - PADDING) {
            ownText = new byte[firstLength + PADDING];
            text = ownText;
        }
        return Math.max(TEXT_BYTES, firstLength);
    }

    /** Whether the text is an array of the caller's, which is let go once the chunk is read. */
    @SuppressWarnings("ReferenceEquality") // The very array is meant.
    boolean isBorrowed() {
        return text != ownText;
    }

    void useOwnText() {
        text = ownText;
    }

    /** Lets go of a text that is borrowed or outsized. */
    void release() {
        if (ownText.length > MAX_KEPT_TEXT_BYTES + PADDING) {
            ownText = new byte[TEXT_BYTES + PADDING];
        }
        text = ownText;
    }

    long bytesHeld() {
        return ownText.length + (words.length + 19L) * GROUP * Integer.BYTES;
    }
}
