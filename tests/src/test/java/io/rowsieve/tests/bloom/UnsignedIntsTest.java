package io.rowsieve.tests.bloom;

import static io.rowsieve.tests.support.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Spark and ORC widen an int with its sign, which would make another key of a large unsigned one. */
class UnsignedIntsTest {
    private static final long LARGE = 3_000_000_000L;
    private static final Keys KEYS = Keys.ints(new int[] {7, (int) LARGE}).unsigned();

    private final Selection rows = new Selection();

    @ParameterizedTest
    @EnumSource(names = "PARQUET", mode = EnumSource.Mode.EXCLUDE)
    void aLargeKeyIsRefusedAndFoundAsALong(BloomFormat format) {
        BloomFilter filter = BloomSpec.of(format, 100, 0.001).create(Allocator.heap());
        filter.putLong(LARGE);
        byte[] before = filter.toByteArray();
        for (Keys keys : List.of(KEYS, Keys.dictionary(Keys.ints(new int[] {0, 1, 1, 0}), KEYS))) {
            rows.selectAll(keys.size());
            assertRefused("asLongs()", () -> filter.mightContain(keys, rows));
            assertRefused("asLongs()", () -> filter.mightContainAny(keys, rows));
            assertRefused("asLongs()", () -> filter.hash(keys));
            assertRefused("asLongs()", () -> filter.put(keys));
            assertTrue(rows.isFull());
        }
        assertArrayEquals(before, filter.toByteArray());

        rows.selectAll(2);
        filter.mightContain(KEYS.asLongs(), rows);
        assertArrayEquals(new int[] {1}, rows.toRowIds());
    }

    @ParameterizedTest
    @EnumSource
    void whatLiesBeneathANullOrUnselectedRowIsNotRefused(BloomFormat format) {
        BloomFilter filter = BloomSpec.of(format, 100, 0.001).create(Allocator.heap());
        filter.put(KEYS.withNulls(new boolean[] {false, true}));
        rows.selectRowIds(2, new int[] {0}, 1);
        filter.mightContain(KEYS, rows);
        assertArrayEquals(new int[] {0}, rows.toRowIds());
    }
}
