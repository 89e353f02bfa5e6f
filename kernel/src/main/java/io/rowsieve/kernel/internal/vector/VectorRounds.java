package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.kernel.internal.vector.Species.INTS;
import static io.rowsieve.kernel.internal.vector.Species.INT_LANES;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/**
 * Probes a Spark or ORC filter in rounds of one bit a row, and packs the survivors together when the rounds that remain
 * repay it. Testing and packing are separate loops: in one, each store's address waits for a test, and the next loads
 * for that store.
 */
final class VectorRounds {
    // Packing a row costs about a third of a round over a cached filter, by a profile at 256 bits.
    private static final int PACKS_PER_CACHED_ROUND = 3;

    // Beyond the L2 cache a fetch costs several times as much.
    private static final long CACHED_BYTES = 1 << 20;
    private static final int PACKS_PER_UNCACHED_ROUND = 30;

    private VectorRounds() {}

    static void probe(Lanes lanes, Capabilities cpu, FilterShape shape, Bytes bits, Chunk chunk) {
        int words = Masks.wordsFor(chunk.count);
        int roundCost = bits.size() > CACHED_BYTES ? PACKS_PER_UNCACHED_ROUND : PACKS_PER_CACHED_ROUND;
        int live = chunk.count;
        Masks.fill(chunk.alive, live);
        Masks.fill(chunk.verdicts, live);
        for (int left = shape.hashCount() - 1; left >= 0 && live > 0; left--) {
            lanes.nextPositions(shape, chunk.sums, chunk.steps, chunk.positions, live);
            bits.fetchBytes(chunk.positions, chunk.fetched, live);
            int failed = live - test(chunk.fetched, chunk.positions, chunk.verdicts, live);
            if ((long) failed * left * roundCost > live) {
                if (cpu.compressInstruction()) {
                    packByInstruction(chunk.sums, chunk.steps, chunk.verdicts, live);
                } else {
                    packByTable(chunk.sums, chunk.steps, chunk.verdicts, live);
                }
                live = lanes.masks().keepWhere(chunk.alive, 0, words, chunk.verdicts);
                Masks.fill(chunk.verdicts, live);
            }
        }
        lanes.masks().keepWhere(chunk.alive, 0, words, chunk.verdicts);
    }

    /** Clears the verdict of each row whose fetched bit is clear, and returns how many stay set. */
    private static int test(int[] fetched, int[] positions, long[] verdicts, int live) {
        int count = 0;
        for (int first = 0; first < live; first += Long.SIZE) {
            long passed = 0;
            for (int done = 0; done < Long.SIZE; done += INT_LANES) {
                IntVector bit = IntVector.fromArray(INTS, fetched, first + done)
                        .lanewise(
                                LSHR,
                                IntVector.fromArray(INTS, positions, first + done)
                                        .and(7));
                passed |= bit.lanewise(LSHL, 31).lt(0).toLong() << done;
            }
            passed &= verdicts[first >>> 6];
            verdicts[first >>> 6] = passed;
            count += Long.bitCount(passed);
        }
        return count;
    }

    private static void packByInstruction(int[] sums, int[] steps, long[] verdicts, int live) {
        int kept = 0;
        for (int first = 0; first < live; first += Long.SIZE) {
            long passed = verdicts[first >>> 6];
            for (int done = 0; done < Long.SIZE; done += INT_LANES) {
                int pattern = (int) (passed >>> done) & VectorMasks.LANE_BITS;
                IntVector sum = IntVector.fromArray(INTS, sums, first + done);
                IntVector step = IntVector.fromArray(INTS, steps, first + done);
                VectorMask<Integer> hits = VectorMask.fromLong(INTS, pattern);
                sum.compress(hits).intoArray(sums, kept);
                step.compress(hits).intoArray(steps, kept);
                kept += Integer.bitCount(pattern);
            }
        }
    }

    private static void packByTable(int[] sums, int[] steps, long[] verdicts, int live) {
        int kept = 0;
        for (int first = 0; first < live; first += Long.SIZE) {
            long passed = verdicts[first >>> 6];
            for (int done = 0; done < Long.SIZE; done += INT_LANES) {
                int pattern = (int) (passed >>> done) & VectorMasks.LANE_BITS;
                IntVector sum = IntVector.fromArray(INTS, sums, first + done);
                IntVector step = IntVector.fromArray(INTS, steps, first + done);
                IntVector order = IntVector.fromArray(INTS, VectorMasks.SET_BITS, pattern * INT_LANES);
                order.selectFrom(sum).intoArray(sums, kept);
                order.selectFrom(step).intoArray(steps, kept);
                kept += Integer.bitCount(pattern);
            }
        }
    }
}
