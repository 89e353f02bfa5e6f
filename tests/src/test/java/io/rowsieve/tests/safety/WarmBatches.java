package io.rowsieve.tests.safety;

import com.sun.management.ThreadMXBean;
import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.DeletionCursor;
import io.rowsieve.DeletionVector;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.Selection;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.selection.Findings;
import io.rowsieve.predicate.internal.selection.RowGroups;
import io.rowsieve.predicate.table.BatchPredicate;
import io.rowsieve.predicate.table.ColumnType;
import io.rowsieve.predicate.table.TableSchema;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;

/** Repeats each kind of batch until it allocates nothing, and prints those that never get there. */
final class WarmBatches {
    static final String VERDICT = "bytes that warm batches allocate: ";

    private static final int ROWS = 1024;
    private static final int FEW_ROWS = 20;
    private static final int CALLS_PER_TRY = 20;

    /** Several times what the JIT waits for. */
    private static final int MAX_TRIES = 1000;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final Map<String, Runnable> batches = new LinkedHashMap<>();
    private final Selection rows = new Selection();
    private final int[] rowIds = new int[ROWS];
    private final Random random = new Random(1);

    private WarmBatches() {}

    static void run() {
        try (OffHeap offHeap = OffHeap.open()) {
            WarmBatches all = new WarmBatches();
            all.addFilters(offHeap);
            all.addJoins(offHeap);
            all.addPredicates(offHeap);
            all.addWalks(offHeap);
            Map<String, Long> allocating = new LinkedHashMap<>();
            all.batches.forEach((name, batch) -> allocating.put(name, bytesOnceWarm(batch)));
            allocating.values().removeIf(bytes -> bytes == 0);
            System.out.println("\n" + VERDICT + allocating);
        }
    }

    private static long bytesOnceWarm(Runnable batch) {
        long bytes = -1;
        for (int tries = 0; tries < MAX_TRIES && bytes != 0; tries++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            for (int call = 0; call < CALLS_PER_TRY; call++) {
                batch.run();
            }
            bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
        }
        return bytes;
    }

    private void addFilters(OffHeap offHeap) {
        Map<String, Keys> columns = columns(offHeap);
        for (BloomFormat format : BloomFormat.values()) {
            BloomSpec spec = BloomSpec.of(format, 4 * ROWS, 0.01);
            for (BloomFilter filter :
                    List.of(spec.create(offHeap), spec.exactSize().create(Allocator.heap()))) {
                columns.forEach((kind, keys) -> {
                    Keys half = keys.slice(0, ROWS / 2);
                    Keys few = keys.slice(0, FEW_ROWS);
                    batches.put(filter + " " + kind + " " + batches.size(), () -> {
                        filter.put(half);
                        rows.selectAll(FEW_ROWS);
                        filter.mightContain(few, rows);
                        rows.selectAll(ROWS);
                        filter.mightContain(keys, rows);
                        rows.toRowIds(rowIds);
                    });
                });
            }
        }
    }

    private void addJoins(OffHeap offHeap) {
        Map<String, Keys> columns = columns(offHeap);
        columns.remove("runtime longs");
        columns.put("dense", Keys.longs(random.longs(ROWS, 0, 8 * ROWS).toArray()));
        columns.put("bounded", Keys.longs(random.longs(ROWS, 0, 1L << 40).toArray()));
        columns.put("views", Keys.views(offHeap.allocate(16 * ROWS)));
        columns.put("pairs", Keys.of(columns.get("ints with nulls"), columns.get("dictionary")));
        BloomFilter bloom = BloomFilter.parquet(ROWS, 0.01).create(offHeap);
        long[] hashes = new long[ROWS];
        columns.forEach((kind, keys) -> {
            // The first cap leaves room for a set, and the second only for a Bloom filter or a bitmap.
            for (int cap : new int[] {1 << 20, 1 << 11}) {
                for (Allocator allocator : List.of(offHeap, Allocator.heap())) {
                    Keys half = keys.slice(0, ROWS / 2);
                    JoinFilter.Builder builder =
                            JoinFilter.builder(allocator).maxBytes(cap).nullSafe();
                    JoinFilter filter = builder.add(half).build();
                    batches.put("join " + kind + " under " + cap + " in " + allocator, () -> {
                        rows.selectAll(ROWS);
                        filter.mightContain(keys, rows);
                        builder.add(half);
                    });
                }
            }
        });
        for (Keys keys : List.of(columns.get("dictionary"), columns.get("pairs").sparkRuntimeHashed())) {
            batches.put("hashes of " + keys, () -> {
                rows.selectAll(ROWS);
                bloom.hash(keys, rows, hashes);
            });
        }
    }

