package io.rowsieve.parquet;

import static io.rowsieve.predicate.RowPredicate.column;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.predicate.Operators;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Page indexes: how far they narrow, when they are read, and when they are not believed. */
@Tag("once")
class ParquetPagesTest {
    /** Two groups of ten pages of ten rows. {@code id} is twice the row's number, and {@code x} null in rows 30 to 44. */
    private static final byte[] FILE = ParquetFiles.write(
            "required int64 id; optional int64 x;",
            200,
            100,
            options -> options.withPageRowCountLimit(10)
                    .withMinRowCountForPageSizeCheck(10)
                    .withBloomFilterEnabled(false),
            (row, i) -> ParquetFiles.add(row.append("id", 2L * i), "x", i >= 30 && i < 45 ? null : (Object) (long) i));

    /** One predicate in both libraries' terms. */
    private record Both(RowPredicate ours, FilterPredicate theirs) {}

    private static void assertRows(byte[] file, String sql, String ranges) {
        List<RowRange> left = Verdicts.prune(file, sql).rowRanges();
        assertEquals(
                ranges,
                String.join(
                        " ", left.stream().map(r -> r.start() + "-" + r.end()).toList()),
                sql);
    }

    @Test
    void pagesAreRankedByOneEndOfTheirBounds() throws IOException {
        try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(FILE))) {
            Column x = file.columns().get(1);
            assertEquals(
                    List.of(90L, 80L, 70L, 60L, 50L, 40L, 20L, 10L, 0L, 30L),
                    file.bestFirst(x, true, new int[] {0, 0}).stream()
                            .map(RowRange::start)
                            .toList());
            List<RowRange> least = file.bestFirst(x, false, new int[] {1, 0});
            assertEquals(20, least.size());
            assertEquals(List.of(new RowRange(0, 10), new RowRange(30, 40)), List.of(least.get(0), least.get(19)));
            assertEquals(
                    List.of(new RowRange(100, 200), new RowRange(0, 100)),
                    file.withoutPages().bestFirst(x, true, new int[] {0, 1}));
            assertThrows(IndexOutOfBoundsException.class, () -> file.bestFirst(x, true, new int[] {2}));
            Column stranger = new Column(1, List.of("y"), x.type());
            assertThrows(IllegalArgumentException.class, () -> file.bestFirst(stranger, true, new int[] {0}));
        }
    }

    @Test
    void theRowsLeftAreThoseOfThePagesThatMayMatch() {
        assertRows(FILE, "id = 246", "120-130");
        assertRows(FILE, "id BETWEEN 190 AND 210", "90-110");
        assertRows(FILE, "x IS NULL", "30-50");
        assertRows(FILE, "x IS NOT NULL", "0-30 40-200");
        assertRows(FILE, "id < 20 OR x IN (55, 175)", "0-10 50-60 170-180");
        assertRows(FILE, "id >= 100 AND NOT x > 65", "50-70");
        assertRows(FILE, "id < 20 OR UNKNOWN", "0-200");
    }

    @Test
    void aGroupWithNoPageLeftIsSkipped() {
        FileSelection selection = Verdicts.prune(FILE, "id < 20 AND x > 80");
        assertEquals(List.of(), Verdicts.kept(selection));
        assertEquals(
                Skip.Reason.ROW_GROUP_STATISTICS,
                selection.skip(0).orElseThrow().reason());
        assertEquals(
                Set.of("id", "x"), Set.copyOf(selection.skip(0).orElseThrow().columns()));
    }

    @Test
    void pagesAreReadOnlyWhereTheyCanNarrow() throws IOException {
        var id = ParquetFiles.footer(FILE).row_groups.get(1).columns.get(0);
        long oneChunk = (long) id.column_index_length + id.offset_index_length;
        for (String sql : List.of(
                "id = 246", "id = 246 AND x IS NOT NULL AND x >= 100 AND x <> 5", "id = 246 OR x < 0", "id < 246")) {
            assertEquals(oneChunk, Verdicts.prune(FILE, sql).bytesRead(), sql);
        }
        for (String sql : List.of("id >= 200", "id < 0", "id = 246 OR UNKNOWN", "x = 150 OR id >= 0")) {
            assertEquals(0, Verdicts.prune(FILE, sql).bytesRead(), sql);
        }
        FileSelection whole =
                ParquetPruner.wrap(Memory.wrap(FILE)).withoutPages().prune(RowPredicate.parse("id = 246"));
        assertEquals(List.of(100L, 0L), List.of(whole.rowsToRead(), whole.bytesRead()));
    }

    @Test
    void pagesThatContradictThemselvesOrTheFooterAreIgnored() {
        assertIgnored("entries for", (bounds, offsets) -> bounds.min_values.remove(0));
        assertIgnored("entries for", (bounds, offsets) -> offsets.page_locations.remove(9));
        assertIgnored(
                "do not divide",
                (bounds, offsets) -> offsets.page_locations.get(0).setFirst_row_index(1));
        assertIgnored("do not divide", (bounds, offsets) -> Collections.swap(offsets.page_locations, 2, 3));
        assertIgnored(
                "do not divide",
                (bounds, offsets) -> offsets.page_locations.get(9).setFirst_row_index(100));
        assertIgnored("counts of levels", (bounds, offsets) -> {
            bounds.setDefinition_level_histograms(Collections.nCopies(20, 5L));
            offsets.page_locations.get(3).setFirst_row_index(31);
        });
        assertIgnored("counts of levels", (bounds, offsets) -> bounds.setDefinition_level_histograms(List.of(10L)));
        assertIgnored("counts of nulls", (bounds, offsets) -> bounds.null_pages.set(2, true));
        assertIgnored("counts of nulls", (bounds, offsets) -> bounds.null_counts.set(2, -1L));
        assertIgnored("counts of nulls", (bounds, offsets) -> {
            bounds.null_pages.set(2, true);
            bounds.null_counts.set(2, 10L);
        });
        assertIgnored("no range", (bounds, offsets) -> bounds.min_values.set(2, ByteBuffer.allocate(0)));
        assertIgnored("no range", (bounds, offsets) -> bounds.min_values.set(2, bound(999)));
        assertIgnored("do not reach", (bounds, offsets) -> bounds.max_values.set(9, bounds.min_values.get(9)));
        assertIgnored("do not reach", (bounds, offsets) -> bounds.min_values.set(0, bounds.max_values.get(0)));

        byte[] misplaced = ParquetFiles.editFooter(
                FILE, footer -> footer.row_groups.get(1).columns.get(1).setColumn_index_offset(1L << 40));
        assertKeptWhole(misplaced, "outside the file's data");
    }

    @Test
    void pagesAreBelievedNoFurtherThanTheirChunk() throws IOException {
        assertKeptWhole(writtenBy("Arrow2 - Native Rust implementation of Arrow"), "later pages can be left out");
        assertKeptWhole(writtenBy("github.com/parquet-go/parquet-go version 0.19.0"), "overwrites their counts");
        assertKeptWhole(ParquetFiles.editFooter(FILE, footer -> footer.unsetColumn_orders()), "vouch for them");
        byte[] unbounded = ParquetFiles.editChunks(FILE, chunk -> chunk.unsetStatistics());
        assertKeptWhole(unbounded, "vouch for them");
        assertRows(unbounded, "x IS NULL", "30-50");
        assertRows(writtenBy("parquet-cpp-arrow version 5.0.0"), "x IS NULL", "0-200");

        assertRows(writtenBy("brand-new"), "x = 123", "0-200");
        ParquetPruner trusted =
                ParquetPruner.wrap(Memory.wrap(writtenBy("brand-new"))).trustWriter("brand-new");
        assertEquals(10, trusted.prune(RowPredicate.parse("x = 123")).rowsToRead());
    }

    @Test
    void aNullPageNeedsACountAndAStringAMaximum() {
        byte[] uncounted = ParquetFiles.editPages(FILE, (bounds, offsets) -> {
            bounds.unsetNull_counts();
            bounds.null_pages.set(2, true);
        });
        assertRows(uncounted, "x = 123", "120-130");
        assertRows(uncounted, "x IS NULL", "0-100");

        byte[] words = ParquetFiles.write(
                "required binary x (STRING);",
                3,
                3,
                options -> options.withPageRowCountLimit(1).withMinRowCountForPageSizeCheck(1),
                (row, i) -> row.append("x", "abc".substring(i, i + 1)));
        assertRows(words, "x > 'a'", "1-3");
        byte[] emptied = ParquetFiles.editPages(words, (bounds, offsets) -> {
            bounds.min_values.set(1, ByteBuffer.allocate(0));
            bounds.max_values.set(1, ByteBuffer.allocate(0));
        });
        assertRows(emptied, "x > 'a'", "1-3");
    }

    @Test
    void aFooterMayHaveShorterBoundsThanItsPages() {
        byte[] file = ParquetFiles.write(
                "required binary x (STRING);",
                30,
                30,
                options -> options.withPageRowCountLimit(10)
                        .withMinRowCountForPageSizeCheck(10)
                        .withStatisticsTruncateLength(9),
                (row, i) -> row.append("x", "key " + (100 + i) + " é and so on"));
        assertRows(file, "x = 'key 115 é and so on'", "10-20");
        byte[] exact = ParquetFiles.editChunks(file, chunk -> chunk.statistics.setIs_max_value_exact(true));
        assertRows(exact, "x = 'key 115 é and so on'", "0-30");
        byte[] fallsShort = ParquetFiles.editPages(file, (bounds, offsets) -> {
            bounds.min_values.set(2, bounds.min_values.get(0));
            bounds.max_values.set(2, bounds.max_values.get(0));
        });
        assertRows(fallsShort, "x = 'key 125 é and so on'", "0-30");
    }

    @Test
    void aPageThatMayHoldNaNIsKeptWithANote() {
        byte[] counted = ParquetFiles.write(
                "required double x;",
                30,
                30,
                options -> options.withPageRowCountLimit(10).withMinRowCountForPageSizeCheck(10),
                (row, i) -> row.append("x", (double) i));
        assertRows(counted, "x > 25", "20-30");
        byte[] older = ParquetFiles.editChunks(
                ParquetFiles.editPages(counted, (bounds, offsets) -> bounds.unsetNan_counts()),
                chunk -> chunk.statistics.unsetNan_count());
        assertRows(older, "x > 25", "0-30");
        assertTrue(Verdicts.prune(older, "x > 25").notes().toString().contains("may hold a NaN"));
        assertRows(older, "x BETWEEN 25 AND 26", "20-30");
        assertEquals(List.of(), Verdicts.prune(older, "x BETWEEN 25 AND 26").notes());
    }

    private static byte[] writtenBy(String writer) {
        return ParquetFiles.editFooter(FILE, footer -> footer.setCreated_by(writer));
    }

    private static ByteBuffer bound(long value) {
        return ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(0, value);
    }

    private static void assertIgnored(String note, BiConsumer<ColumnIndex, OffsetIndex> damage) {
        assertKeptWhole(ParquetFiles.editPages(FILE, damage), note);
    }

    private static void assertKeptWhole(byte[] file, String note) {
        FileSelection selection = Verdicts.prune(file, "x = 123");
        assertTrue(
                selection.rowRanges().stream().anyMatch(r -> r.start() <= 100 && r.end() == 200),
                selection.rowRanges()::toString);
        assertTrue(selection.notes().toString().contains(note), selection.notes()::toString);
    }

    /** The columns drift at their own pace and have pages of their own size, with runs of nulls and of NaN. */
    @Test
    void noMoreRowsAreLeftThanParquetJavaLeaves() throws IOException {
        Random random = new Random(18);
        int rows = 3_000;
        byte[] bytes = ParquetFiles.write(
                "optional int32 i; optional int64 l; optional double d; optional binary s (STRING);",
                rows,
                1_000,
                options -> options.withPageSize(200)
                        .withMinRowCountForPageSizeCheck(1)
                        .withBloomFilterEnabled(false),
                (row, at) -> {
                    ParquetFiles.add(row, "i", at / 90 % 7 == 3 ? null : (Object) (at / 30));
                    ParquetFiles.add(row, "l", random.nextInt(99) == 0 ? null : (Object) (long) (at / 7 % 100));
                    ParquetFiles.add(
                            row, "d", at > 2_000 && at % 200 == 0 ? Double.NaN : Math.floorDiv(rows - at, 30) + 0.5);
                    ParquetFiles.add(row, "s", at % 500 < 40 ? null : text(at / 11 % 97 + random.nextInt(3)));
                });
        ParquetPruner pruner = ParquetPruner.wrap(Memory.wrap(bytes));
        int narrowed = 0;
        for (int i = 0; i < 500; i++) {
            Both query = query(random, i % 3);
            FileSelection ours = pruner.prune(query.ours());
            try (ParquetFileReader theirs =
                    ParquetFiles.open(bytes, options -> options.withRecordFilter(FilterCompat.get(query.theirs())))) {
                assertTrue(
                        ours.rowsToRead() <= theirs.getFilteredRecordCount(),
                        () -> query.ours() + " leaves " + ours + ours.notes());
                narrowed += theirs.getFilteredRecordCount() % 1_000 == 0 ? 0 : 1;
            }
        }
        assertTrue(narrowed > 300, "parquet-java used pages only " + narrowed + " times");
    }

    /** Each group has a few values, far apart. Some chunks have nulls, and cut bounds hide the texts' last digits. */
    @Test
    void noMoreGroupsAreLeftThanByParquetJavasDictionaryFilter() throws IOException {
        Random random = new Random(29);
        int[][] few = Stream.generate(
                        () -> random.ints(1 + random.nextInt(12), -8, 100).toArray())
                .limit(40)
                .toArray(int[][]::new);
        byte[] bytes = ParquetFiles.write(
                "optional int32 i; optional int64 l; optional double d; optional binary s (STRING);",
                2_000,
                200,
                options -> options.withDictionaryEncoding(true)
                        .withBloomFilterEnabled(false)
                        .withStatisticsTruncateLength(7),
                (row, at) -> {
                    int[] n = IntStream.range(0, 4)
                            .mapToObj(column -> few[at / 200 * 4 + column])
                            .mapToInt(values -> values[random.nextInt(values.length)])
                            .toArray();
                    ParquetFiles.add(row, "i", n[0] < 0 ? null : (Object) n[0]);
                    ParquetFiles.add(row, "l", n[1] < 0 ? null : (Object) (long) n[1]);
                    ParquetFiles.add(row, "d", n[2] < 0 ? Double.NaN : n[2] + 0.5);
                    ParquetFiles.add(row, "s", n[3] < 0 ? null : text(n[3]));
                });
        ParquetPruner pruner = ParquetPruner.wrap(Memory.wrap(bytes));
        int byDictionaries = 0;
        for (int i = 0; i < 600; i++) {
            Both query = query(random, i % 3);
            List<Integer> ours = Verdicts.kept(pruner.prune(query.ours()));
            List<Integer> theirs = groupsOfParquetJava(bytes, query, true);
            assertTrue(theirs.containsAll(ours), () -> query.ours() + " leaves " + ours + ", and not " + theirs);
            byDictionaries +=
                    theirs.size() < groupsOfParquetJava(bytes, query, false).size() ? 1 : 0;
        }
        assertTrue(byDictionaries > 100, "parquet-java used dictionaries only " + byDictionaries + " times");
    }

    private static List<Integer> groupsOfParquetJava(byte[] file, Both query, boolean byDictionaries)
            throws IOException {
        try (ParquetFileReader reader = ParquetFiles.open(
                file,
                options -> options.withRecordFilter(FilterCompat.get(query.theirs()))
                        .useDictionaryFilter(byDictionaries))) {
            return reader.getRowGroups().stream().map(BlockMetaData::getOrdinal).toList();
        }
    }

    private static String text(int number) {
        return "word " + (100 + number);
    }

    private static Both query(Random random, int depth) {
        if (depth > 0) {
            Both a = query(random, depth - 1);
            Both b = query(random, depth - 1);
            return random.nextBoolean()
                    ? new Both(a.ours().and(b.ours()), FilterApi.and(a.theirs(), b.theirs()))
                    : new Both(a.ours().or(b.ours()), FilterApi.or(a.theirs(), b.theirs()));
        }
        return switch (random.nextInt(4)) {
            case 0 -> leaf(random, FilterApi.intColumn("i"), n -> n, n -> Literal.of((long) n));
            case 1 -> leaf(random, FilterApi.longColumn("l"), n -> (long) n, n -> Literal.of((long) n));
            case 2 -> leaf(random, FilterApi.doubleColumn("d"), n -> n + 0.5, n -> Literal.of((double) n));
            default ->
                leaf(
                        random,
                        FilterApi.binaryColumn("s"),
                        n -> Binary.fromString(text(n)),
                        s -> Literal.of(s.toStringUsingUTF8()));
        };
    }

    private static <T extends Comparable<T>, C extends Operators.Column<T> & Operators.SupportsLtGt> Both leaf(
            Random random, C theirs, IntFunction<T> valueOf, Function<T, Literal> literalOf) {
        ColumnRef ours = column(theirs.getColumnPath().toDotString());
        T value = valueOf.apply(random.nextInt(100));
        T other = valueOf.apply(100 + random.nextInt(2));
        Literal literal = literalOf.apply(value);
        return switch (random.nextInt(9)) {
            case 0 -> new Both(ours.isNull(), FilterApi.eq(theirs, null));
            case 1 -> new Both(ours.isNotNull(), FilterApi.notEq(theirs, null));
            case 2 -> new Both(ours.equalTo(literal), FilterApi.eq(theirs, value));
            case 3 -> new Both(ours.isDistinctFrom(literal), FilterApi.notEq(theirs, value));
            case 4 -> new Both(ours.lessThan(literal), FilterApi.lt(theirs, value));
            case 5 -> new Both(ours.atMost(literal), FilterApi.ltEq(theirs, value));
            case 6 -> new Both(ours.greaterThan(literal), FilterApi.gt(theirs, value));
            case 7 -> new Both(ours.atLeast(literal), FilterApi.gtEq(theirs, value));
            default ->
                new Both(
                        ours.in(literal, literalOf.apply(other)),
                        FilterApi.in(theirs, new HashSet<>(List.of(value, other))));
        };
    }
}
