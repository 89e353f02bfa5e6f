package io.rowsieve.tests.fuzz;

import io.rowsieve.DeletionVector;
import io.rowsieve.Memory;
import io.rowsieve.tests.support.Builders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Bare Roaring bitmaps, 32- and 64-bit. */
public final class RoaringFuzzer {
    private RoaringFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        VectorWalks.check(() -> DeletionVector.wrapRoaring32(Memory.wrap(data)));
        VectorWalks.check(() -> DeletionVector.wrapRoaring64(Memory.wrap(data)));
    }

    public static List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (byte[] frame : frames()) {
            seeds.add(Arrays.copyOfRange(frame, 8, frame.length - 4));
            // The first bucket alone starts after the bucket count and its key.
            seeds.add(Arrays.copyOfRange(frame, 20, frame.length - 4));
        }
        return seeds;
    }

    /** An array, runs without and with an offset table, two buckets, and a bitset. */
    static List<byte[]> frames() {
        return Stream.of(
                        Builders.builderOf(1, 3, 64, 65, 200, 65_535, 65_536),
                        Builders.builderOf(3).addRange(10, 90).addRange(65_000, 66_000),
                        Builders.builderOf(7, 300_000).addRange(65_530, 200_000),
                        Builders.builderOf(5).addRange((1L << 32) - 9, (1L << 32) + 9),
                        Builders.builderOf(
                                LongStream.range(0, 4100).map(i -> 3 * i).toArray()))
                .map(builder -> builder.toFrame())
                .toList();
    }
}
