package io.rowsieve.fallback;

import io.rowsieve.internal.memory.MaskLanes;
import io.rowsieve.internal.memory.Masks;

/** The mask loops in plain Java. The vector loops extend it, and leave to it what they would not do faster. */
public class ScalarMasks implements MaskLanes {
    public ScalarMasks() {}

    @Override
    public int keepWhere(long[] mask, int fromWord, int toWord, long[] verdicts) {
        int used = 0;
        int kept = 0;
        for (int word = fromWord; word < toWord; word++) {
            long rest = mask[word];
            long next = Masks.wordAt(verdicts, used);
            used += Long.bitCount(rest);
            long passed = next;
            if (rest != -1L) {
                for (passed = 0; rest != 0; rest &= rest - 1, next >>>= 1) {
                    passed |= rest & -rest & -(next & 1);
                }
            }
            mask[word] = passed;
            kept += Long.bitCount(passed);
        }
        return kept;
    }

    @Override
    public void toRowIds(long[] mask, int fromWord, int toWord, int count, int[] target) {
        ScalarRowIds.list(mask, fromWord, toWord, count, target);
    }

    @Override
    public int markValues(char[] values, int count, int from, int to, long[] mask, int row, byte[] flags) {
        int span = to - from;
        for (int i = 0; i < count; i++) {
            int offset = values[i] - from;
            if (offset < 0 || offset >= span) {
                return i;
            }
            mask[(row + offset) >>> 6] |= 1L << (row + offset);
        }
        return count;
    }

    @Override
    public void markWords(long[] source, int sourceBit, long[] mask, int fromWord, int count) {
        int first = sourceBit >>> 6;
        int shift = sourceBit & 63;
        for (int i = 0; i < count; i++) {
            // Two shifts to the left, because Java takes a shift by 64 for a shift by 0.
            mask[fromWord + i] |= (source[first + i] >>> shift) | (source[first + i + 1] << 1 << (63 - shift));
        }
    }
}
