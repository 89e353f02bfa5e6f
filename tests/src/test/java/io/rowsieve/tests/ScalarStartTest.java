package io.rowsieve.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rowsieve.Allocator;
import io.rowsieve.Backend;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.fallback.ScalarLanes;
import io.rowsieve.internal.Backends;
import io.rowsieve.internal.ScalarStart;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.tests.support.ChildJvm;
import io.rowsieve.tests.support.RandomRows;
import io.rowsieve.tests.support.UpstreamFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A JVM starts on the scalar loops, and moves to the chosen ones by itself. */
@Tag("once")
class ScalarStartTest {
    private static final String MODULE = "--add-modules=jdk.incubator.vector";

    private final Lanes scalar = new ScalarLanes();
    private final Lanes chosen = new ScalarLanes();

    @Test
    void theCallThatPassesTheLimitSwitches() {
        ScalarStart start = new ScalarStart(scalar, 100, () -> chosen);
        assertSame(scalar, start.lanesFor(60));
        assertSame(scalar, start.lanesFor(40));
        assertSame(chosen, start.lanesFor(1));
        assertSame(chosen, start.lanesFor(0));
    }

    @Test
    void saysWhichLanesComeNextAndCanBeEnded() {
        ScalarStart start = new ScalarStart(scalar, 100, () -> chosen);
        assertTrue(start.givesScalar());
        start.end();
        assertFalse(start.givesScalar());
        assertSame(chosen, start.lanesFor(1));
    }

    @Test
    void otherThreadsGoOnWhileOneLoads() {
        CompletableFuture<Void> loading = new CompletableFuture<>();
        CompletableFuture<Lanes> loaded = new CompletableFuture<>();
        AtomicInteger loads = new AtomicInteger();
        ScalarStart start = new ScalarStart(scalar, 0, () -> {
            loads.incrementAndGet();
            loading.complete(null);
            return loaded.join();
        });
        CompletableFuture<Lanes> first =
                CompletableFuture.supplyAsync(() -> start.lanesFor(1), task -> new Thread(task).start());
        loading.join();
        assertSame(scalar, start.lanesFor(1));
        loaded.complete(chosen);
        assertSame(chosen, first.join());
        assertSame(chosen, start.lanesFor(1));
        assertEquals(1, loads.get());
    }

    @Test
    void forcedVectorsRunFromTheFirstRow() {
        String output = ChildJvm.run(FirstRow.class, List.of(MODULE, "-Drowsieve.backend=vector"));
        assertTrue(output.contains("first row on SegmentLanes, vectors true"), output);
    }

    @Test
    void aShortJobLoadsNothingOfTheVectorApi() {
        String output = ChildJvm.run(FirstRow.class, List.of(MODULE, "-verbose:class"));
        assertTrue(output.contains("first row on ScalarLanes, vectors false"), output);
        assertFalse(output.contains(" jdk.incubator.vector."));
        assertFalse(output.contains(" java.lang.management."));
    }

    @Test
    void threadsLoseNoRowAcrossTheSwitch() {
        String output = ChildJvm.run(AcrossTheSwitch.class, List.of(MODULE));
        assumeTrue(!output.contains("backend scalar"), "this CPU gets no vectors");
        assertTrue(output.contains("backend vector") && output.contains("all threads switched"), output);
    }

    static final class FirstRow {
        private FirstRow() {}

        public static void main(String[] arguments) {
            BloomFilter.spark(100, 0.01).create(Allocator.heap()).put(Keys.longs(new long[100]));
            System.out.println("first row on " + Backends.lanes(1).getClass().getSimpleName() + ", vectors "
                    + Backend.runsVectorLoops());
        }
    }

    /** Each thread keeps its selection, so the vector loops meet the scratch that the scalar ones left. */
    static final class AcrossTheSwitch {
        private static final int ROWS = 700;
        private static final int ROUNDS_ON_EACH_SIDE = 5;

        private AcrossTheSwitch() {}

        public static void main(String[] arguments) {
            Backend backend = Backend.current();
            System.out.println("backend " + backend.name());
            if (!backend.isVector()) {
                return;
            }
            // Spends all but the last 100,000 keys of the start.
            Lanes scalar = Backends.lanes((1 << 27) - 100_000);
            assertSame(ScalarLanes.class, scalar.getClass());
            Phaser ready = new Phaser(BloomFormat.values().length);
            List<CompletableFuture<Void>> threads = new ArrayList<>();
            for (BloomFormat format : BloomFormat.values()) {
                threads.add(CompletableFuture.runAsync(
                        () -> compareUntilSwitched(format, scalar, ready), task -> new Thread(task).start()));
            }
            threads.forEach(CompletableFuture::join);
            assertNotSame(scalar, Backends.lanes(0));
            System.out.println("all threads switched");
        }

        private static void compareUntilSwitched(BloomFormat format, Lanes scalar, Phaser ready) {
            Random random = new Random(format.name().length());
            Selection rows = new Selection();
            try {
                for (int round = 0; round < ROUNDS_ON_EACH_SIDE; round++) {
                    compare(format, random, rows);
                }
                assertSame(scalar, Backends.lanes(0));
            } finally {
                ready.arriveAndAwaitAdvance();
            }
            for (int after = 0;
                    after < ROUNDS_ON_EACH_SIDE;
                    after += Backends.lanes(0).equals(scalar) ? 0 : 1) {
                compare(format, random, rows);
            }
        }

        private static void compare(BloomFormat format, Random random, Selection rows) {
            BloomSpec spec = BloomSpec.of(format, ROWS, 0.05);
            BloomFilter ours = spec.create(Allocator.heap());
            UpstreamFilter upstream = UpstreamFilter.create(spec);
            long[] longs = random.longs(ROWS).toArray();
            byte[][] strings = new byte[ROWS][];
            Arrays.setAll(strings, row -> Long.toString(longs[row] >> row).getBytes(UTF_8));
            boolean useStrings = random.nextBoolean();
            Keys keys = useStrings ? Keys.copyOf(strings) : Keys.longs(longs);
            Object[] values =
                    useStrings ? strings : Arrays.stream(longs).boxed().toArray();
            rows.selectAll(ROWS / 2);
            ours.put(keys.slice(0, ROWS / 2), rows);
            Arrays.stream(values, 0, ROWS / 2).forEach(upstream::put);
            assertArrayEquals(upstream.serialized(), ours.toByteArray());

            boolean[] expected = new boolean[ROWS];
            for (int row = 0; row < ROWS; row++) {
                expected[row] = upstream.mightContain(values[row]);
            }
            rows.selectAll(ROWS);
            ours.mightContain(keys, rows);
            RandomRows.assertSelected(expected, rows);
        }
    }
}
