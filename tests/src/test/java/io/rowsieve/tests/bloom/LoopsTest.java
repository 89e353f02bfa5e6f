package io.rowsieve.tests.bloom;

import static io.rowsieve.BloomFormat.PARQUET;
import static io.rowsieve.BloomFormat.SPARK_V2;
import static io.rowsieve.tests.support.RandomRows.assertSelected;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.ExpectedBackend;
import io.rowsieve.tests.support.UpstreamFilter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One small batch through each path of the hashing and index loops. It is quick enough to run for every mutant. */
class LoopsTest {
    /** Several vectors and a tail, over more than one word of the selection. */
    private static final int ROWS = 150;

    @ParameterizedTest
    @EnumSource
    void eachSizeKeyKindAndStorage(BloomFormat format) {
        ExpectedBackend.check();
        // Crowded, so that single bits decide verdicts; a power of two; odd; and odd beyond 16-bit arithmetic.
        for (int units : new int[] {3, 32, 29, 1025}) {
            for (int hashCount : format == PARQUET ? new int[] {8} : new int[] {2, 11}) {
                long bits = (format == PARQUET ? 256L : 64L) * units;
                BloomSpec spec = BloomSpec.ofShape(format, bits, hashCount).withSeed(format == SPARK_V2 ? units : 0);
                ByteBuffer block = units == 32 ? ByteBuffer.allocateDirect(2000) : ByteBuffer.allocate(40_000);
                Memory storage = Memory.wrap(block).slice(3, spec.serializedSize());
                for (Batch batch : batches(new Random(bits + hashCount))) {
                    assertAgrees(spec.createIn(storage), batch);
                }
            }
        }
    }

    /** ORC makes every NaN the same key, and Parquet does not. */
    @ParameterizedTest
    @EnumSource(names = {"ORC", "PARQUET"})
    void floatingPointKeys(BloomFormat format) {
        double[] doubles = new Random(1).doubles(ROWS).toArray();
        doubles[0] = Double.longBitsToDouble(0x7ff8_0000_0000_0001L);
        assertAgrees(
                BloomSpec.ofShape(format, 4096, 8).create(Allocator.heap()),
                new Batch(Arrays.stream(doubles).boxed().toArray(), Keys.doubles(doubles)));
    }

    @SuppressWarnings("ArrayRecordComponent") // Batches are never compared.
    private record Batch(Object[] values, Keys keys) {}

    private static List<Batch> batches(Random random) {
        long[] longs = random.longs(ROWS).toArray();
        int[] ints = random.ints(ROWS).toArray();
        ByteBuffer offHeap = ByteBuffer.allocateDirect(8 * ROWS).order(ByteOrder.LITTLE_ENDIAN);
        offHeap.asLongBuffer().put(longs);
        byte[][] strings = new byte[ROWS][];
        for (int row = 0; row < ROWS; row++) {
            // Short keys first, since one long key changes how its neighbours are hashed.
            strings[row] = new byte[row < 48 ? row % 23 : row - 48];
            random.nextBytes(strings[row]);
        }
        Object[] boxed = Arrays.stream(longs).boxed().toArray();
        return List.of(
                new Batch(boxed, Keys.longs(longs)),
                new Batch(boxed, Keys.longs(Memory.wrap(offHeap))),
                // Whole vectors of native longs are hashed where they lie.
                new Batch(
                        Arrays.copyOfRange(boxed, 6, ROWS),
                        Keys.longs(Memory.wrap(offHeap)).slice(6, 144)),
                new Batch(Arrays.stream(ints).boxed().toArray(), Keys.ints(ints)),
                new Batch(strings, Keys.copyOf(strings)),
                new Batch(Arrays.copyOf(strings, 48), Keys.copyOf(strings).slice(0, 48)));
    }

    /** Puts the first two thirds, as a batch and then singly, and probes all. */
    private static void assertAgrees(BloomFilter filter, Batch batch) {
        int size = batch.values.length;
        UpstreamFilter upstream = UpstreamFilter.create(filter.spec());
        Object[] present = Arrays.copyOf(batch.values, size * 2 / 3);
        Arrays.stream(present).forEach(upstream::put);
        filter.put(batch.keys.slice(0, present.length));
        assertArrayEquals(upstream.serialized(), filter.toByteArray());
        filter.clear();
        for (Object key : present) {
            assertNotEquals(SingleKeys.mightContain(filter, key), SingleKeys.put(filter, key));
        }
        assertArrayEquals(upstream.serialized(), filter.toByteArray());

        // From all rows, and from those where most are absent, which are probed by another strategy.
        for (int from : new int[] {0, present.length - 4}) {
            boolean[] expected = new boolean[size];
            for (int row = from; row < size; row++) {
                expected[row] = upstream.mightContain(batch.values[row]);
                assertEquals(expected[row], SingleKeys.mightContain(filter, batch.values[row]));
            }
            Selection rows = new Selection();
            rows.selectNone(size);
            rows.selectRange(from, size);
            filter.mightContain(batch.keys, rows);
            assertSelected(expected, rows);
        }
    }
}
