package io.rowsieve.tests.bloom;

import static io.rowsieve.BloomFormat.ORC;
import static io.rowsieve.BloomFormat.PARQUET;
import static io.rowsieve.BloomFormat.SPARK_V1;
import static io.rowsieve.BloomFormat.SPARK_V2;
import static io.rowsieve.tests.support.Refusals.assertRefused;
import static io.rowsieve.tests.support.UpstreamFilter.written;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.MemoryKind;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A call with bad arguments names the cause, and leaves the filter and the selection as they were. */
class RefusedCallTest {
    /** Several chunks, so that a fault in the last row comes after work that could have been kept. */
    private static final int ROWS = 3000;

    @ParameterizedTest
    @EnumSource
    void badOffsetsInTheLastRow(BloomFormat format) {
        byte[] data = new byte[4 * ROWS];
        new Random(1).nextBytes(data);
        Map<Integer, String> faults =
                Map.of(4 * ROWS - 5, "backwards", -1, "backwards", 4 * ROWS + 1, "past", Integer.MAX_VALUE, "past");
        faults.forEach((end, cause) -> {
            int[] offsets = IntStream.rangeClosed(0, ROWS)
                    .map(row -> row == ROWS ? end : 4 * row)
                    .toArray();
            Keys keys = Keys.binary(offsets, data);
            assertKeysRefused(format, keys, cause);
            assertKeysRefused(format, keys.sparkRuntimeHashed(), cause);
            assertKeysRefused(
                    format, Keys.dictionary(Keys.ints(IntStream.range(0, ROWS).toArray()), keys), cause);
        });
    }

