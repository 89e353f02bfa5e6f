package io.rowsieve.tests.batch;

import static io.rowsieve.tests.support.Columns.pick;
import static io.rowsieve.tests.support.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.KeyPacker;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.SparkRuntimeHash;
import io.rowsieve.tests.support.Columns;
import io.rowsieve.tests.support.KeyKind;
import io.rowsieve.tests.support.MemoryKind;
import io.rowsieve.tests.support.MemoryScope;
import java.util.Random;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Every layout of a column reads back as the values that it was made from. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class KeysProperties {
    @Property(tries = 300, seed = "1")
    void rowsReadBack(@ForAll KeyKind kind, @ForAll long seed) {
        Random random = new Random(seed);
        try (MemoryScope scope = new MemoryScope()) {
            Columns columns = new Columns(kind, pick(random, MemoryKind.available()), scope, random);
            Object[] values = columns.values(random.nextInt(80));
            Keys keys = columns.keys(values);

            assertEquals(values.length, keys.size());
            for (int row = 0; row < values.length; row++) {
                assertRow(values[row], keys, row);
            }
            assertThrows(IndexOutOfBoundsException.class, () -> keys.isNull(values.length));
            assertThrows(IndexOutOfBoundsException.class, () -> keys.isNull(-1));
            assertThrows(IndexOutOfBoundsException.class, () -> keys.slice(1, values.length));
        }
    }

    @Example
    void aViewFollowsItsBufferAndACopyDoesNot() {
        byte[] data = {1};
        Keys view = Keys.binary(new int[] {0, 1}, data);
        Keys copy = Keys.copyOf(new byte[][] {data});
        data[0] = 2;
        assertEquals(2, view.getBytes(0)[0]);
        assertEquals(1, copy.getBytes(0)[0]);
    }

    @Example
    void theValidityOfASliceStartsAtItsFirstRow() {
        Keys keys = Keys.longs(new long[20]).slice(11, 2).withValidity(Memory.wrap(new byte[] {0b10}));
        assertTrue(keys.isNull(0));
        assertFalse(keys.isNull(1));
    }

    @Example
    void anEmptyArrowColumnNeedsNoOffset() {
        assertEquals(0, Keys.binary(new int[0], new byte[0]).size());
    }

    @Example
    void impossibleLayoutsAreRefused() {
        Memory seven = Memory.wrap(new byte[7]);
        Keys ids = Keys.ints(new int[57]);
        assertRefused("whole number", () -> Keys.longs(seven));
        assertRefused("whole number", () -> Keys.narrowInts(seven, 2, true));
        assertRefused("whole number", () -> Keys.fixedWidth(seven, 3));
        assertRefused("whole number", () -> Keys.binary(seven, seven));
        assertRefused("not 3", () -> Keys.narrowInts(seven, 3, true));
        assertRefused("not 0", () -> Keys.fixedWidth(seven, 0));
        assertRefused("bitmap", () -> ids.withValidity(seven));
        assertRefused("bitmap", () -> ids.slice(0, 1).withValidity(seven, -1));
        assertRefused("plain ints or longs", () -> Keys.dictionary(Keys.doubles(new double[1]), ids));
        assertRefused("plain ints or longs", () -> Keys.dictionary(ids.sparkRuntimeHashed(), ids));
        assertRefused("dictionary-coded", () -> Keys.dictionary(ids, Keys.dictionary(ids, ids)));
        assertRefused("already", () -> ids.sparkRuntimeHashed().sparkRuntimeHashed());
        assertRefused("already", () -> Keys.hashes(new long[1]).sparkRuntimeHashed());
        assertRefused(IllegalStateException.class, "INT", () -> ids.getBytes(0));
        assertRefused(IllegalStateException.class, "INT", () -> ids.getDouble(0));
        assertRefused(
                IllegalStateException.class,
                "FLOAT",
                () -> Keys.floats(new float[1]).getLong(0));
    }

    @Example
    void impossibleDecimalsRunsAndTuplesAreRefused() {
        Memory one = Memory.wrap(new byte[16]);
        Keys two = Keys.ints(new int[] {3, 3});
        Keys pair = Keys.of(two, two);
        BloomFilter stored = BloomFilter.parquet(10, 0.1).create(Allocator.heap());
        assertRefused("not 39 and 0", () -> Keys.decimals(one, 39, 0));
        assertRefused("not 9 and 128", () -> Keys.decimals(one, 9, 128));
        assertRefused(
                "take 5 to 16 bytes, not 4", () -> Keys.decimals(one, 10, 0).asInts());
        assertRefused(
                "take 9 to 16 bytes, not 8", () -> Keys.decimals(one, 19, 0).asLongs());
        assertRefused("not 17", () -> Keys.decimals(one, 19, 0).asBytes(17));
        assertRefused("as its file stores it", () -> stored.put(Keys.decimals(one, 9, 2)));
        assertRefused("for decimals", () -> two.asBytes(4));
        assertRefused("only integers", () -> Keys.doubles(one).asLongs());
        assertRefused("not yet hashed", () -> two.sparkRuntimeHashed().asLongs());
        assertRefused("only integers", () -> Keys.uuids(one).unsigned());

        assertRefused("run 1 ends at 3, after 3", () -> Keys.runs(two, two));
        assertRefused("run 0 is null", () -> Keys.runs(two.withNulls(new boolean[] {true, false}), two));
        assertRefused("1 in the values", () -> Keys.runs(two, two.slice(0, 1)));
        assertRefused("a batch has", () -> Keys.runs(Keys.longs(new long[] {1L << 32}), two.slice(0, 1)));
        assertRefused("2 null flags from 1", () -> two.withNulls(new boolean[1]));
        assertRefused("bitmap", () -> Keys.booleans(one, 129));
        assertRefused("1 in the lengths", () -> Keys.ranges(new int[2], new int[1], one));

        assertRefused("not 0", Keys::of);
        assertRefused("1 in another", () -> Keys.of(two, two.slice(0, 1)));
        assertRefused("columns themselves", () -> Keys.of(two, pair));
        assertRefused("columns themselves", () -> Keys.of(two, two.sparkRuntimeHashed()));
        assertRefused("already", () -> Keys.of(two, Keys.hashes(one)).sparkRuntimeHashed());
        assertRefused("no nulls of their own", () -> pair.withValidity(one));
        assertRefused("several columns", () -> Keys.dictionary(two, pair));
        assertRefused("one column", () -> stored.put(pair));
    }

    @Example
    void aBadViewOrRangeIsNamedAndChangesNothing() {
        Memory data = Memory.wrap(new byte[20]);
        int[][] badViews = {
            {-1, 0, 0, 0},
            {13, 0, 1, 0},
            {13, 0, -1, 0},
            {13, 0, 0, 8},
            {13, 0, 0, -1},
            {Integer.MAX_VALUE, 0, 0, 1},
            {Integer.MIN_VALUE, 0, 0, 0}
        };
        for (int[] view : badViews) {
            for (int row : new int[] {0, 40}) {
                Memory views = Allocator.heap().allocate(50 * 16);
                views.setInt(16, 20);
                views.copyFrom(16L * row, view, 0, 4);
                assertRefusedAt("row " + row, Keys.views(views, data));
            }
        }
        int[] starts = {0, 8};
        for (int length : new int[] {-1, 13, Integer.MAX_VALUE}) {
            assertRefusedAt("row 1", Keys.ranges(starts, new int[] {1, length}, data));
            assertRefusedAt("row 1", Keys.ranges(starts, new int[] {1, length}, new byte[2][20]));
        }
        assertRefusedAt("row 1 has 1 bytes, but no array", Keys.ranges(starts, new int[] {0, 1}, new byte[2][]));
    }

    @Example
    void runEndsThatWereCutShortAreFoundOnUse() {
        int[] ends = {5, 20};
        Keys keys = Keys.runs(Keys.ints(ends), Keys.longs(new long[2]));
        ends[1] = 19;
        assertRefusedAt("row 19", keys);
    }

    @Example
    void aPackerIsReused() {
        KeyPacker packer = new KeyPacker();
        for (int batch = 0; batch < 2; batch++) {
            packer.clear();
            for (int row = 0; row < 100; row++) {
                packer.addString(row % 2 == batch ? null : "é" + row);
            }
            assertThrows(IndexOutOfBoundsException.class, () -> packer.addBytes(new byte[3], 2, 2));
            packer.addBytes(new byte[] {1, 2, 3}, 1, 2);
            Keys keys = packer.keys();
            assertEquals(101, keys.size());
            for (int row = 0; row < 100; row++) {
                assertRow(row % 2 == batch ? null : ("é" + row).getBytes(UTF_8), keys, row);
            }
            assertRow(new byte[] {2, 3}, keys, 100);
        }
    }

    private static void assertRefusedAt(String row, Keys keys) {
        BloomFilter filter = BloomFilter.parquet(10, 0.1).create(Allocator.heap());
        Selection rows = new Selection();
        rows.selectAll(keys.size());
        long[] hashes = new long[keys.size()];
        assertRefused(row, () -> filter.put(keys));
        assertRefused(row, () -> filter.mightContain(keys, rows));
        assertRefused(row, () -> filter.hash(keys, rows, hashes));
        assertRefused(row, () -> SparkRuntimeHash.ofRows(keys, rows, hashes));
        assertTrue(rows.isFull());
        assertEquals(0, filter.countSetBits());
        assertArrayEquals(new long[keys.size()], hashes);
    }

    private static void assertRow(Object expected, Keys keys, int row) {
        assertEquals(expected == null, keys.isNull(row));
        if (expected instanceof byte[] bytes) {
            assertEquals(Keys.Type.BYTES, keys.type());
            assertArrayEquals(bytes, keys.getBytes(row));
        } else if (expected instanceof Float || expected instanceof Double) {
            assertEquals(expected instanceof Float ? Keys.Type.FLOAT : Keys.Type.DOUBLE, keys.type());
            assertEquals(((Number) expected).doubleValue(), keys.getDouble(row));
        } else if (expected instanceof Number number) {
            assertEquals(expected instanceof Long ? Keys.Type.LONG : Keys.Type.INT, keys.type());
            assertEquals(number.longValue(), keys.getLong(row));
        }
    }
}
