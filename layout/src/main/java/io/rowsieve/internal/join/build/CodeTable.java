package io.rowsieve.internal.join.build;

import io.rowsieve.internal.hash.JoinHash;
import io.rowsieve.internal.join.CodeSink;
import java.util.Arrays;

/** Distinct codes, numbered as they came: a hash table with linear probing, at most a quarter full. */
final class CodeTable implements CodeStore {
    /** With two, a mispredicted second try made repeated keys take 1.7 times as long. */
    private static final int SLOTS_PER_ENTRY = 4;

    /** Of each entry that there is room for. */
    static final int BYTES_PER_ENTRY = Long.BYTES + SLOTS_PER_ENTRY * Integer.BYTES;

    static final int FULL = -1;

    private long[] codes;

    /** An entry plus 1, or 0. Entries of one code lie in ascending order. */
    private int[] slots;

    private int count;

    /** The capacity is a power of two. */
    CodeTable(int capacity) {
        codes = new long[capacity];
        slots = new int[SLOTS_PER_ENTRY * capacity];
    }

    int capacity() {
        return codes.length;
    }

    boolean isFull() {
        return count == codes.length;
    }

    /** By their entries. The array is the table's own, and may be longer. */
    long[] codes() {
        return codes;
    }

    /** Doubles the capacity if it then takes at most so many words. Returns whether it did. */
    boolean grow(int maxWords) {
        if (2L * codes.length * BYTES_PER_ENTRY > (long) maxWords * Long.BYTES) {
            return false;
        }
        codes = Arrays.copyOf(codes, 2 * codes.length);
        slots = new int[SLOTS_PER_ENTRY * codes.length];
        for (int entry = 0; entry < count; entry++) {
            int slot = homeOf(codes[entry]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = entry + 1;
        }
        return true;
    }

    /** The first entry of a code after a given one, which is -1 for none. If there is no such entry it is added. */
    int entryOf(long code, int after) {
        for (int slot = homeOf(code); ; slot = (slot + 1) & (slots.length - 1)) {
            int entry = slots[slot] - 1;
            if (entry < 0) {
                if (isFull()) {
                    return FULL;
                }
                codes[count] = code;
                slots[slot] = ++count;
                return count - 1;
            }
            if (codes[entry] == code && entry > after) {
                return entry;
            }
        }
    }

    @Override
    public int add(long[] more, int from, int to) {
        for (int i = from; i < to; i++) {
            if (entryOf(more[i], -1) == FULL) {
                return i;
            }
        }
        return to;
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public long bytesHeld() {
        return (long) codes.length * BYTES_PER_ENTRY;
    }

    @Override
    public void forEach(CodeSink receiver) {
        receiver.take(codes, count);
    }

    /** By other bits than a set's directory uses, or the codes of a stored set would crowd one end as they came. */
    private int homeOf(long code) {
        return (int) (JoinHash.spread(~code) >>> 32) & (slots.length - 1);
    }
}
