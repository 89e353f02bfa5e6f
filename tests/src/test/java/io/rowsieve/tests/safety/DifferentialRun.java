package io.rowsieve.tests.safety;

import static io.rowsieve.BloomFormat.PARQUET;
import static io.rowsieve.BloomFormat.SPARK_V2;
import static io.rowsieve.tests.support.RandomRows.assertSelected;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.ExpectedBackend;
import io.rowsieve.tests.support.KeyKind;
import io.rowsieve.tests.support.RandomRows;
import io.rowsieve.tests.support.UpstreamFilter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Puts, probes and walks seeded batches for as long as it is told to, comparing every row with upstream. */
final class DifferentialRun {
    private static final int MAX_BATCH = 2500;
    private static final int BATCHES_PER_ROUND = 24;
    private static final List<BloomFormat> FORMATS = List.of(BloomFormat.values());
    private static final List<KeyKind> KINDS = List.of(KeyKind.LONG, KeyKind.INT, KeyKind.BINARY);

    private final Selection rows = new Selection();
    private final ByteBuffer nativeKeys =
            ByteBuffer.allocateDirect(8 * MAX_BATCH).order(ByteOrder.LITTLE_ENDIAN);
    private final Random random;
    private long keysCompared;
    private long positionsCompared;

    private DifferentialRun(long seed) {
        random = new Random(seed);
    }

    static void run(long seed, long count) {
        ExpectedBackend.check();
        DifferentialRun run = new DifferentialRun(seed);
        for (int round = 0; run.keysCompared < count; round++) {
            try (OffHeap offHeap = OffHeap.open()) {
                // Every 48 rounds cover each format, key kind, sizing and storage together.
                Allocator allocator = round / 24 % 2 == 0 ? offHeap : Allocator.heap();
                BloomSpec spec = run.anySpec(FORMATS.get(round % 4));
                run.compareFilters(round / 12 % 2 == 0 ? spec : spec.exactSize(), KINDS.get(round % 3), allocator);
                while (run.positionsCompared < run.keysCompared) {
                    run.compareWalks(allocator);
                }
            }
        }
        System.out.println(run.keysCompared + " keys and " + run.positionsCompared + " positions agree");
    }

    private BloomSpec anySpec(BloomFormat format) {
        BloomSpec spec =
                BloomSpec.of(format, 3000 + random.nextInt(10_000), Math.pow(0.1, 0.5 + 3 * random.nextDouble()));
        // parquet-java's own sizes are all powers of two.
        return format == PARQUET && random.nextBoolean()
                ? BloomSpec.ofShape(format, 256L * (200 + random.nextInt(500)), 8)
                : spec;
    }

    private void compareFilters(BloomSpec spec, KeyKind kind, Allocator allocator) {
        BloomFilter ours = spec.create(allocator);
        UpstreamFilter upstream = UpstreamFilter.create(spec);
        boolean runtimeForm = spec.format() == SPARK_V2 && random.nextInt(3) == 0;
        Object[] values = new Object[MAX_BATCH];
        Arrays.setAll(values, row -> nextKey(kind));
        for (int batch = 0; batch < BATCHES_PER_ROUND; batch++) {
            int size = 1 + random.nextInt(MAX_BATCH);
            // The rest stay from the batch before, which may have been put.
            for (int row = random.nextInt(2); row < size; row += 1 + batch % 2) {
                values[row] = nextKey(kind);
            }
            Keys keys = runtimeForm ? keys(kind, values, size).sparkRuntimeHashed() : keys(kind, values, size);
            boolean putting = batch % 4 == 0;
            boolean[] expected = batch % 3 == 2 ? RandomRows.of(random, size) : RandomRows.all(size);
            RandomRows.select(expected, rows);
            for (int row = 0; row < size; row++) {
                if (expected[row]) {
                    Object key = runtimeForm ? (Object) UpstreamFilter.sparkRuntimeHash(values[row]) : values[row];
                    if (putting) {
                        upstream.put(key);
                    } else {
                        expected[row] = upstream.mightContain(key);
                    }
                    keysCompared++;
                }
            }
            if (putting) {
                ours.put(keys, rows);
            } else {
                ours.mightContain(keys, rows);
            }
            assertSelected(expected, rows);
        }
        assertArrayEquals(upstream.serialized(), ours.toByteArray(), spec::toString);
    }

    private void compareWalks(Allocator allocator) {
        RoaringBitmap deletes = Samples.deletes(random);
        DeletionVector vector = DeletionVector.wrapRoaring32(Samples.copyOf(Samples.serialized(deletes), allocator));
        PeekableIntIterator deleted = deletes.getIntIterator();
        int[] expected = new int[MAX_BATCH];
        int[] rowIds = new int[MAX_BATCH];
        for (int first = 0, size; first < Samples.ROWS; first += size) {
            size = 1 + random.nextInt(MAX_BATCH);
            int live = 0;
            for (int row = 0; row < size; row++) {
                if (deleted.hasNext() && deleted.peekNext() == first + row) {
                    deleted.next();
                } else {
                    expected[live++] = row;
                }
            }
            assertEquals(live, vector.liveRowIds(first, size, rowIds, rows));
            assertEquals(-1, Arrays.mismatch(expected, 0, live, rowIds, 0, live));
            rows.selectAll(size);
            assertEquals(size - live, vector.removeDeleted(first, rows));
            assertEquals(live, rows.toRowIds(rowIds));
            assertEquals(-1, Arrays.mismatch(expected, 0, live, rowIds, 0, live));
            positionsCompared += size;
        }
    }

    private Object nextKey(KeyKind kind) {
        if (kind != KeyKind.BINARY) {
            return kind.next(random, 0);
        }
        byte[] key = new byte[random.nextInt(random.nextInt(16) == 0 ? 100 : 20)];
        random.nextBytes(key);
        return key;
    }

    private Keys keys(KeyKind kind, Object[] values, int size) {
        return switch (kind) {
            case LONG -> {
                long[] longs = Arrays.stream(values, 0, size)
                        .mapToLong(Long.class::cast)
                        .toArray();
                nativeKeys.asLongBuffer().put(longs);
                yield random.nextBoolean()
                        ? Keys.longs(longs)
                        : Keys.longs(Memory.wrap(nativeKeys)).slice(0, size);
            }
            case INT ->
                Keys.ints(Arrays.stream(values, 0, size)
                        .mapToInt(Integer.class::cast)
                        .toArray());
            default -> Keys.copyOf(Arrays.copyOf(values, size, byte[][].class));
        };
    }
}
