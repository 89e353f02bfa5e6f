package io.rowsieve.tests.safety;

import static io.rowsieve.BloomFormat.PARQUET;
import static io.rowsieve.BloomFormat.SPARK_V2;
import static io.rowsieve.tests.safety.Samples.allRows;
import static io.rowsieve.tests.support.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.ConcurrentWriter;
import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.Selection;
import io.rowsieve.internal.Access;
import io.rowsieve.tests.support.Foreign;
import io.rowsieve.tests.support.MemoryKind;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory that is closed, confined or aliased gives an exception, and memory that is dropped is let go. */
class LifetimeTest {
    private static final int ROWS = 100;
    private static final byte[] DELETES = Samples.serialized(Samples.deletes(new Random(1)));

    @ParameterizedTest
    @EnumSource
    void closedMemory(BloomFormat format) {
        OffHeap offHeap = OffHeap.open();
        Map<String, Executable> calls = callsOn(offHeap, format);
        offHeap.close();
        offHeap.close();
        calls.put("allocate", () -> offHeap.allocate(8));
        calls.forEach((name, call) -> assertThrows(IllegalStateException.class, call, name));
    }

    @ParameterizedTest
    @EnumSource
    void aCallersOwnClosedArena(BloomFormat format) {
        assumeTrue(Foreign.AVAILABLE, "needs JDK 22");
        Map<String, Executable> calls;
        try (Foreign.Arena arena = Foreign.Arena.confined()) {
            calls = callsOn(arena.allocator(), format);
        }
        calls.forEach((name, call) -> assertThrows(IllegalStateException.class, call, name));
    }

    @ParameterizedTest
    @EnumSource
    void aConfinedSegmentOnAnotherThread(BloomFormat format) {
        assumeTrue(Foreign.AVAILABLE, "needs JDK 22");
        try (Foreign.Arena arena = Foreign.Arena.confined()) {
            Map<String, Executable> calls = callsOn(arena.allocator(), format);
            CompletableFuture.runAsync(() -> calls.forEach((name, call) -> assertEquals(
                            "WrongThreadException",
                            assertThrows(RuntimeException.class, call, name)
                                    .getClass()
                                    .getSimpleName(),
                            name)))
                    .join();
        }
    }

    /** Each call is repeated until the close lands, which is nearly always in the middle of one. */
    @ParameterizedTest
    @ValueSource(strings = {"probe Spark", "probe Parquet", "put", "walk", "checksum"})
    void closingDuringACall(String work) throws InterruptedException {
        for (int round = 0; round < 5; round++) {
            OffHeap offHeap = OffHeap.open();
            Runnable call = longCall(work, offHeap);
            CountDownLatch started = new CountDownLatch(2);
            FutureTask<Void> worker = new FutureTask<>(() -> {
                while (!Thread.currentThread().isInterrupted()) {
                    call.run();
                    started.countDown();
                }
                return null;
            });
            Thread thread = new Thread(worker);
            thread.start();
            try {
                started.await();
                offHeap.close();
                Throwable failure =
                        assertThrows(ExecutionException.class, worker::get).getCause();
                assertInstanceOf(IllegalStateException.class, failure);
            } finally {
                thread.interrupt();
            }
        }
    }

    @Test
    void inputThatOverlapsTheOutputIsRefused() {
        BloomSpec spec = BloomSpec.ofShape(SPARK_V2, 1024, 3);
        for (MemoryKind kind : MemoryKind.writable()) {
            kind.with(new byte[400], memory -> {
                BloomFilter filter = spec.wrapBits(memory.slice(128, 128));
                filter.putLong(1);
                byte[] before = memory.toByteArray();
                Memory lastByteOn = memory.slice(255, 128);
                Keys elsewhere = Keys.ints(new int[4]);
                List<Executable> calls = List.of(
                        () -> filter.put(Keys.longs(lastByteOn)),
                        () -> filter.put(Keys.fixedWidth(memory.slice(1, 128), 4)),
                        () -> filter.put(elsewhere.withValidity(lastByteOn)),
                        () -> filter.put(Keys.dictionary(elsewhere, Keys.ints(lastByteOn))),
                        () -> filter.merge(spec.wrapBits(lastByteOn)),
                        () -> filter.writeTo(memory),
                        () -> filter.copy(size -> lastByteOn));
                calls.forEach(call -> assertRefused("overlap", call));
                assertArrayEquals(before, memory.toByteArray());

                filter.merge(spec.wrapBits(memory.slice(0, 128)));
                filter.put(Keys.longs(memory.slice(256, 128)));
                assertTrue(filter.mightContainLong(0), "a neighbour is no overlap");
            });
        }
    }

    @Test
    void nothingHoldsOnToACallersMemory() throws InterruptedException {
        Selection rows = new Selection();
        BloomFilter filter = Samples.spec(SPARK_V2).create(Allocator.heap());
        ConcurrentWriter writer = filter.concurrentWriter();
        List<WeakReference<Object>> arrays = new ArrayList<>();
        Keys hashed = useAndDrop(filter, writer, rows, arrays);

        try {
            for (int tries = 0; tries < 20 && arrays.stream().anyMatch(array -> array.get() != null); tries++) {
                System.gc();
                Thread.sleep(10);
            }
            arrays.forEach(array -> assertNull(array.get(), () -> "array " + arrays.indexOf(array)));
        } finally {
            Reference.reachabilityFence(List.of(filter, writer, rows, hashed));
        }
    }