    @ParameterizedTest
    @EnumSource
    void largeOffsetsAreNotCutToInts(BloomFormat format) {
        for (long start : new long[] {1L << 32, Long.MIN_VALUE, -1}) {
            Memory offsets = Memory.wrap(new byte[16]);
            offsets.setLong(0, start);
            offsets.setLong(8, start + 2);
            assertKeysRefused(format, Keys.largeBinary(offsets, Memory.wrap(new byte[8])), "past");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWildOffsetBetweenSoundOnes(BloomFormat format) {
        for (long wild : new long[] {(1L << 32) + 2, Long.MIN_VALUE + 2, Long.MAX_VALUE, -1, 5}) {
            Memory offsets = Memory.wrap(new byte[24]);
            offsets.setLong(8, wild);
            offsets.setLong(16, 4);
            assertKeysRefused(format, Keys.largeBinary(offsets, Memory.wrap(new byte[8])), "the offsets");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDictionaryIdThatNamesNoEntry(BloomFormat format) {
        assertBadIdsRefused(format, 50);
        assertBadIdsRefused(format, 10 * ROWS);
    }

    private static void assertBadIdsRefused(BloomFormat format, int entryCount) {
        Keys entries =
                Keys.longs(LongStream.range(0, entryCount + 50).toArray()).slice(5, entryCount);
        for (int id : new int[] {-1, entryCount, Integer.MIN_VALUE}) {
            int[] ids = IntStream.range(0, ROWS)
                    .map(row -> row == ROWS - 1 ? id : row % 50)
                    .toArray();
            assertKeysRefused(format, Keys.dictionary(Keys.ints(ids), entries), "id " + id + " of row 2999");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SPARK_V1", "SPARK_V2"})
    void sparkTakesNoFloatingPointKeys(BloomFormat format) {
        assertKeysRefused(format, Keys.floats(new float[20]), "floating-point");
        assertKeysRefused(
                format, Keys.dictionary(Keys.ints(new int[20]), Keys.doubles(new double[1])), "floating-point");
        assertRefused("floating-point", () -> filter(format).putFloat(1));
        assertRefused("floating-point", () -> filter(format).mightContainDouble(1));
    }

    @Test
    void hashesMadeForAnotherFormatOrSeed() {
        Keys hashed = filter(SPARK_V2).hash(Keys.longs(new long[20]));
        assertKeysRefused(ORC, hashed, "hashed for");
        assertKeysRefused(PARQUET, Keys.dictionary(Keys.ints(new int[3]), hashed.slice(1, 2)), "hashed for");
        assertKeysRefused(PARQUET, filter(ORC).hash(Keys.longs(new long[20])), "hashed for");
        BloomFilter seeded = BloomFilter.spark(100, 0.01).withSeed(1).create(Allocator.heap());
        assertRefused("seed", () -> seeded.put(hashed));

        BloomFilter otherVersion = filter(SPARK_V1);
        otherVersion.put(hashed);
        assertTrue(otherVersion.mightContainLong(0));
    }

    @Test
    void aSelectionOfAnotherSize() {
        Selection rows = new Selection();
        rows.selectAll(9);
        Keys keys = Keys.longs(new long[10]);
        assertRefused("9 rows", () -> filter(ORC).put(keys, rows));
        assertRefused("9 rows", () -> filter(ORC).mightContain(keys, rows));
        assertRefused("9 rows", () -> filter(ORC).mightContainAny(keys, rows));
    }

    @ParameterizedTest
    @EnumSource
    void writesToReadOnlyMemory(BloomFormat format) {
        byte[] serialized = filter(format).toByteArray();
        for (MemoryKind kind : MemoryKind.available()) {
            kind.with(serialized, memory -> {
                Memory readOnly = kind.isReadOnly() ? memory : memory.asReadOnly();
                BloomFilter filter = BloomFilter.wrap(format, readOnly);
                List<Executable> writes = List.of(
                        () -> filter.put(Keys.longs(new long[100])),
                        () -> filter.putLong(1),
                        () -> filter.merge(filter(format)),
                        () -> filter.intersect(filter(format)),
                        filter::clear,
                        filter::concurrentWriter,
                        () -> filter(format).writeTo(readOnly),
                        () -> filter(format).copy(size -> readOnly),
                        () -> filter.spec().createIn(readOnly));
                writes.forEach(write -> assertRefused(UnsupportedOperationException.class, "read-only", write));
                assertArrayEquals(serialized, memory.toByteArray());
            });
        }
    }

    @Test
    void filtersThatDifferNameTheField() {
        BloomFilter filter = BloomSpec.ofShape(SPARK_V2, 1024, 3).create(Allocator.heap());
        filter.putLong(1);
        byte[] before = filter.toByteArray();
        Map.of(
                        BloomSpec.ofShape(SPARK_V1, 1024, 3), "format",
                        BloomSpec.ofShape(SPARK_V2, 1024, 4), "hash count",
                        filter.spec().withSeed(5), "seed",
                        BloomSpec.ofShape(SPARK_V2, 3072, 3), "bit size",
                        BloomSpec.ofShape(SPARK_V2, 1088, 3), "bit size",
                        BloomSpec.ofShape(SPARK_V2, 512, 3), "smaller one")
                .forEach((spec, field) -> {
                    BloomFilter other = spec.create(Allocator.heap());
                    other.putLong(2);
                    assertRefused(field, () -> filter.merge(other));
                    assertRefused(field, () -> filter.intersect(other));
                });
        assertArrayEquals(before, filter.toByteArray());
    }

    @ParameterizedTest
    @EnumSource
    void foldsThatHalvingDoesNotReachAllocateNothing(BloomFormat format) {
        BloomFilter filter = BloomSpec.ofShape(format, 3072, 8).create(Allocator.heap());
        Allocator never = size -> {
            throw new AssertionError("allocated " + size + " bytes");
        };
        for (long bits : new long[] {0, -768, 96, 1024, 2048, 6144}) {
            assertRefused(Long.toString(bits), () -> filter.foldTo(bits, never));
        }
        assertRefused("rate", () -> filter.fold(1, never));
        assertRefused("rate", () -> filter.fold(Double.NaN, never));
    }

    @ParameterizedTest
    @EnumSource
    void memoryOfTheWrongSize(BloomFormat format) {
        BloomFilter filter = filter(format);
        byte[] tooShort = new byte[(int) filter.spec().serializedSize() - 1];
        assertRefused("needed", () -> filter.writeTo(Memory.wrap(tooShort)));
        assertRefused("needs", () -> filter.spec().createIn(Memory.wrap(tooShort)));
        assertRefused("needs", () -> filter.spec().wrapBits(Memory.wrap(tooShort)));
        assertRefused(
                "needed", () -> filter.spec().create(size -> Allocator.heap().allocate(size - 1)));
        assertArrayEquals(new byte[tooShort.length], tooShort);
    }

    @Test
    void onlyOrcHasTheBitsetEncoding() {
        assertRefused(IllegalStateException.class, "PARQUET", () -> written(filter(PARQUET)::writeOrcBitsetTo));
    }

    private static void assertKeysRefused(BloomFormat format, Keys keys, String cause) {
        BloomFilter filter = filter(format);
        byte[] before = filter.toByteArray();
        Selection rows = new Selection();
        rows.selectAll(keys.size());

        assertRefused(cause, () -> filter.put(keys));
        assertRefused(cause, () -> filter.concurrentWriter().put(keys, rows));
        assertRefused(cause, () -> filter.mightContain(keys, rows));
        assertRefused(cause, () -> filter.hash(keys));
        assertArrayEquals(before, filter.toByteArray());
        assertTrue(rows.isFull());

        rows.selectAll(20);
        filter.mightContain(Keys.longs(LongStream.range(-10, 10).toArray()), rows);
        assertEquals(1, rows.count(), "the selection still works");
    }

    /** Holds the one key -7. */
    private static BloomFilter filter(BloomFormat format) {
        BloomFilter filter = BloomSpec.of(format, 500, 0.01).create(Allocator.heap());
        filter.putLong(-7);
        return filter;
    }
}
