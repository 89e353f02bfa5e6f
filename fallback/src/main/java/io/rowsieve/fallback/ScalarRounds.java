package io.rowsieve.fallback;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;

/**
 * Probes a Spark or ORC filter in rounds of one bit a row, without a compress instruction. Packing the survivors
 * together then costs more than a round, so it is done only when the rounds that remain repay it.
 */
final class ScalarRounds {
    // Beyond the L2 cache a fetch costs several times as much, so packing pays sooner.
    private static final long CACHED_BYTES = 2 << 20;
    private static final int UNCACHED_COST = 12;

    // In rounds over a cached filter, from a profile on JDK 17.
    private static final int PACK_COST = 2;

    private ScalarRounds() {}

    static void probe(FilterShape shape, Bytes bits, Chunk chunk) {
        int live = chunk.count;
        boolean packed = false;
        int roundCost = bits.size() > CACHED_BYTES ? UNCACHED_COST : 1;
        Arrays.fill(chunk.passed, 0, live, 1);
        for (int left = shape.hashCount() - 1; left >= 0 && live > 0; left--) {
            ScalarPositions.next(shape, chunk.sums, chunk.steps, chunk.positions, live);
            bits.fetchBytes(chunk.positions, chunk.fetched, live);
            test(chunk.fetched, chunk.positions, chunk.passed, live);
            long saving = (long) left * roundCost; // for each row that has failed
            if (saving > PACK_COST && saving * (live - sum(chunk.passed, live)) > (long) PACK_COST * live) {
                live = pack(chunk, packed ? chunk.slots : Ascending.INTS, live);
                packed = true;
            }
        }
        toMask(chunk, packed ? chunk.slots : Ascending.INTS, live);
    }

    private static void test(int[] fetched, int[] positions, int[] passed, int live) {
        for (int i = 0; i < live; i++) {
            // Shifts by 4, 2 and 1 as the position's bits say: JDK 17 vectorizes no shift whose count varies.
            int position = positions[i];
            int bits = fetched[i];
            bits ^= (bits ^ bits >> 4) & position << 29 >> 31;
            bits ^= (bits ^ bits >> 2) & position << 30 >> 31;
            passed[i] &= bits ^ ((bits ^ bits >> 1) & position);
        }
    }

    private static int sum(int[] passed, int live) {
        int count = 0;
        for (int i = 0; i < live; i++) {
            count += passed[i];
        }
        return count;
    }

    private static int pack(Chunk chunk, int[] oldSlots, int live) {
        int[] passed = chunk.passed;
        int[] sums = chunk.sums;
        int[] steps = chunk.steps;
        int[] slots = chunk.slots;
        int[] survivors = chunk.positions;
        int kept = 0;
        for (int i = 0; i < live; i++) {
            survivors[kept] = i;
            kept += passed[i];
        }
        for (int i = 0; i < kept; i++) {
            int from = survivors[i];
            sums[i] = sums[from];
            steps[i] = steps[from];
            slots[i] = oldSlots[from];
        }
        Arrays.fill(passed, 0, kept, 1);
        return kept;
    }

    /** Sets {@code chunk.alive} from the verdicts in {@code chunk.passed}, of the rows in these slots. */
    static void toMask(Chunk chunk, int[] slots, int live) {
        byte[] flags = chunk.flags;
        int[] passed = chunk.passed;
        int words = Masks.wordsFor(chunk.count);
        Arrays.fill(flags, 0, words * Long.SIZE, (byte) 0);
        for (int i = 0; i < live; i++) {
            flags[slots[i]] = (byte) passed[i];
        }
        Masks.fromLowBits(flags, chunk.alive, chunk.count);
    }
}
