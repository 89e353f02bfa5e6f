package io.rowsieve.tests.fuzz;

import static io.rowsieve.tests.support.Columns.pick;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each fuzz target, without Jazzer, on its saved inputs and on a fixed set of damaged seeds. */
class ReplayTest {
    private static final String TARGETS = "io.rowsieve.tests.fuzz.FuzzTarget#all";

    @ParameterizedTest
    @MethodSource(TARGETS)
    void savedInputsDoNoHarm(FuzzTarget target) throws Exception {
        List<Path> inputs = target.savedInputs();
        assertFalse(inputs.isEmpty());
        for (Path input : inputs) {
            target.run(Files.readAllBytes(input));
        }
    }

    @ParameterizedTest
    @MethodSource(TARGETS)
    void seedsWholeAndDamaged(FuzzTarget target) throws Exception {
        List<byte[]> seeds = target.seeds();
        assertFalse(seeds.isEmpty());
        for (byte[] seed : seeds) {
            target.run(seed);
        }
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            byte[] seed = pick(random, seeds);
            byte[] damaged = Arrays.copyOf(seed, i % 8 == 0 ? random.nextInt(seed.length + 9) : seed.length);
            if (damaged.length > 0) {
                damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
            }
            target.run(damaged);
        }
    }
}
