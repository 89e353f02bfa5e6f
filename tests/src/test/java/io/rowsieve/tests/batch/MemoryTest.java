package io.rowsieve.tests.batch;

import static io.rowsieve.tests.support.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomSpec;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.internal.Access;
import io.rowsieve.tests.support.Foreign;
import io.rowsieve.tests.support.MemoryKind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One contract for every kind of storage, with a little-endian ByteBuffer as the judge. */
class MemoryTest {
    private static final String AVAILABLE = "io.rowsieve.tests.support.MemoryKind#available";
    private static final int SIZE = 41;

    private final byte[] content = noise(SIZE);
    private final ByteBuffer judge = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);

    @ParameterizedTest
    @MethodSource(AVAILABLE)
    void theWayOutSharesTheBytes(MemoryKind kind) {
        kind.with(content, memory -> {
            List<Memory> ways = new ArrayList<>();
            if (kind == MemoryKind.LONG_ARRAY_SEGMENT) {
                assertThrows(UnsupportedOperationException.class, memory::asByteBuffer);
            } else {
                assertEquals(judge, memory.asByteBuffer());
                assertEquals(judge.getLong(5), memory.slice(5, 8).asByteBuffer().getLong());
                assertTrue(memory.asReadOnly().asByteBuffer().isReadOnly());
                ways.add(Memory.wrap(memory.asByteBuffer()));
            }
            if (Foreign.AVAILABLE) {
                assertTrue(Foreign.throughSegment(memory.asReadOnly()).isReadOnly());
                ways.add(Foreign.throughSegment(memory));
            }
            if (!kind.isReadOnly()) {
                memory.setLong(1, 77);
            }
            memory.force();
            for (Memory way : ways) {
                assertEquals(memory.isReadOnly(), way.isReadOnly());
                assertArrayEquals(memory.toByteArray(), way.toByteArray());
            }
        });
    }

    @Test
    void aFiltersBitsAreAViewOfItsFile(@TempDir Path folder) throws IOException {
        BloomSpec spec = BloomFilter.parquet(100, 0.01);
        Path file = folder.resolve("filter");
        Memory bits;
        try (OffHeap offHeap = OffHeap.open()) {
            bits = spec.createIn(offHeap.mapWritable(file, spec.serializedSize()))
                    .bits();
            spec.wrapBits(bits).putLong(7);
            bits.force();
            assertTrue(BloomFilter.wrap(spec.format(), Memory.wrap(Files.readAllBytes(file)))
                    .mightContainLong(7));
        }
        assertThrows(IllegalStateException.class, bits::force);
        assertThrows(IllegalStateException.class, bits::asByteBuffer);
    }

    @ParameterizedTest
    @MethodSource(AVAILABLE)
    void readsAtEveryOffset(MemoryKind kind) {
        kind.with(content, memory -> {
            assertEquals(SIZE, memory.byteSize());
            assertEquals(kind.isReadOnly(), memory.isReadOnly());
            assertEquals(!kind.name().matches(".*(ARRAY|HEAP_BUFFER).*"), memory.isOffHeap());
            for (int at = 0; at <= SIZE - 8; at++) {
                assertEquals(judge.get(at), memory.getByte(at));
                assertEquals(judge.getShort(at), memory.getShort(at));
                assertEquals(judge.getInt(at), memory.getInt(at));
                assertEquals(judge.getLong(at), memory.getLong(at));
                assertArrayEquals(
                        Arrays.copyOfRange(content, at, at + 8),
                        memory.slice(at, 8).toByteArray());
            }
        });
    }

    @ParameterizedTest
    @MethodSource("io.rowsieve.tests.support.MemoryKind#writable")
    void writesShowInEveryView(MemoryKind kind) {
        kind.with(content, memory -> {
            Memory readOnly = memory.asReadOnly();
            memory.setByte(0, (byte) -3);
            memory.slice(1, 4).setInt(0, 0x80c0ffee);
            memory.setLong(SIZE - 8, Long.MIN_VALUE + 5);
            memory.copyFrom(9, new byte[] {1, 2, 3, 4}, 1, 2);
            judge.put(0, (byte) -3).putInt(1, 0x80c0ffee).putLong(SIZE - 8, Long.MIN_VALUE + 5);
            judge.put(9, new byte[] {2, 3});
            assertArrayEquals(content, readOnly.toByteArray());
        });
    }

    @Test
    void theWayToTheStorageIsSetOnce() {
        assertThrows(IllegalStateException.class, () -> Access.set(Access.get()));
    }

    @ParameterizedTest
    @MethodSource(AVAILABLE)
    void checksums(MemoryKind kind) {
        for (int size : new int[] {0, 1, 200_001}) {
            byte[] bytes = noise(size);
            CRC32 expected = new CRC32();
            expected.update(bytes);
            kind.with(
                    bytes,
                    memory -> assertEquals(
                            (int) expected.getValue(),
                            Access.get().bytesOf(memory).crc32()));
        }
    }

    @ParameterizedTest
    @MethodSource(AVAILABLE)
    void nothingOutsideTheViewIsReached(MemoryKind kind) {
        kind.with(content, memory -> {
            List<Executable> calls = new ArrayList<>();
            // 2^32 is 0 once it is cut to an int.
            for (long past : new long[] {-1, SIZE, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE}) {
                calls.add(() -> memory.getByte(past));
                calls.add(() -> memory.getLong(past));
                calls.add(() -> memory.slice(past, 1));
                calls.add(() -> memory.slice(1, past));
                calls.add(() -> memory.copyTo(past, new byte[1], 0, 1));
                if (!kind.isReadOnly()) {
                    calls.add(() -> memory.setByte(past, (byte) 0));
                    calls.add(() -> memory.copyFrom(past, new byte[1], 0, 1));
                }
            }
            calls.add(() -> memory.getShort(SIZE - 1));
            calls.add(() -> memory.getInt(SIZE - 3));
            calls.add(() -> memory.getLong(SIZE - 7));
            calls.add(() -> memory.copyTo(0, new byte[4], 1, 4));
            calls.add(() -> memory.copyTo(0, new byte[4], 0, -1));
            if (!kind.isReadOnly()) {
                calls.add(() -> memory.setInt(SIZE - 3, 0));
                calls.add(() -> memory.setLong(SIZE - 7, 0));
                calls.add(() -> memory.copyFrom(SIZE - 3, new byte[4], 0, 4));
            }
            calls.forEach(call -> assertThrows(IndexOutOfBoundsException.class, call));
            assertArrayEquals(content, memory.toByteArray());
        });
    }

    @ParameterizedTest
    @MethodSource(AVAILABLE)
    void readOnlyViewsRefuseWrites(MemoryKind kind) {
        kind.with(content, memory -> {
            Memory view = (kind.isReadOnly() ? memory : memory.asReadOnly()).slice(1, 20);
            assertThrows(UnsupportedOperationException.class, () -> view.setByte(0, (byte) 0));
            assertThrows(UnsupportedOperationException.class, () -> view.setInt(0, 0));
            assertThrows(UnsupportedOperationException.class, () -> view.setLong(0, 0));
            assertThrows(UnsupportedOperationException.class, () -> view.copyFrom(0, new byte[2], 0, 2));
            assertArrayEquals(content, memory.toByteArray());
        });
    }

    @Test
    void columnsAreCopiedInLittleEndianOrder() {
        byte[] expected = ByteBuffer.allocate(21)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) 0)
                .putLong(-2)
                .putLong(3)
                .putInt(-5)
                .array();
        try (OffHeap offHeap = OffHeap.open()) {
            for (Memory memory : List.of(offHeap.allocate(21), Memory.wrap(new byte[21]))) {
                memory.copyFrom(1, new long[] {1, -2, 3}, 1, 2);
                memory.copyFrom(17, new int[] {4, -5}, 1, 1);
                assertThrows(IndexOutOfBoundsException.class, () -> memory.copyFrom(0, new long[3], 0, 3));
                assertThrows(IndexOutOfBoundsException.class, () -> memory.copyFrom(0, new int[] {7}, 0, 2));
                assertArrayEquals(expected, memory.toByteArray());
            }
        }
    }

    @Test
    void aBufferIsNeitherMovedNorFollowed() {
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(SIZE), ByteBuffer.allocateDirect(SIZE))) {
            Memory memory = Memory.wrap(buffer.put(content).position(5).limit(25));
            assertEquals(judge.getLong(5), memory.getLong(0));
            assertEquals(5, buffer.position());
            assertEquals(ByteOrder.BIG_ENDIAN, buffer.order());
            buffer.limit(0);
            assertArrayEquals(Arrays.copyOfRange(content, 5, 25), memory.toByteArray());
        }
    }

    @Test
    void filesAreMappedWithinTheirBoundsAndNeverShortened(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("a file"), content);
        try (OffHeap offHeap = OffHeap.open()) {
            assertArrayEquals(content, offHeap.map(file).toByteArray());
            assertEquals(
                    0, offHeap.map(Files.createFile(folder.resolve("empty"))).byteSize());
            assertThrows(IndexOutOfBoundsException.class, () -> offHeap.map(file, 1, SIZE));
            assertThrows(NoSuchFileException.class, () -> offHeap.map(folder.resolve("missing")));
            offHeap.mapWritable(file, 1).setByte(0, (byte) 7);
        }
        content[0] = 7;
        assertArrayEquals(content, Files.readAllBytes(file));
    }

    @Test
    void impossibleSizesAreRefused() {
        try (OffHeap offHeap = OffHeap.open()) {
            assertRefused("negative", () -> offHeap.allocate(-1));
            assertRefused("2 GiB", () -> Allocator.heap().allocate(1L << 31));
            assertRefused("address 0", () -> Memory.unsafeWrapAddress(0, 8));
            assertThrows(IndexOutOfBoundsException.class, () -> Memory.wrap(content, 1, SIZE));
        }
    }

    @Test
    void withoutSegmentsTheLimitsAreNamed() {
        assumeFalse(Foreign.AVAILABLE, "this JVM has segments");
        try (OffHeap offHeap = OffHeap.open()) {
            assertRefused("JDK 22", () -> offHeap.allocate(1L << 31));
            assertRefused(
                    "JDK 22", () -> BloomFilter.spark(2_000_000_000L, 0.01).create(offHeap));
            assertRefused(UnsupportedOperationException.class, "JDK 22", () -> Memory.unsafeWrapAddress(64, 8));
        }
    }

    private static byte[] noise(int size) {
        byte[] noise = new byte[size];
        new Random(size).nextBytes(noise);
        return noise;
    }
}
