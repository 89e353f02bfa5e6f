package io.rowsieve.kernel.internal.vector;

import static io.rowsieve.kernel.internal.vector.Species.INTS;
import static io.rowsieve.kernel.internal.vector.Species.INT_LANES;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;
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

    // A round costs 70 ns however few its rows are (Ice Lake), which is as much as 100 fetches that could be spared.
    private static final int MAX_BITS_AT_ONCE = 512;

    // Beyond L2, with 7 hashes and 1 to 36 MB, rounds were quicker at 64 rows, about level at 32, and no gain at 17.
    private static final int MAX_UNCACHED_BITS_AT_ONCE = 160;

    private VectorRounds() {}

    static void probe(Lanes lanes, Capabilities cpu, FilterShape shape, Bytes bits, Chunk chunk) {
        boolean cached = bits.size() <= CACHED_BYTES;
        int maxAtOnce = cached ? MAX_BITS_AT_ONCE : MAX_UNCACHED_BITS_AT_ONCE;
        if (chunk.count <= Long.SIZE && chunk.count * shape.hashCount() <= maxAtOnce) {
            probeAtOnce(lanes, shape, bits, chunk);
            return;
        }
        int words = Masks.wordsFor(chunk.count);
        int roundCost = cached ? PACKS_PER_CACHED_ROUND : PACKS_PER_UNCACHED_ROUND;
        int live = chunk.count;
        Masks.fill(chunk.alive, live);
        Masks.fill(chunk.verdicts, live);
        for (int left = shape.hashCount() - 1; left >= 0 && live > 0; left--) {
            lanes.nextPositions(shape, chunk.sums, chunk.steps, chunk.positions, live);
            bits.fetchBytes(chunk.positions, chunk.fetched, live);
            int failed = live - test(chunk.fetched, chunk.positions, chunk.verdicts, live);
            if ((long) failed * left * roundCost > live) {
                if (cpu.avx512()) {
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

    /** Lays the rounds of a few rows end to end, so that one fetch and one test serve them all. */
    private static void probeAtOnce(Lanes lanes, FilterShape shape, Bytes bits, Chunk chunk) {
        int count = chunk.count;
        int total = count * shape.hashCount();
        boolean wraps = shape.hasWideSums() && !shape.isMasked();
        layOutRounds(chunk, total, wraps ? (int) shape.bitSize() : 0, chunk.slots, chunk.passed);
        lanes.nextPositions(shape, chunk.slots, chunk.passed, chunk.positions, total);
        bits.fetchBytes(chunk.positions, chunk.fetched, total);
        Arrays.fill(chunk.verdicts, 0, MAX_BITS_AT_ONCE / Long.SIZE, -1L);
        test(chunk.fetched, chunk.positions, chunk.verdicts, total);
        long alive = -1L;
        for (int at = 0; at < total; at += count) {
            alive &= Masks.wordAt(chunk.verdicts, at);
        }
        chunk.alive[0] = alive;
    }

    /**
     * Writes the sums that each round starts from, and their steps. A sum that falls below 0 gains {@code wrap}. The
     * last vector of rows goes first, since its stale lanes land on the first rows of the next round.
     */
    private static void layOutRounds(Chunk chunk, int total, int wrap, int[] allSums, int[] allSteps) {
        int count = chunk.count;
        for (int i = (count - 1) & -INT_LANES; i >= 0; i -= INT_LANES) {
            IntVector sum = IntVector.fromArray(INTS, chunk.sums, i);
            IntVector step = IntVector.fromArray(INTS, chunk.steps, i);
            for (int at = i; at < total; at += count) {
                sum.intoArray(allSums, at);
                step.intoArray(allSteps, at);
                sum = sum.add(step);
                sum = sum.add(sum.lanewise(ASHR, 31).and(wrap));
            }
        }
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
