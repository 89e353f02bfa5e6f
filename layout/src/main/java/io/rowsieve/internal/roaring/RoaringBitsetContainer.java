package io.rowsieve.internal.roaring;

import io.rowsieve.internal.memory.Bytes;
import java.util.function.LongConsumer;

/** A container with one bit for each of the 65,536 values. */
public final class RoaringBitsetContainer implements RoaringContainer {
    public static final RoaringContainer INSTANCE = new RoaringBitsetContainer();
    private static final int WORDS = SPAN / Long.SIZE;

    private RoaringBitsetContainer() {}

    @Override
    public int byteSize(Bytes bytes, long at, int cardinality) {
        return WORDS * Long.BYTES;
    }

    static boolean contains(Bytes bytes, long at, int value) {
        return (word(bytes, at, value >>> 6) >>> value & 1) != 0;
    }

    @Override
    public int first(Bytes bytes, long at, int cardinality, int from, int to) {
        for (int index = from >>> 6; index <= (to - 1) >>> 6; index++) {
            long word = clippedWord(bytes, at, index, from, to);
            if (word != 0) {
                return index * Long.SIZE + Long.numberOfTrailingZeros(word);
            }
        }
        return to;
    }

    @Override
    public int last(Bytes bytes, long at, int cardinality) {
        for (int index = WORDS - 1; index >= 0; index--) {
            long word = word(bytes, at, index);
            if (word != 0) {
                return (index + 1) * Long.SIZE - 1 - Long.numberOfLeadingZeros(word);
            }
        }
        throw RoaringBytes.malformed(at, "a bitset container has no bit set");
    }

    @Override
    public int count(Bytes bytes, long at, int cardinality, int from, int to) {
        int count = 0;
        for (int index = from >>> 6; index <= (to - 1) >>> 6; index++) {
            count += Long.bitCount(clippedWord(bytes, at, index, from, to));
        }
        return count;
    }

    @Override
    public void forEach(Bytes bytes, long at, int cardinality, int from, int to, long base, LongConsumer consumer) {
        for (int index = from >>> 6; index <= (to - 1) >>> 6; index++) {
            long wordBase = base + (long) index * Long.SIZE;
            for (long word = clippedWord(bytes, at, index, from, to); word != 0; word &= word - 1) {
                consumer.accept(wordBase + Long.numberOfTrailingZeros(word));
            }
        }
    }

    @Override
    public void mark(Bytes bytes, long at, int cardinality, int from, int to, long[] mask, int row, WalkState state) {
        // The range's words go between two zero words, so that the loop needs no case for either end.
        int count = ((to - 1) >>> 6) - (from >>> 6) + 1;
        long[] words = state.words(count + 2);
        bytes.getLongs(at + (long) Long.BYTES * (from >>> 6), words, 1, count);
        words[0] = 0;
        words[1] &= -1L << from;
        words[count] &= -1L >>> -to;
        words[count + 1] = 0;

        int firstTarget = row >>> 6;
        int targets = ((row + (to - from) - 1) >>> 6) - firstTarget + 1;
        int sourceBit = Long.SIZE + (from & 63) - (row & 63);
        state.lanes.markWords(words, sourceBit, mask, firstTarget, targets);
    }

    @Override
    public int validate(Bytes bytes, long at, int cardinality) {
        return count(bytes, at, cardinality, 0, SPAN);
    }

    private static long word(Bytes bytes, long at, int index) {
        return bytes.getLong(at + (long) Long.BYTES * index);
    }

    private static long clippedWord(Bytes bytes, long at, int index, int from, int to) {
        long word = word(bytes, at, index);
        if (index == from >>> 6) {
            word &= -1L << from;
        }
        if (index == (to - 1) >>> 6) {
            word &= -1L >>> -to;
        }
        return word;
    }
}
