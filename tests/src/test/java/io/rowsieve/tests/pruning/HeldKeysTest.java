package io.rowsieve.tests.pruning;

import static io.rowsieve.predicate.RowPredicate.column;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyPacker;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.InJoinFilter;
import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A predicate holds its keys as they were given, whatever becomes of the caller's memory. */
class HeldKeysTest {
    /** Four groups of one row: 0, 1, 2 and null. */
    private static final byte[] FILE = ParquetFiles.write(
            "optional int64 n; optional binary s (STRING); optional double d; optional int64 cents (DECIMAL(9,2));"
                    + " optional int64 at (TIMESTAMP(MILLIS,true));",
            4,
            1,
            options -> {},
            (row, i) -> {
                if (i < 3) {
                    row.append("n", (long) i).append("s", "v" + i).append("d", (double) i);
                    row.append("cents", (long) i).append("at", (long) i);
                }
            });

    @Test
    void aPackerMayBeReused() throws IOException {
        KeyPacker packer = new KeyPacker();
        List<RowPredicate> terms = new ArrayList<>();
        for (String key : List.of("v0", "v2")) {
            packer.clear();
            packer.addString(key);
            terms.add(column("s").in(packer.keys()));
        }
        assertKeeps(new RowPredicate.Or(terms), 0, 2);
    }

    @Test
    void valuesNullsAndIdsMayBeRefilled() throws IOException {
        long[] longs = {1, 2};
        int[] ints = {1};
        float[] floats = {1};
        double[] doubles = {1};
        byte[] decimal = Arrays.copyOf(new byte[] {1}, 16);
        boolean[] isNull = {false, true};
        Keys one = Keys.longs(longs).withNulls(isNull);
        List<RowPredicate> predicates = List.of(
                column("n").in(one),
                column("n").in(one.slice(0, 1).sparkRuntimeHashed()),
                column("n").in(Keys.ints(ints)),
                column("d").in(Keys.floats(floats)),
                column("d").in(Keys.doubles(doubles)),
                column("cents").in(Keys.decimals(Memory.wrap(decimal), 9, 2)),
                column("cents").inDecimals(one, 2),
                column("at").inTimestamps(one, TimeUnit.MILLISECONDS),
                column("s").in(Keys.dictionary(Keys.ints(ints), Keys.copyOf(new String[] {"v0", "v1"}))));
        longs[0] = 0;
        ints[0] = 0;
        floats[0] = 0;
        doubles[0] = 0;
        decimal[0] = 0;
        isNull[1] = false;
        for (RowPredicate predicate : predicates) {
            assertKeeps(predicate, 1);
        }
    }

    @Test
    void wideAndNegativeDecimalsKeepTheirValues() {
        Memory unscaled = Memory.wrap(new byte[32]);
        unscaled.copyFrom(0, new long[] {-150, -1, 0, 1}, 0, 4);
        assertEquals(
                "x IN (-1.50, 184467440737095516.16)",
                column("x").in(Keys.decimals(unscaled, 38, 2)).toString());
    }

    @Test
    void memoryMayBeClosed() throws IOException {
        List<RowPredicate> predicates;
        try (OffHeap offHeap = OffHeap.open()) {
            Memory memory = offHeap.allocate(Long.BYTES);
            memory.copyFrom(0, new long[] {2}, 0, 1);
            Keys keys = Keys.longs(memory);
            predicates = List.of(
                    column("n").in(keys),
                    column("n").in(JoinFilter.builder(offHeap).add(keys).build()));
        }
        for (RowPredicate predicate : predicates) {
            assertKeeps(predicate, 2);
        }
    }

    @Test
    void theBytesOfAJoinFilterMayBeRefilled() throws IOException {
        byte[] received = filterOf(0).toByteArray();
        RowPredicate first = column("n").in(JoinFilter.wrap(Memory.wrap(received)));
        System.arraycopy(filterOf(2).toByteArray(), 0, received, 0, received.length);
        assertKeeps(first.or(column("n").in(JoinFilter.wrap(Memory.wrap(received)))), 0, 2);
    }

    @Test
    void aJoinFilterIsCopiedOnceAndOnlyIfItsMemoryIsTheCallers() {
        JoinFilter built = filterOf(1);
        assertSame(built, ((InJoinFilter) column("n").in(built)).filter());
        JoinFilter wrapped = JoinFilter.wrap(Memory.wrap(built.toByteArray()));
        InJoinFilter held = (InJoinFilter) column("n").in(wrapped);
        assertEquals(held, column("n").in(wrapped));
        assertSame(held.filter(), ((InJoinFilter) column("other").in(wrapped)).filter());
    }

    @Test
    void listsAreEqualWhenTheirKeysAre() {
        int[] values = {-1, 2};
        RowPredicate list = column("n").in(Keys.ints(values));
        assertEquals(list, column("n").in(Keys.ints(values.clone())));
        assertEquals(list.hashCode(), column("n").in(Keys.ints(values.clone())).hashCode());
        assertNotEquals(list, column("n").in(Keys.ints(values).unsigned()));
        assertNotEquals(list, column("n").in(Keys.ints(values).withNulls(new boolean[] {true, false})));
        assertNotEquals(list, column("n").inDecimals(Keys.ints(values), 0));
    }

    @Test
    void theManualsTwoFormsOfANullSafeJoinKeepTheNulls() throws IOException {
        Keys build = Keys.longs(new long[] {1, 0}).withNulls(new boolean[] {false, true});
        assertKeeps(column("n").in(build).or(column("n").isNull()), 1, 3);
        assertKeeps(
                column("n")
                        .in(JoinFilter.builder(Allocator.heap())
                                .nullSafe()
                                .add(build)
                                .build()),
                1,
                3);
    }

    private static JoinFilter filterOf(long key) {
        return JoinFilter.builder(Allocator.heap())
                .add(Keys.longs(new long[] {key}))
                .build();
    }

    private static void assertKeeps(RowPredicate predicate, int... groups) throws IOException {
        try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(FILE))) {
            assertArrayEquals(groups, file.prune(predicate).keptGroups(), predicate::toString);
        }
    }
}
