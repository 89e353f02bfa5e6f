package io.rowsieve.tests.pruning;

import static io.rowsieve.predicate.RowPredicate.column;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.tests.support.Decimals;
import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A join filter prunes a file of parquet-java's as a list of its keys does, or by its summary if they are many. */
@Tag("once")
class JoinPruningTest {
    private static final int ROWS = Boolean.getBoolean("thorough") ? 1_550_000 : 40_000;
    private static final int GROUP_ROWS = ROWS / 10;
    private static final int PAGE_ROWS = GROUP_ROWS / 20;
    private static final long STEP = 1_000_003;

    /** Each column but {@code scattered} ascends, so only Bloom filters prune by that one. */
    private static final byte[] FILE = ParquetFiles.write(
            "required int64 id; required binary name (STRING); required double price; required int64 scattered;"
                    + " required int64 cents (DECIMAL(18,2)); optional int32 early;",
            ROWS,
            GROUP_ROWS,
            options -> options.withPageSize(1 << 20)
                    .withPageRowCountLimit(PAGE_ROWS)
                    .withMinRowCountForPageSizeCheck(10)
                    .withMaxBloomFilterBytes(4 * GROUP_ROWS),
            (row, i) -> {
                row.append("id", i * STEP).append("name", nameOf(i)).append("price", i / 8.0);
                row.append("scattered", Long.reverse(i)).append("cents", i * 100L);
                if (i < ROWS - PAGE_ROWS) {
                    row.append("early", i);
                }
            });

    /** For a column, the keys of some of its rows. */
    static Stream<Map.Entry<String, Function<int[], Keys>>> columns() {
        return Stream.of(
                Map.entry("id", JoinPruningTest::ids),
                Map.entry("name", JoinPruningTest::names),
                Map.entry(
                        "price",
                        rows -> Keys.doubles(
                                IntStream.of(rows).mapToDouble(i -> i / 8.0).toArray())),
                Map.entry("cents", rows -> Keys.ints(rows).asDecimals(9, 0)),
                Map.entry("cents", rows -> Keys.longs(times(rows, 1000)).asDecimals(18, 3)),
                Map.entry("cents", rows -> wideDecimals(rows, 25)));
    }

    @ParameterizedTest
    @MethodSource("columns")
    void anExactFilterPrunesAsItsKeysDo(Map.Entry<String, Function<int[], Keys>> keysOf) throws IOException {
        for (int count : new int[] {10, 100}) {
            int[] rows = new Random(count).ints(count, 0, ROWS).toArray();
            Keys keys = keysOf.getValue().apply(rows);
            ColumnRef column = column(keysOf.getKey());
            assertPrunesAlike(column.in(keys), column.in(newBuilder().add(keys).build()), rows, count * PAGE_ROWS);
        }
    }

    @ParameterizedTest
    @MethodSource("columns")
    void anInexactFilterPrunesByItsSummary(Map.Entry<String, Function<int[], Keys>> keysOf) throws IOException {
        int[] rows = IntStream.range(0, 900)
                .map(i -> (2 + i % 3 * 2) * GROUP_ROWS + i / 9)
                .toArray();
        JoinFilter filter =
                newBuilder().maxBytes(64).add(keysOf.getValue().apply(rows)).build();
        assertEquals("bloom", filter.form());
        List<RowRange> kept = kept(column(keysOf.getKey()).in(filter));
        // Text, and numbers that do not fit a long, have their bounds alone.
        boolean hasRanges = !keysOf.getKey().equals("name")
                && (filter.min().isPresent() || keysOf.getKey().equals("price"));
        assertKeeps(kept, rows, hasRanges ? 3 * PAGE_ROWS : 4 * GROUP_ROWS + PAGE_ROWS);
    }

    @Test
    void aFilterAsksTheFilesBloomFilters() throws IOException {
        Keys keys = Keys.longs(new long[] {Long.reverse(7), Long.reverse(ROWS + 7), Long.reverse(ROWS + 8)});
        ColumnRef column = column("scattered");
        assertPrunesAlike(column.in(keys), column.in(newBuilder().add(keys).build()), new int[] {7}, GROUP_ROWS);
    }

