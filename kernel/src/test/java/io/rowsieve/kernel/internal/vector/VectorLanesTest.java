package io.rowsieve.kernel.internal.vector;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.BloomFormat;
import io.rowsieve.fallback.ScalarLanes;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.bloom.FilterShape;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The position loops against plain {@code %}, at sizes and sums that no filter of a test's size reaches. */
class VectorLanesTest {
    private static final int ROWS = 256;
    private static final int HASH_COUNT = 4;

    @ParameterizedTest
    @ValueSource(
            longs = {
                64,
                192,
                960,
                1024,
                1088,
                2112,
                65_472,
                65_600,
                95_872,
                7_298_496,
                16_777_280,
                1_073_741_760,
                1_073_741_888,
                2_147_483_584L,
                2_147_483_648L,
                2_147_483_712L,
                4_294_967_296L
            })
    void positionsAreExactRemainders(long bitSize) {
        for (Lanes lanes : List.of(new VectorLanes(Capabilities.current()), new ScalarLanes())) {
            for (BloomFormat format : List.of(BloomFormat.SPARK_V1, BloomFormat.SPARK_V2)) {
                FilterShape shape = new FilterShape(format, bitSize, HASH_COUNT, 0);
                for (int seed = 0; seed < 8 && shape.hasIntPositions(); seed++) {
                    checkPositions(lanes, shape, new Random(seed));
                }
            }
        }
    }

    private static void checkPositions(Lanes lanes, FilterShape shape, Random random) {
        int[] firsts = new int[ROWS];
        int[] seconds = new int[ROWS];
        for (int i = 0; i < ROWS; i++) {
            do {
                firsts[i] = awkward(random, shape.bitSize());
            } while (Math.abs((long) firsts[i]) <= HASH_COUNT);
            seconds[i] = awkward(random, shape.bitSize());
        }
        Chunk chunk = new Chunk();
        chunk.count = ROWS;
        int[] sums = chunk.sums;
        int[] steps = chunk.steps;
        System.arraycopy(firsts, 0, sums, 0, ROWS);
        System.arraycopy(seconds, 0, steps, 0, ROWS);
        boolean v2 = shape.hasWideSums();
        assertTrue(!v2 || lanes.startV2(shape, chunk));
        int[] positions = new int[ROWS];
        for (int round = 1; round <= HASH_COUNT; round++) {
            lanes.nextPositions(shape, sums, steps, positions, ROWS);
            for (int i = 0; i < ROWS; i++) {
                int wrapped = firsts[i] + round * seconds[i];
                long sum = v2 ? firsts[i] * 2147483647L + (long) round * seconds[i] : wrapped;
                assertEquals((sum < 0 ? ~sum : sum) % shape.bitSize(), positions[i] ^ 56);
                int folded = wrapped ^ wrapped >> 31;
                assertEquals(folded % shape.bitSize(), shape.reduceInt(folded));
            }
        }
    }

    /** Extremes, and neighbours of the multiples and half-multiples where an estimated quotient tips over. */
    private static int awkward(Random random, long bitSize) {
        int nudge = random.nextInt(3) - 1;
        long multiple = random.nextInt() / bitSize * bitSize;
        return switch (random.nextInt(5)) {
            case 0 -> Integer.MIN_VALUE + nudge;
            case 1 -> nudge;
            case 2 -> (int) multiple + nudge;
            case 3 -> (int) (multiple + bitSize / 2) + nudge;
            default -> random.nextInt();
        };
    }
}
