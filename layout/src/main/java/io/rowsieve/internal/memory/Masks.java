package io.rowsieve.internal.memory;

import java.util.Arrays;

/** Bit masks in {@code long[]}: bit {@code i} is bit {@code i & 63} of word {@code i >>> 6}. */
public final class Masks {
    private Masks() {}

    public static int wordsFor(int bits) {
        return (bits + 63) >>> 6;
    }

    public static int count(long[] mask, int fromWord, int toWord) {
        int count = 0;
        for (int word = fromWord; word < toWord; word++) {
            count += Long.bitCount(mask[word]);
        }
        return count;
    }

    public static long countAll(long[] mask) {
        long count = 0;
        for (long word : mask) {
            count += Long.bitCount(word);
        }
        return count;
    }

    /** The number of runs of set bits in words {@code [fromWord, toWord)}. */
    public static int countRuns(long[] mask, int fromWord, int toWord) {
        int runs = 0;
        long carry = 0;
        for (int word = fromWord; word < toWord; word++) {
            runs += Long.bitCount(mask[word] & ~(mask[word] << 1 | carry));
            carry = mask[word] >>> 63;
        }
        return runs;
    }

    /** The first bit from the given one on that is set, or that is clear; else the first bit of {@code toWord}. */
    public static int next(long[] mask, int from, int toWord, boolean set) {
        long flip = set ? 0 : -1L;
        long wanted = -1L << from;
        for (int word = from >>> 6; word < toWord; word++, wanted = -1L) {
            long found = (mask[word] ^ flip) & wanted;
            if (found != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(found);
            }
        }
        return toWord * Long.SIZE;
    }

    public static boolean get(long[] mask, int bit) {
        return (mask[bit >>> 6] >>> bit & 1) != 0;
    }

    public static void clear(long[] mask, int bit) {
        mask[bit >>> 6] &= ~(1L << bit);
    }

    public static void set(long[] mask, int bit, boolean value) {
        mask[bit >>> 6] = (mask[bit >>> 6] & ~(1L << bit)) | (value ? 1L : 0L) << bit;
    }

    /** The 64 bits from the given one on. The word after that bit's must exist. */
    public static long wordAt(long[] mask, int bit) {
        // Two shifts, since a shift by 64 would be one by 0.
        return mask[bit >>> 6] >>> bit | mask[(bit >>> 6) + 1] << 1 << ~bit;
    }

    /** Up to 64 booleans as bits, the first lowest. */
    public static long wordOf(boolean[] flags, int from, int count) {
        long word = 0;
        for (int i = count - 1; i >= 0; i--) {
            word = 2 * word + (flags[from + i] ? 1 : 0);
        }
        return word;
    }

    /** The same of bytes: a bit is set for each that is not 0. */
    public static long wordOf(Bytes flags, long from, int count) {
        long word = 0;
        int done = 0;
        for (; done + Long.BYTES <= count; done += Long.BYTES) {
            // Carry any bit of a byte to its top, and let a product gather the eight top bits.
            long eight = flags.getLong(from + done);
            long tops = (((eight & 0x7f7f7f7f7f7f7f7fL) + 0x7f7f7f7f7f7f7f7fL) | eight) & 0x8080808080808080L;
            word |= ((tops >>> 7) * 0x0102040810204080L) >>> 56 << done;
        }
        for (; done < count; done++) {
            word |= (flags.getByte(from + done) != 0 ? 1L : 0L) << done;
        }
        return word;
    }

