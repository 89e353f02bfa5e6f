package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.kernel.internal.vector.Species.INTS;
import static io.rowsieve.kernel.internal.vector.Species.INT_LANES;
import static jdk.incubator.vector.VectorOperators.ASHR;

import io.rowsieve.fallback.ScalarMasks;
import io.rowsieve.internal.memory.Masks;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/** The loops that narrow masks, and that turn them into row ids. */
final class VectorMasks extends ScalarMasks {
    static final int LANE_BITS = (1 << INT_LANES) - 1;

    /** With 16 lanes the table of permutations would take 4 MiB. */
    private static final boolean HAS_TABLE = INT_LANES <= 8;

    static final int[] SET_BITS = HAS_TABLE ? Masks.setBitsTable(INT_LANES) : new int[0];

    private static final IntVector LANE_INDEXES = IntVector.zero(INTS).addIndex(1);

    // A word costs the vector loop about as much as this many rows cost the scalar one.
    private static final int MIN_ROWS_PER_WORD = 2;

    private final Capabilities cpu;

    VectorMasks(Capabilities cpu) {
        this.cpu = cpu;
    }

    /** Whether there is either an instruction or a table to compress with. */
    static boolean canCompress(Capabilities cpu) {
        return HAS_TABLE || cpu.avx512();
    }

    @Override
    public int keepWhere(long[] mask, int fromWord, int toWord, long[] verdicts) {
        int kept = 0;
        int word = fromWord;
        // Full words need no expanding, which Zen 2 does in microcode: a third of a probe there. They get a loop of
        // their own, since a test inside the other one gained nothing where full and partial words mix.
        for (; word < toWord && mask[word] == -1L; word++) {
            mask[word] = verdicts[word - fromWord];
            kept += Long.bitCount(mask[word]);
        }
        for (int used = (word - fromWord) * Long.SIZE; word < toWord; word++) {
            long selected = mask[word];
            long passed = Long.expand(Masks.wordAt(verdicts, used), selected);
            used += Long.bitCount(selected);
            kept += Long.bitCount(passed);
            mask[word] = passed;
        }
        return kept;
    }

    @Override
    public int markValues(char[] values, int count, int from, int to, long[] mask, int row, byte[] flags) {
        return VectorMarks.mark(cpu, values, count, from, to, mask, row, flags);
    }

    @Override
    public void toRowIds(long[] mask, int fromWord, int toWord, int count, int[] target) {
        if (count < Long.SIZE || count < (toWord - fromWord) * MIN_ROWS_PER_WORD || !canCompress(cpu)) {
            super.toRowIds(mask, fromWord, toWord, count, target);
            return;
        }
        // Each store writes a whole vector, so where the array has no room for that the last rows go one by one.
        int vectorEnd = toWord;
        int inVectors = count;
        while (target.length - inVectors < INT_LANES) {
            inVectors -= Long.bitCount(mask[--vectorEnd]);
        }
        if (cpu.avx512()) {
            compressRowIds(mask, fromWord, vectorEnd, inVectors, target);
        } else {
            lookUpRowIds(mask, fromWord, vectorEnd, inVectors, target);
        }
        Masks.listSetBits(mask, vectorEnd, toWord, target, inVectors);
    }

    /**
     * What the last stores cover past the count is put back. The stores are unaligned, since Java cannot learn an
     * array's alignment.
     */
    private static void compressRowIds(long[] mask, int fromWord, int toWord, int count, int[] target) {
        IntVector beyond = IntVector.fromArray(INTS, target, count);
        int at = 0;
        IntVector rows = LANE_INDEXES.add(fromWord * Long.SIZE);
        for (int word = fromWord; word < toWord; word++) {
            long bits = mask[word];
            for (int done = 0; done < Long.SIZE; done += INT_LANES) {
                // Counting from the word's start keeps each store from waiting for the one before.
                rows.compress(VectorMask.fromLong(INTS, bits >>> done))
                        .intoArray(target, at + Long.bitCount(bits & ((1L << done) - 1)));
                rows = rows.add(INT_LANES);
            }
            at += Long.bitCount(bits);
        }
        beyond.intoArray(target, count);
    }

    private static void lookUpRowIds(long[] mask, int fromWord, int toWord, int count, int[] target) {
        IntVector beyond = IntVector.fromArray(INTS, target, count);
        int at = 0;
        for (int word = fromWord; word < toWord; word++) {
            long bits = mask[word];
            int first = word * Long.SIZE;
            if (Long.bitCount(bits) >= Long.SIZE - 1) {
                // Counting past one gap needs no table: 30% quicker at 0.5% deleted, and then bound by the stores.
                IntVector rows = LANE_INDEXES.add(first);
                IntVector before = IntVector.broadcast(INTS, first + Long.numberOfTrailingZeros(~bits) - 1);
                for (int done = 0; done < Long.SIZE; done += INT_LANES) {
                    rows.sub(before.sub(rows).lanewise(ASHR, 31)).intoArray(target, at + done);
                    rows = rows.add(INT_LANES);
                }
                at += Long.bitCount(bits);
                continue;
            }
            IntVector base = IntVector.broadcast(INTS, first);
            for (int done = 0; done < Long.SIZE; done += INT_LANES) {
                int pattern = (int) (bits >>> done) & LANE_BITS;
                IntVector.fromArray(INTS, SET_BITS, pattern * INT_LANES)
                        .add(base)
                        .intoArray(target, at);
                at += Integer.bitCount(pattern);
                base = base.add(INT_LANES);
            }
        }
        beyond.intoArray(target, count);
    }
}
