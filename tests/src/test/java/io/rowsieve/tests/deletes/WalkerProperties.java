package io.rowsieve.tests.deletes;

import static io.rowsieve.tests.support.Vectors.collect;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.ExpectedBackend;
import io.rowsieve.tests.support.MemoryKind;
import io.rowsieve.tests.support.RandomPositions;
import io.rowsieve.tests.support.Vectors;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.util.ByteBuffers;
import org.roaringbitmap.RoaringBitmap;

/** The walker agrees with Iceberg's index and RoaringBitmap, on the bytes that they wrote. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class WalkerProperties {
    // Shared by all vectors of a property, so that each meets the cursor and the scratch that another left.
    private final Selection rows = new Selection();

    @BeforeContainer
    static void backend() {
        ExpectedBackend.check();
    }

    @Property(tries = 60, seed = "1")
    void icebergFrames(@ForAll long seed) {
        Random random = new Random(seed);
        RandomPositions set = new RandomPositions(random, false);
        PositionDeleteIndex index = Vectors.icebergIndex(set.positions);
        byte[] frame = ByteBuffers.toByteArray(index.serialize());
        compare(frame, DeletionVector::wrap, set, index::forEachInRange, random);
    }

    @Property(tries = 30, seed = "2")
    void bareBitmaps(@ForAll long seed, @ForAll boolean withRuns) {
        Random random = new Random(seed);
        RandomPositions set = new RandomPositions(random, true);
        RoaringBitmap bitmap = new RoaringBitmap();
        LongStream.of(set.positions).forEach(position -> bitmap.add((int) position));
        if (withRuns) {
            bitmap.runOptimize();
        }
        ByteBuffer bytes = ByteBuffer.allocate(bitmap.serializedSizeInBytes());
        bitmap.serialize(bytes);
        Reference reference = (start, end, consumer) -> {
            if (start < Math.min(end, 1L << 32)) {
                bitmap.selectRange(start, Math.min(end, 1L << 32))
                        .forEach((int value) -> consumer.accept(Integer.toUnsignedLong(value)));
            }
        };
        compare(bytes.array(), DeletionVector::wrapRoaring32, set, reference, random);
    }

    @Property(tries = 3, seed = "3")
    void threadsShareOneVector(@ForAll long seed) throws InterruptedException {
        RandomPositions set = new RandomPositions(new Random(seed), false);
        PositionDeleteIndex index = Vectors.icebergIndex(set.positions);
        DeletionVector vector = DeletionVector.wrap(Memory.wrap(index.serialize()));
        int batches = 50;
        long[][] found = new long[4][];
        Thread[] threads = new Thread[found.length];
        for (int t = 0; t < threads.length; t++) {
            int thread = t;
            threads[t] = new Thread(() -> found[thread] = collect(out -> {
                Selection own = new Selection();
                for (long start = thread; start < thread + 5000L * batches; start += 5000) {
                    own.selectAll(5000);
                    vector.removeDeleted(start, own);
                    for (int row = 0; row < 5000; row++) {
                        if (!own.isSelected(row)) {
                            out.accept(start + row);
                        }
                    }
                }
            }));
            threads[t].start();
        }
        for (int t = 0; t < threads.length; t++) {
            threads[t].join();
            long start = t;
            assertArrayEquals(collect(out -> index.forEachInRange(start, start + 5000L * batches, out)), found[t]);
        }
    }

    private interface Reference {
        void forEachInRange(long start, long end, LongConsumer consumer);

        default BitSet batch(long start, int size) {
            BitSet deleted = new BitSet(size);
            forEachInRange(start, start + size, position -> deleted.set((int) (position - start)));
            return deleted;
        }
    }

    private void compare(
            byte[] bytes,
            Function<Memory, DeletionVector> open,
            RandomPositions set,
            Reference reference,
            Random random) {
        List<MemoryKind> kinds = MemoryKind.available();
        kinds.get(random.nextInt(kinds.size())).with(bytes, memory -> {
            DeletionVector vector = open.apply(memory).validate();
            compareWholeSet(vector, set.positions);
            for (int i = 0; i < 12; i++) {
                int size = set.size();
                // The batch starts or ends at the edge, and the batches that follow it use the cursor.
                long start = Math.max(0, set.aim() - (random.nextBoolean() ? size : 0));
                for (int next = 0; next < 3; next++, start += size, size = random.nextInt(3000)) {
                    BitSet deleted = reference.batch(start, size);
                    compareBatch(vector, start, size, deleted, random);
                    compareRange(vector, start, size, deleted);
                }
                comparePoints(vector, set);
            }
            compareScattered(vector, set, random);
        });
    }

    private static void compareWholeSet(DeletionVector vector, long[] positions) {
        assertArrayEquals(positions, Vectors.positions(vector));
        assertEquals(positions.length, vector.cardinality());
        assertEquals(positions.length == 0, vector.isEmpty());
        if (positions.length > 0) {
            assertEquals(positions[0], vector.first());
            assertEquals(positions[positions.length - 1], vector.last());
        }
    }

    private void compareBatch(DeletionVector vector, long start, int size, BitSet deleted, Random random) {
        int[] live = IntStream.range(0, size).filter(row -> !deleted.get(row)).toArray();
        int[] rowIds = new int[size];
        assertArrayEquals(live, Arrays.copyOf(rowIds, vector.liveRowIds(start, size, rowIds, rows)));

        boolean[] expected = new boolean[size];
        deleted.stream().forEach(row -> expected[row] = true);
        boolean[] isDeleted = new boolean[size];
        Arrays.fill(isDeleted, true);
        assertEquals(deleted.cardinality(), vector.markDeleted(start, size, isDeleted, rows));
        assertArrayEquals(expected, isDeleted);

        compareNarrowing(size, deleted, selection -> vector.removeDeleted(start, selection), random);
    }

    private void compareNarrowing(int size, BitSet deleted, Function<Selection, Integer> narrow, Random random) {
        int gapFrom = random.nextInt(size + 1);
        int gapTo = gapFrom + random.nextInt(size - gapFrom + 1);
        rows.selectAll(size);
        rows.removeRange(gapFrom, gapTo);
        BitSet expected = new BitSet();
        expected.set(0, gapFrom);
        expected.set(gapTo, size);
        int before = expected.cardinality();
        expected.andNot(deleted);

        assertEquals(before - expected.cardinality(), narrow.apply(rows));
        long[] words = new long[(size + 63) / 64];
        rows.toBitmap(words);
        assertEquals(expected, BitSet.valueOf(words));
    }

    private static void compareRange(DeletionVector vector, long start, int size, BitSet deleted) {
        long end = start + size;
        assertArrayEquals(
                deleted.stream().mapToLong(row -> start + row).toArray(),
                collect(out -> vector.forEachInRange(start, end, out)));
        assertEquals(deleted.cardinality(), vector.cardinality(start, end));
        assertEquals(!deleted.isEmpty(), vector.anyDeleted(start, end));
        assertEquals(deleted.cardinality() == size, vector.allDeleted(start, end));

        BitSet live = (BitSet) deleted.clone();
        live.flip(0, size);
        assertArrayEquals(runs(deleted, start), edges(out -> vector.forEachDeletedRun(start, end, out)));
        assertArrayEquals(runs(live, start), edges(out -> vector.forEachLiveRun(start, end, out)));
    }

    /** Ranges of any length, across absent containers and buckets. */
    private static void comparePoints(DeletionVector vector, RandomPositions set) {
        long a = set.aim();
        long b = set.aim();
        int between = Math.abs(rank(set, a) - rank(set, b));
        assertEquals(between, vector.cardinality(Math.min(a, b), Math.max(a, b)));
        assertEquals(between > 0, vector.anyDeleted(Math.min(a, b), Math.max(a, b)));

        long live = a;
        while (rank(set, live + 1) > rank(set, live)) {
            live++;
        }
        assertEquals(live != a, vector.contains(a));
        assertEquals(live, vector.nthLivePosition(a - rank(set, a)));
    }

    private void compareScattered(DeletionVector vector, RandomPositions set, Random random) {
        for (int spread : new int[] {2, 100, 5000, 0, -200, -100_000}) {
            long[] positions = new long[random.nextInt(3000)];
            long position = Math.max(0, set.aim() - 1000);
            BitSet deleted = new BitSet();
            for (int row = 0; row < positions.length; row++) {
                position = spread == 0 ? set.aim() : Math.max(0, position + step(spread, random));
                positions[row] = position;
            }
            if (positions.length > 1 && random.nextBoolean()) {
                // A run with two neighbours swapped has the ends of a run.
                int row = random.nextInt(positions.length - 1);
                position = positions[row];
                positions[row] = positions[row + 1];
                positions[row + 1] = position;
            }
            for (int row = 0; row < positions.length; row++) {
                deleted.set(row, Arrays.binarySearch(set.positions, positions[row]) >= 0);
            }
            int skipped = Math.min(3, positions.length);
            Keys keys = Keys.longs(positions).slice(skipped, positions.length - skipped);
            compareNarrowing(
                    keys.size(),
                    deleted.get(skipped, positions.length),
                    selection -> vector.removeDeleted(keys, selection),
                    random);
        }
    }

    /** Up to the spread, or if that is negative, 1 for runs of about that length. */
    private static int step(int spread, Random random) {
        if (spread > 0) {
            return random.nextInt(spread + 2) - 1;
        }
        return random.nextInt(-spread) == 0 ? random.nextInt(300) : 1;
    }

    /** The number of deleted positions below the given one. */
    private static int rank(RandomPositions set, long position) {
        int found = Arrays.binarySearch(set.positions, position);
        return found >= 0 ? found : -found - 1;
    }

    private static long[] runs(BitSet bits, long start) {
        return collect(out -> {
            for (int from = bits.nextSetBit(0); from >= 0; from = bits.nextSetBit(bits.nextClearBit(from))) {
                out.accept(start + from);
                out.accept(start + bits.nextClearBit(from));
            }
        });
    }

    private static long[] edges(Consumer<DeletionVector.RunConsumer> walk) {
        return collect(out -> walk.accept((start, end) -> {
            out.accept(start);
            out.accept(end);
        }));
    }
}
