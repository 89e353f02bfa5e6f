package io.rowsieve.tests.safety;

import static io.rowsieve.BloomFormat.ORC;
import static io.rowsieve.tests.support.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomSpec;
import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.tests.support.Foreign;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

/** One array, given as itself and as the memory that a call writes, is refused where the two share a byte. */
class ArrayOverlapTest {
    private static final int FILTER_BYTES = 128;
    private static final BloomSpec SPEC = BloomSpec.ofShape(ORC, 8 * FILTER_BYTES, 3);

    enum Use {
        INTS(int.class, 4, array -> Keys.ints((int[]) array)),
        LONGS(long.class, 8, array -> Keys.longs((long[]) array)),
        FLOATS(float.class, 4, array -> Keys.floats((float[]) array)),
        DOUBLES(double.class, 8, array -> Keys.doubles((double[]) array)),
        HASHES(long.class, 8, array -> Keys.hashes((long[]) array)),
        RUNTIME_HASHED(long.class, 8, array -> Keys.longs((long[]) array).sparkRuntimeHashed()),
        IDS(int.class, 4, array -> Keys.dictionary(Keys.ints((int[]) array), Keys.longs(new long[1])));

        private final Class<?> element;
        private final int width;

        @SuppressWarnings("ImmutableEnumChecker") // The lambdas capture nothing.
        private final Function<Object, Keys> keys;

        Use(Class<?> element, int width, Function<Object, Keys> keys) {
            this.element = element;
            this.width = width;
            this.keys = keys;
        }
    }

    @ParameterizedTest
    @EnumSource
    void onlyTheRowsOfTheBatchCount(Use use) {
        int third = FILTER_BYTES / use.width;
        Object array = Array.newInstance(use.element, 3 * third);
        BloomFilter filter = inTheMiddleOf(array);
        Keys keys = use.keys.apply(array);
        assertOverlap(filter, keys);
        assertOverlap(filter, keys.slice(0, third + 1));
        assertOverlap(filter, keys.slice(2 * third - 1, 1));
        assertApart(filter, keys.slice(0, third));
        assertApart(filter, keys.slice(2 * third, third));
        assertApart(filter, keys.slice(third + 1, 0));
    }

    @Test
    void theLastOffsetAndEveryEntryCount() {
        int third = FILTER_BYTES / Integer.BYTES;
        int[] array = new int[3 * third];
        BloomFilter filter = inTheMiddleOf(array);
        Keys strings = Keys.binary(array, new byte[0]);
        Keys oneId = Keys.ints(new int[1]);
        assertOverlap(filter, strings.slice(0, third));
        assertOverlap(filter, Keys.dictionary(oneId, Keys.ints(array).slice(third - 1, 2)));
        assertApart(filter, strings.slice(0, third - 1));
        assertApart(filter, Keys.dictionary(oneId, Keys.ints(array).slice(third - 1, 1)));
    }

    @Test
    void aByteArrayAsKeys() {
        byte[] array = new byte[FILTER_BYTES];
        BloomFilter filter = SPEC.wrapBits(Memory.wrap(array));
        assertOverlap(filter, Keys.binary(new int[] {0, 4}, array));
        assertRefused("overlap", () -> filter.putBytes(array));
        assertEquals(0, filter.countSetBits());
    }

    @ParameterizedTest
    @ValueSource(classes = {byte.class, char.class, short.class, int.class, float.class, long.class, double.class})
    void twoSegmentsOfOneArray(Class<?> element) {
        Object array = Array.newInstance(element, 3 * FILTER_BYTES);
        BloomFilter filter = inTheMiddleOf(array);
        Memory whole = Foreign.viewOfArray(array);
        Memory readOnly = Foreign.readOnlyViewOfArray(array);
        for (Memory view : List.of(whole, readOnly)) {
            Memory lastByteOn = view.slice(2 * FILTER_BYTES - 1, FILTER_BYTES);
            assertOverlap(filter, Keys.longs(lastByteOn));
            assertOverlap(filter, Keys.ints(new int[4]).withValidity(lastByteOn));
            assertRefused("overlap", () -> filter.merge(SPEC.wrapBits(lastByteOn)));
            assertRefused("overlap", () -> filter.intersect(SPEC.wrapBits(lastByteOn)));
            BloomFilter source = SPEC.wrapBits(view.slice(1, FILTER_BYTES));
            assertRefused("overlap", () -> source.writeTo(whole));
            assertRefused("overlap", () -> source.fold(0.5, size -> whole));
        }
        assertArrayEquals(new byte[(int) whole.byteSize()], whole.toByteArray());
        assertApart(filter, Keys.longs(readOnly.slice(0, FILTER_BYTES)));
        Object another = Array.newInstance(element, 3 * FILTER_BYTES);
        assertApart(filter, Keys.longs(Foreign.readOnlyViewOfArray(another)));
    }

    @Test
    void rowIdsThatWouldOverwriteTheVector() {
        assumeTrue(Foreign.AVAILABLE, "needs JDK 22");
        byte[] bitmap = Samples.serialized(RoaringBitmap.bitmapOf(3));
        int[] rowIds = new int[20];
        Memory tail = Foreign.viewOfArray(rowIds).slice(10 * Integer.BYTES, bitmap.length);
        tail.copyFrom(0, bitmap, 0, bitmap.length);
        DeletionVector vector = DeletionVector.wrapRoaring32(tail);
        assertRefused("overlap", () -> vector.liveRowIds(100, 11, rowIds, new Selection()));
        DeletionVector readOnly =
                DeletionVector.wrapRoaring32(Foreign.readOnlyViewOfArray(rowIds).slice(40, bitmap.length));
        assertRefused("overlap", () -> readOnly.liveRowIds(100, 11, rowIds, new Selection()));
        assertEquals(10, vector.liveRowIds(100, 10, rowIds, new Selection()));
        assertArrayEquals(bitmap, tail.toByteArray());
    }

    private static BloomFilter inTheMiddleOf(Object array) {
        assumeTrue(Foreign.AVAILABLE, "needs JDK 22");
        return SPEC.wrapBits(Foreign.viewOfArray(array).slice(FILTER_BYTES, FILTER_BYTES));
    }

    private static void assertOverlap(BloomFilter filter, Keys keys) {
        List<Executable> puts = List.of(
                () -> filter.put(keys),
                () -> filter.put(keys, Samples.allRows(keys.size())),
                () -> filter.concurrentWriter().put(keys));
        puts.forEach(put -> assertRefused("overlap", put));
        assertEquals(0, filter.countSetBits());
    }

    private static void assertApart(BloomFilter filter, Keys keys) {
        BloomFilter elsewhere = SPEC.create(Allocator.heap());
        elsewhere.put(keys);
        filter.put(keys);
        assertArrayEquals(elsewhere.toByteArray(), filter.toByteArray());
        assertTrue(keys.size() == 0 || filter.countSetBits() > 0);
        filter.clear();
    }
}