    private void addPredicates(OffHeap offHeap) {
        Map<String, Keys> columns = columns(offHeap);
        Keys[] keys = {
            columns.get("native longs"),
            columns.get("ints with nulls"),
            Keys.doubles(random.doubles(ROWS).toArray()).withNulls(new boolean[ROWS]),
            Keys.decimals(offHeap.allocate(16 * ROWS), 38, 2),
            Keys.copyOf(random.ints(ROWS, 0, 2_000).mapToObj(n -> "k" + n).toArray(String[]::new)),
            columns.get("dictionary")
        };
        TableSchema schema = TableSchema.builder()
                .add("a", ColumnType.INTEGER)
                .add("b", ColumnType.INTEGER)
                .add("x", ColumnType.DOUBLE)
                .add("d", ColumnType.decimal(38, 2))
                .add("s", ColumnType.BYTES)
                .add("e", ColumnType.BYTES)
                .build();
        for (String sql : List.of(
                "a > 0 AND b <> 7 AND x BETWEEN 0.1 AND 0.9 AND d < 1",
                "a NOT IN (1, 3, 5, 7, 9, 11, 13, 15, 1e15) AND (b IS NULL OR x < 0.5)",
                "s = 'k17' OR s LIKE 'k2%' OR s > 'k8' OR e < 'a' OR s IN ('k3', 'k4', 'k5', 'k6')")) {
            BatchPredicate predicate = BatchPredicate.bind(RowPredicate.parse(sql), schema);
            batches.put(sql, () -> {
                rows.selectAll(ROWS);
                predicate.narrow(keys, rows);
            });
        }
    }

    private Map<String, Keys> columns(OffHeap offHeap) {
        Memory noise = offHeap.allocate(ROWS * 48);
        noise.copyFrom(0, random.longs(6 * ROWS).toArray(), 0, 6 * ROWS);
        Keys nativeLongs = Keys.longs(noise).slice(0, ROWS);
        Keys strings = Keys.fixedWidth(noise.slice(0, ROWS * 47), 47);
        Map<String, Keys> columns = new LinkedHashMap<>();
        columns.put("native longs", nativeLongs);
        columns.put("longs", Keys.longs(random.longs(ROWS).toArray()));
        columns.put("ints with nulls", Keys.ints(noise).slice(0, ROWS).withValidity(noise));
        columns.put(
                "unsigned ints",
                Keys.ints(random.ints(ROWS, 0, Integer.MAX_VALUE).toArray()).unsigned());
        columns.put("runtime longs", nativeLongs.sparkRuntimeHashed());
        columns.put("strings", strings);
        columns.put(
                "dictionary",
                Keys.dictionary(Keys.ints(random.ints(ROWS, 0, ROWS).toArray()), strings));
        return columns;
    }

    private void addWalks(OffHeap offHeap) {
        DeletionVector vector =
                DeletionVector.wrapRoaring32(Samples.copyOf(Samples.serialized(Samples.deletes(random)), offHeap));
        FileSelection pruned = new Findings(new RowGroups(new long[] {0, 100, 1 << 17}), new Skip[2])
                .toSelection(0)
                .and(List.of(new RowRange(50, 500), new RowRange(900, 70_000)));
        for (long container = 0; container < 3; container++) {
            long first = container << 16;
            Keys positions = Keys.longs(LongStream.range(first, first + ROWS).toArray());
            DeletionCursor cursor = vector.cursor();
            batches.put("cursor " + container, () -> {
                for (int row = 0; row < ROWS; row++) {
                    rowIds[row] = cursor.contains(first + 8L * row) ? 1 : 0;
                }
            });
            batches.put("container " + container, () -> {
                vector.liveRowIds(first, ROWS, rowIds, rows);
                rows.selectAll(ROWS);
                vector.removeDeleted(first, rows);
                vector.removeDeleted(positions, rows);
                rows.selectAll(ROWS);
                pruned.narrow(positions, rows);
            });
        }
    }
}