    private static Keys useAndDrop(
            BloomFilter filter, ConcurrentWriter writer, Selection rows, List<WeakReference<Object>> arrays) {
        int[] offsets = IntStream.rangeClosed(0, ROWS).toArray();
        byte[] text = new byte[ROWS];
        long[] numbers = new long[ROWS];
        byte[] validity = DELETES.clone();
        byte[] otherFilter = filter.toByteArray();
        byte[] deletes = DELETES.clone();
        int[] rowIds = new int[ROWS];
        Stream.of(offsets, text, numbers, validity, otherFilter, deletes, rowIds)
                .forEach(array -> arrays.add(new WeakReference<>(array)));

        Keys keys =
                Keys.dictionary(Keys.longs(numbers), Keys.binary(offsets, text)).withValidity(Memory.wrap(validity));
        BloomFilter other = BloomFilter.wrapSpark(Memory.wrap(otherFilter));
        filter.put(keys);
        writer.put(keys);
        filter.merge(other);
        rows.selectAll(ROWS);
        other.mightContain(Keys.binary(offsets, text), rows);
        DeletionVector vector = DeletionVector.wrapRoaring32(Memory.wrap(deletes));
        vector.liveRowIds(0, ROWS, rowIds, rows);
        vector.removeDeleted(Keys.longs(numbers), rows);
        return filter.hash(keys);
    }

    private static Runnable longCall(String work, OffHeap offHeap) {
        Selection rows = new Selection();
        Keys keys = Keys.longs(offHeap.allocate(8 * 2000));
        BloomFilter filter =
                Samples.spec(work.endsWith("Spark") ? SPARK_V2 : PARQUET).create(offHeap);
        DeletionVector vector = DeletionVector.wrapRoaring32(Samples.copyOf(DELETES, offHeap));
        Memory large = offHeap.allocate(1 << 20);
        return switch (work) {
            case "put" -> () -> filter.put(keys);
            case "checksum" ->
                () -> assertNotEquals(0, Access.get().bytesOf(large).crc32());
            case "walk" ->
                () -> {
                    rows.selectAll(Samples.ROWS);
                    vector.removeDeleted(0, rows);
                };
            default ->
                () -> {
                    rows.selectAll(keys.size());
                    filter.mightContain(keys, rows);
                };
        };
    }

    /** Every kind of call that reaches memory from the allocator, ready to run later. */
    private static Map<String, Executable> callsOn(Allocator allocator, BloomFormat format) {
        BloomFilter filter = Samples.spec(format).create(allocator);
        BloomFilter open = Samples.spec(format).create(Allocator.heap());
        ConcurrentWriter writer = filter.concurrentWriter();
        Memory memory = Samples.copyOf(open.toByteArray(), allocator);
        Memory zeros = Samples.copyOf(new byte[8 * ROWS], allocator);
        Memory deletes = Samples.copyOf(DELETES, allocator);
        DeletionVector vector = DeletionVector.wrapRoaring32(deletes);
        Keys heapKeys = Keys.longs(new long[ROWS]);
        Keys keys = Keys.longs(zeros);

        Map<String, Executable> calls = new TreeMap<>();
        calls.put("getLong", () -> memory.slice(1, 8).getLong(0));
        calls.put("setByte", () -> memory.setByte(0, (byte) 1));
        calls.put("copyFrom", () -> memory.copyFrom(0, new byte[4], 0, 4));
        calls.put("Memory.toByteArray", () -> memory.asReadOnly().toByteArray());
        calls.put("crc32", () -> Access.get().bytesOf(memory).crc32());
        calls.put("wrap", () -> BloomFilter.wrap(format, memory));

        calls.put("put", () -> filter.put(heapKeys));
        calls.put("shared put", () -> writer.put(heapKeys));
        calls.put("putLong", () -> filter.putLong(1));
        calls.put("probe", () -> filter.mightContain(heapKeys, allRows(ROWS)));
        calls.put("probe any", () -> filter.mightContainAny(heapKeys, allRows(ROWS)));
        calls.put("probe one", () -> filter.mightContainString("a"));
        calls.put("merge into", () -> filter.merge(open));
        calls.put("merge from", () -> open.merge(filter));
        calls.put("clear", filter::clear);
        calls.put("fold", () -> filter.fold(0.01, Allocator.heap()));
        calls.put("countSetBits", filter::countSetBits);
        calls.put("writeTo stream", () -> filter.writeTo(OutputStream.nullOutputStream()));
        calls.put("writeTo memory", () -> open.writeTo(memory));

        calls.put("keys", () -> open.put(keys));
        calls.put("key data", () -> open.mightContain(Keys.fixedWidth(zeros, 8), allRows(ROWS)));
        calls.put("validity", () -> open.mightContain(heapKeys.withValidity(zeros), allRows(ROWS)));
        calls.put("entries", () -> open.hash(Keys.dictionary(heapKeys, keys)));
        calls.put("one key", () -> keys.getLong(0));
        calls.put("and", () -> allRows(ROWS).and(zeros, 0));
        calls.put("toRowIds", () -> allRows(ROWS).toRowIds(zeros));
        calls.put("toBitmap", () -> allRows(ROWS).toBitmap(zeros));

        calls.put("open deletes", () -> DeletionVector.wrapRoaring32(deletes));
        calls.put("contains", () -> vector.contains(5));
        calls.put("forEach", () -> vector.forEach(position -> {}));
        calls.put("removeDeleted", () -> vector.removeDeleted(70_000, allRows(ROWS)));
        calls.put("removeDeleted by position", () -> vector.removeDeleted(heapKeys, allRows(ROWS)));
        calls.put("liveRowIds", () -> vector.liveRowIds(0, ROWS, new int[ROWS], new Selection()));
        calls.put("validate", vector::validate);
        return calls;
    }
}