    @Test
    void eachColumnOfATuplePrunes() throws IOException {
        int[] rows = new Random(3).ints(10, 0, ROWS).toArray();
        Keys scattered = Keys.longs(IntStream.of(rows).mapToLong(Long::reverse).toArray());
        List<ColumnRef> columns = List.of(column("scattered"), column("name"));
        JoinFilter filter = newBuilder().add(Keys.of(scattered, names(rows))).build();
        RowPredicate tuples = RowPredicate.columnsIn(columns, filter);
        assertPrunesAlike(
                columns.get(0).in(scattered).and(columns.get(1).in(names(rows))), tuples, rows, 10 * PAGE_ROWS);
        assertEquals(List.of(new RowRange(0, ROWS)), kept(tuples.negate()));
        assertThrows(IllegalArgumentException.class, () -> RowPredicate.columnsIn(columns.subList(0, 1), filter));
        assertEquals(
                List.of(), kept(RowPredicate.columnsIn(columns, newBuilder().build())));
    }

    @Test
    void aNullSafeKeyKeepsThePagesWithNulls() throws IOException {
        Keys early = Keys.ints(new int[] {5, 0}).withNulls(new boolean[] {false, true});
        Keys tuples = Keys.of(early, ids(new int[] {5, ROWS - 1}));
        List<ColumnRef> columns = List.of(column("early"), column("id"));
        int[] rows = {5, ROWS - 1};
        for (int cap : new int[] {8, 1 << 20}) {
            JoinFilter single = newBuilder().maxBytes(cap).nullSafe().add(early).build();
            assertKeeps(kept(column("early").in(single)), rows, 2 * PAGE_ROWS);
            JoinFilter safe = newBuilder().maxBytes(cap).nullSafe(0).add(tuples).build();
            assertKeeps(kept(RowPredicate.columnsIn(columns, safe)), rows, 2 * PAGE_ROWS);
            JoinFilter plain = newBuilder().maxBytes(cap).add(tuples).build();
            assertKeeps(kept(RowPredicate.columnsIn(columns, plain)), new int[] {5}, PAGE_ROWS);
        }
    }

    /** An integer may be an unscaled value, so one among decimals of scale 0 leaves the unit unknown. */
    @Test
    void integersAmongDecimalsRuleNothingOutInADecimalColumn() throws IOException {
        Keys decimal = Keys.ints(new int[] {5}).asDecimals(9, 0);
        for (Keys integer :
                List.of(Keys.ints(new int[] {6}), Keys.longs(new long[] {-1}).unsigned())) {
            for (JoinFilter.Builder mixed : List.of(
                    newBuilder().add(decimal).add(integer),
                    newBuilder().add(integer).add(decimal),
                    newBuilder().add(decimal).merge(newBuilder().add(integer)))) {
                assertEquals(
                        List.of(new RowRange(0, ROWS)), kept(column("cents").in(mixed.build())));
            }
        }
    }

    private static void assertPrunesAlike(RowPredicate list, RowPredicate filter, int[] rows, int mostRows)
            throws IOException {
        assertEquals(kept(list), kept(filter));
        assertEquals(kept(list), kept(RowPredicate.parse(filter.toString())));
        assertKeeps(kept(filter), rows, mostRows);
    }

    private static void assertKeeps(List<RowRange> kept, int[] rows, int mostRows) {
        for (int row : rows) {
            assertTrue(kept.stream().anyMatch(range -> range.start() <= row && row < range.end()), "lost " + row);
        }
        long count =
                kept.stream().mapToLong(range -> range.end() - range.start()).sum();
        assertTrue(count <= mostRows * 1.1, count + " rows are kept");
    }

    private static List<RowRange> kept(RowPredicate predicate) throws IOException {
        try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(FILE))) {
            return List.copyOf(file.prune(predicate).rowRanges());
        }
    }

    private static Keys ids(int[] rows) {
        return Keys.longs(times(rows, STEP));
    }

    private static Keys names(int[] rows) {
        return Keys.copyOf(IntStream.of(rows).mapToObj(JoinPruningTest::nameOf).toArray(String[]::new));
    }

    private static Keys wideDecimals(int[] rows, int scale) {
        BigInteger[] unscaled = IntStream.of(rows)
                .mapToObj(row -> BigInteger.TEN.pow(scale).multiply(BigInteger.valueOf(row)))
                .toArray(BigInteger[]::new);
        return Keys.decimals(Decimals.littleEndian(16, unscaled), 38, scale);
    }

    private static long[] times(int[] rows, long factor) {
        return IntStream.of(rows).mapToLong(row -> row * factor).toArray();
    }

    private static String nameOf(int row) {
        return "customer-" + (10_000_000 + row);
    }

    private static JoinFilter.Builder newBuilder() {
        return JoinFilter.builder(Allocator.heap());
    }
}