    /** Makes a mask of the lowest bit of each flag, in whole words. */
    public static void fromLowBits(byte[] flags, long[] mask, int count) {
        for (int word = 0; word < wordsFor(count); word++) {
            long bits = 0;
            for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                // The product gathers the low bits of eight bytes in its top byte.
                long eight = LittleEndian.getLong(flags, word * Long.SIZE + shift) & 0x0101010101010101L;
                bits |= (eight * 0x0102040810204080L) >>> 56 << shift;
            }
            mask[word] = bits;
        }
    }

    /** Writes the index of each set bit in words {@code [fromWord, toWord)} to the target, from {@code first} on. */
    public static void listSetBits(long[] mask, int fromWord, int toWord, int[] target, int first) {
        int at = first;
        for (int word = fromWord; word < toWord; word++) {
            for (long rest = mask[word]; rest != 0; rest &= rest - 1) {
                target[at++] = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
            }
        }
    }

    /** For each pattern of {@code width} bits, {@code width} entries that start with the indexes of its set bits. */
    public static int[] setBitsTable(int width) {
        int[] table = new int[width * (1 << width)];
        for (int pattern = 0; pattern < 1 << width; pattern++) {
            listSetBits(new long[] {pattern}, 0, 1, table, pattern * width);
        }
        return table;
    }

    /** Sets the first {@code bits} bits, and clears the rest of their last word. */
    public static void fill(long[] mask, int bits) {
        Arrays.fill(mask, 0, wordsFor(bits), -1L);
        trim(mask, bits);
    }

    /** Clears what follows the first {@code bits} bits in their last word. */
    private static void trim(long[] mask, int bits) {
        if ((bits & 63) != 0) {
            mask[bits >>> 6] &= (1L << bits) - 1;
        }
    }

    /** Sets bit {@code i} of the target to bit {@code indexes[i]} of the source, for {@code count} bits. */
    public static void gather(long[] source, long[] indexes, int count, long[] target) {
        for (int from = 0; from < count; from += Long.SIZE) {
            target[from >>> 6] = gatherWord(source, 0, indexes, from, Math.min(from + Long.SIZE, count));
        }
    }

    /** The bits {@code indexes[i] - base} of the source, for up to 64 values of {@code i}, lowest first. */
    public static long gatherWord(long[] source, long base, long[] indexes, int from, int to) {
        long word = 0;
        for (int i = to - 1; i >= from; i--) {
            int bit = (int) (indexes[i] - base);
            word = 2 * word + (source[bit >>> 6] >>> bit & 1);
        }
        return word;
    }

    /** Flips the first {@code bits} bits, clears the rest of their last word, and returns how many are set. */
    public static int invert(long[] mask, int bits) {
        int wholeWords = bits >>> 6;
        int count = 0;
        for (int word = 0; word < wholeWords; word++) {
            mask[word] = ~mask[word];
            count += Long.bitCount(mask[word]);
        }
        if ((bits & 63) != 0) {
            mask[wholeWords] = ~mask[wholeWords] & ((1L << bits) - 1);
            count += Long.bitCount(mask[wholeWords]);
        }
        return count;
    }

    /** Clears those of the mask's first {@code bits} bits that the other has, and returns how many were set. */
    public static int andNot(long[] mask, int bits, long[] other) {
        int cleared = 0;
        for (int word = 0; word < wordsFor(bits); word++) {
            long both = mask[word] & other[word];
            mask[word] ^= both;
            cleared += Long.bitCount(both);
        }
        return cleared;
    }

    /** ANDs words {@code [fromWord, toWord)} with the other's first words, and returns whether a bit stays set. */
    public static boolean and(long[] mask, int fromWord, int toWord, long[] other) {
        long any = 0;
        for (int word = fromWord; word < toWord; word++) {
            mask[word] &= other[word - fromWord];
            any |= mask[word];
        }
        return any != 0;
    }

    /** ANDs the first {@code bits} bits of the mask with a bitmap, touching no byte that holds none of its bits. */
    public static void and(long[] mask, int bits, Bytes bitmap, long bitOffset) {
        long offset = bitOffset >>> 3;
        int shift = (int) (bitOffset & 7);
        int wholeWords = bits >>> 6;
        for (int word = 0; word < wholeWords; word++, offset += Long.BYTES) {
            long value = bitmap.getLong(offset) >>> shift;
            if (shift != 0) {
                value |= (long) bitmap.getByte(offset + Long.BYTES) << -shift;
            }
            mask[word] &= value;
        }
        int tailBits = bits & 63;
        if (tailBits != 0) {
            long value = (bitmap.getByte(offset) & 0xffL) >>> shift;
            for (int filled = 8 - shift; filled < tailBits; filled += 8) {
                value |= (bitmap.getByte(++offset) & 0xffL) << filled;
            }
            mask[wholeWords] &= value;
        }
    }
}
