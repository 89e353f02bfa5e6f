package io.rowsieve.kernel.internal.segment;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.fallback.ScalarLanes;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.memory.MaskLanes;
import io.rowsieve.kernel.internal.vector.Capabilities;
import io.rowsieve.kernel.internal.vector.Species;
import io.rowsieve.kernel.internal.vector.VectorLanes;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each vector loop beside its scalar twin, under every combination of capabilities, so that the gates of other CPUs
 * are tested on this one. The build runs it once at each width.
 */
class TwinLoopsTest {
    private static final Lanes SCALAR = new ScalarLanes();

    /** Less than a vector, whole vectors, around a word, and several words with and without a tail. */
    private static final int[] COUNTS = {1, 16, 63, 65, 192, 201};

    static List<Capabilities> combinations() {
        return IntStream.range(0, 32)
                .mapToObj(bits -> new Capabilities(
                        (bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0, (bits & 16) != 0))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("combinations")
    void eachLoopEqualsItsScalarTwin(Capabilities cpu) {
        // The superclass alone meets native memory as it would on a JDK without segments.
        for (Lanes vectors : List.of(new SegmentLanes(cpu), new VectorLanes(cpu))) {
            LoopTrial.BY_LOOP.forEach((name, loop) -> {
                for (int count : COUNTS) {
                    long seed = 1000L * combinations().indexOf(cpu) + count;
                    assertArrayEquals(
                            new LoopTrial(SCALAR, new Random(seed), count).run(loop),
                            new LoopTrial(vectors, new Random(seed), count).run(loop),
                            name + " of " + vectors.getClass().getSimpleName() + " on " + count + " rows");
                }
            });
        }
        assertTrue(SelfCheck.agree(new SegmentLanes(cpu), SCALAR), "the loops together");
    }

    @Test
    void noLoopIsLeftOut() {
        Set<String> loops = Stream.of(Lanes.class, MaskLanes.class)
                .flatMap(type -> Arrays.stream(type.getMethods()))
                .map(Method::getName)
                .collect(Collectors.toCollection(TreeSet::new));
        loops.removeAll(List.of("masks", "chunkRows"));
        assertEquals(loops, LoopTrial.BY_LOOP.keySet());
    }

    @Test
    void thisRunHasTheWidthItIsMeantTo() {
        assertEquals(Integer.getInteger("rowsieve.vectorBits", Species.BITS), Species.INTS.vectorBitSize());
    }
}
