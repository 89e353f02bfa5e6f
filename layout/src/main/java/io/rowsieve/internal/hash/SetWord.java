package io.rowsieve.internal.hash;

/**
 * A word of an exact set's directory, which leads a key's hash to the one entry that it can be, with no branch and no
 * second try. The keys of a word each have a bit of their own in its high half, and their entries follow each other in
 * the order of those bits. Stored filters depend on all of it: see docs/join-format.md.
 *
 * <pre>
 * 63       32 31          8   6       5     0
 * [ 32 bits ] [first entry] [spilled] [shift]
 * </pre>
 */
public final class SetWord {
    public static final long BITS = -1L << 32;

    /** The five bits of a hash from the word's shift on count the places of its bit from the top. */
    public static final long PLACES = 31;

    public static final int FIRST_ENTRY_AT = 8;
    public static final long MAX_ENTRY = (1 << 24) - 1;

    /** Set if no shift parts the word's keys. It then has no bit, and they lie at the end of the set. */
    public static final int SPILLED_AT = 6;

    public static final long SPILLED = 1L << SPILLED_AT;
    public static final long SHIFT = 63;

    private SetWord() {}

    /** How far from the top a hash's bit lies. A shift by the word is one by its low six bits. */
    public static long placeOf(long hash, long word) {
        return hash >>> word & PLACES;
    }

    /** The entry of a hash, or 0 if its bit is clear. */
    public static long entryOf(long hash, long word) {
        long fromOwnBit = (word & BITS) << placeOf(hash, word);
        return ((word >>> FIRST_ENTRY_AT & MAX_ENTRY) + Long.bitCount(fromOwnBit) - 1) & fromOwnBit >> 63;
    }
}
