package io.rowsieve.tests.support;

import java.util.Random;
import java.util.stream.LongStream;

/** A set of positions with every kind of container, and range ends aimed at its edges. */
public final class RandomPositions {
    private static final int BLOCK = 1 << 16;
    /** Neighbouring containers around 2^16, 2^31 and 2^32, then absent containers and an absent bucket. */
    private static final long[] BLOCKS = {0, 1, 2, 5, 32_767, 32_768, 65_535, 65_536, 3 * 65_536 + 1};

    private static final int[] EDGES = {0, 0, 64, 128, 32_768, BLOCK - 64, BLOCK};

    /** Ascending and distinct. */
    public final long[] positions;

    private final Random random;

    public RandomPositions(Random random, boolean fits32Bits) {
        this.random = random;
        LongStream.Builder all = LongStream.builder();
        int presentInFour = random.nextInt(4) + 1;
        for (long block : BLOCKS) {
            if (random.nextInt(4) < presentInFour && !(fits32Bits && block >= BLOCK)) {
                fill(block * BLOCK, all);
            }
        }
        positions = all.build().toArray();
    }

    /** A position at or near an edge, a deleted position or the last one, or anywhere in a block. */
    public long aim() {
        long block = BLOCKS[random.nextInt(BLOCKS.length)] * BLOCK;
        long target = switch (positions.length == 0 ? 3 : random.nextInt(6)) {
            case 0 -> positions[random.nextInt(positions.length)];
            case 1 -> positions[positions.length - 1];
            case 2 -> block + random.nextInt(BLOCK);
            default -> block + EDGES[random.nextInt(EDGES.length)];
        };
        return Math.max(0, target + random.nextInt(3) - 1);
    }

    /** A batch size: mostly every tail length, sometimes the usual batch or several containers. */
    public int size() {
        return switch (random.nextInt(12)) {
            case 0 -> BLOCK + random.nextInt(BLOCK + 2);
            case 1, 2, 3 -> 5000;
            case 4 -> 64 * random.nextInt(40);
            default -> random.nextInt(200);
        };
    }

    private void fill(long base, LongStream.Builder out) {
        switch (random.nextInt(9)) {
            case 0 -> scatter(base, 0, BLOCK, 20_000, out);
            case 1, 2 -> scatter(base, 0, BLOCK, 17 + random.nextInt(200), out);
            case 3, 4 -> scatter(base, 0, BLOCK, 3 + random.nextInt(12), out);
            // An array far from evenly spread.
            case 5 -> scatter(base, BLOCK - 7000, BLOCK, 2, out);
            case 6 ->
                LongStream.range(base, base + (random.nextInt(3) == 0 ? BLOCK : 70))
                        .forEach(out);
            default -> runs(base, 2 + random.nextInt(random.nextBoolean() ? 30 : 3000), out);
        }
    }

    private void scatter(long base, int from, int to, int meanGap, LongStream.Builder out) {
        int value = from + random.nextInt(2);
        for (; value < to - 1; value += 1 + random.nextInt(2 * meanGap - 1)) {
            out.add(base + value);
        }
        if (random.nextBoolean()) {
            out.add(base + to - 1);
        }
    }

    private void runs(long base, int longest, LongStream.Builder out) {
        for (int start = random.nextInt(2); start < BLOCK; ) {
            int end = Math.min(BLOCK, start + 1 + random.nextInt(longest));
            LongStream.range(base + start, base + end).forEach(out);
            start = end + 1 + random.nextInt(6 * longest);
        }
    }
}
