package io.rowsieve.parquet;

import static io.rowsieve.parquet.ColumnKind.REACH;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.parquet.ColumnKind.Cell;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.tests.support.ExpectedBackend;
import io.rowsieve.tests.support.ParquetFiles;
import io.rowsieve.tests.support.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Random tables written by parquet-java and random predicates, judged by a scan of every row. */
class ParquetPruningProperties {
    private static final int GROUPS = 8;

    /** The truth values in an order that makes AND the minimum, OR the maximum and NOT the negation. */
    private static final int FALSE = -1;

    private static final int NULL = 0;
    private static final int TRUE = 1;

    /** A predicate, and its truth for each row. */
    private record Query(RowPredicate predicate, IntFunction<Integer> truth) {}

    private record TestColumn(ColumnKind kind, String name, boolean inStruct, boolean required, List<Cell> cells) {}

    @Property(tries = 25, seed = "5", shrinking = ShrinkingMode.OFF)
    void noMatchingRowIsLost(@ForAll long seed) throws IOException {
        ExpectedBackend.check();
        Random random = new Random(seed);
        int rowsPerGroup = 1 + random.nextInt(30);
        int rows = GROUPS * rowsPerGroup - random.nextInt(rowsPerGroup);
        boolean[] structIsNull = new boolean[rows];
        for (int row = 0; row < rows; row++) {
            structIsNull[row] = row / rowsPerGroup % 3 == 0 && random.nextBoolean();
        }
        List<ColumnKind> kinds = new ArrayList<>(ColumnKind.ALL);
        Collections.shuffle(kinds, random);
        List<TestColumn> columns = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            columns.add(randomColumn(random, kinds.get(i), "c" + i, i >= 5, structIsNull, rowsPerGroup));
        }
        byte[] bytes = write(random, columns, structIsNull, rowsPerGroup);

        int skipped = 0;
        long narrowed = 0;
        try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(bytes))) {
            assertEquals(GROUPS, file.rowGroups().size());
            for (int i = 0; i < 250; i++) {
                Query query = randomQuery(random, columns, random.nextInt(4));
                FileSelection selection = file.prune(query.predicate());
                IntPredicate matches = row -> query.truth().apply(row) == TRUE;
                long found = selection.rowRanges().stream()
                        .flatMapToInt(range -> IntStream.range((int) range.start(), (int) range.end()))
                        .filter(matches)
                        .count();
                assertEquals(IntStream.range(0, rows).filter(matches).count(), found, query.predicate()::toString);
                selection
                        .matchingRanges()
                        .forEach(range -> assertTrue(
                                IntStream.range((int) range.start(), (int) range.end())
                                        .allMatch(matches),
                                () -> query.predicate() + " is said to match " + range));
                skipped += GROUPS - selection.keptGroups().length;
                narrowed += IntStream.of(selection.keptGroups())
                                .mapToLong(g -> file.rowGroups().get(g).count())
                                .sum()
                        - selection.rowsToRead();
                if (i % 5 == 0) {
                    assertSameOnAWorker(bytes, query.predicate(), selection);
                }
            }
        }
        assertTrue(skipped > 100, "only " + skipped + " groups were skipped");
        Statistics.label("pages ruled out rows")
                .collect(narrowed > 0)
                .coverage(share -> share.check(true).percentage(p -> p > 50));
    }

    /** A worker gets the predicate as text, and reads from a store. */
    private static void assertSameOnAWorker(byte[] file, RowPredicate predicate, FileSelection expected)
            throws IOException {
        Store store = new Store(file).joining(0);
        try (ParquetPruner worker = ParquetPruner.wrap(store)) {
            assertEquals(
                    expected.rowRanges(),
                    worker.prune(RowPredicate.parse(predicate.toString())).rowRanges(),
                    predicate::toString);
            assertTrue(store.rounds() <= 5, predicate::toString);
        }
    }

    /** Group 0 holds the even numbers and group 1 the odd ones, so their bounds overlap almost wholly. */
    @Example
    void absentValuesInsideTheBoundsArePrunedByTheFilterAlone() throws IOException {
        for (ColumnKind kind : ColumnKind.FILTERED) {
            IntFunction<Cell> cells = row -> kind.values().apply(2 * (row % 100) - 100 + row / 100);
            byte[] bytes = ParquetFiles.write(
                    kind.declare("required", "x"),
                    200,
                    100,
                    options -> options.withMaxBloomFilterBytes(8192),
                    (row, i) -> ParquetFiles.add(row, "x", cells.apply(i).stored()));
            try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(bytes))) {
                for (int n : new int[] {-90, -51, -2, 2, 5, 30, 91}) {
                    FileSelection selection = file.prune(RowPredicate.column("x")
                            .equalTo(kind.values().apply(n).literal()));
                    assertEquals(List.of(n & 1), Verdicts.kept(selection), kind + " " + n);
                    Skip skip = selection.skip(1 - (n & 1)).orElseThrow();
                    assertEquals(Skip.Reason.BLOOM_FILTER, skip.reason(), kind + " " + n);
                }
            }
        }
    }

    @Example
    void valuesOutsideTheBoundsArePrunedByStatistics() throws IOException {
        for (ColumnKind kind : ColumnKind.ALL) {
            byte[] bytes = ParquetFiles.write(
                    kind.declare("optional", "x"),
                    4,
                    2,
                    options -> {},
                    (row, i) -> ParquetFiles.add(
                            row, "x", kind.values().apply(40 * i - 60).stored()));
            try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(bytes))) {
                FileSelection selection = file.prune(
                        RowPredicate.column("x").atMost(kind.values().apply(-10).literal()));
                assertEquals(List.of(0), Verdicts.kept(selection), kind::toString);
                assertEquals(List.of(), selection.notes());
            }
        }
    }

    /** Each group draws from a window of its own, and has no nulls, some, or nothing else. */
    private static TestColumn randomColumn(
            Random random, ColumnKind kind, String name, boolean inStruct, boolean[] structIsNull, int rowsPerGroup) {
        boolean required = random.nextInt(3) == 0;
        Cell[] cells = new Cell[structIsNull.length];
        for (int start = 0; start < cells.length; start += rowsPerGroup) {
            int width = List.of(1, 2, 6, 40, 2 * REACH + 1).get(random.nextInt(5));
            int lowest = Math.min(randomNumber(random), REACH + 1 - width);
            double nulls = required ? 0 : List.of(0.0, 0.0, 0.3, 1.0).get(random.nextInt(4));
            for (int row = start; row < Math.min(start + rowsPerGroup, cells.length); row++) {
                boolean isNull = (inStruct && structIsNull[row]) || random.nextDouble() < nulls;
                cells[row] = isNull ? null : kind.values().apply(lowest + random.nextInt(width));
            }
        }
        return new TestColumn(kind, name, inStruct, required, Arrays.asList(cells));
    }

    private static int randomNumber(Random random) {
        return random.nextBoolean() ? random.nextInt(-4, 5) : random.nextInt(-REACH, REACH + 1);
    }

    private static byte[] write(Random random, List<TestColumn> columns, boolean[] structIsNull, int rowsPerGroup) {
        // The list comes first, so that the columns' positions differ from their leaves'.
        StringBuilder flat = new StringBuilder("repeated group pairs { required int32 a; required int32 b; }");
        StringBuilder nested = new StringBuilder();
        for (TestColumn column : columns) {
            (column.inStruct() ? nested : flat)
                    .append(column.kind().declare(column.required() ? "required" : "optional", column.name()));
        }
        return ParquetFiles.write(
                flat + "optional group s {" + nested + "}",
                structIsNull.length,
                rowsPerGroup,
                options -> randomOptions(random, options),
                (row, i) -> {
                    Group struct = structIsNull[i] ? null : row.addGroup("s");
                    for (TestColumn column : columns) {
                        if (column.cells().get(i) != null) {
                            ParquetFiles.add(
                                    column.inStruct() ? struct : row,
                                    column.name(),
                                    column.cells().get(i).stored());
                        }
                    }
                });
    }

    private static void randomOptions(Random random, ExampleParquetWriter.Builder options) {
        List<String> codecs = List.of("UNCOMPRESSED", "GZIP", "SNAPPY", "ZSTD");
        options.withCompressionCodec(CompressionCodecName.valueOf(codecs.get(random.nextInt(codecs.size()))))
                .withWriterVersion(random.nextBoolean() ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
                .withDictionaryEncoding(random.nextBoolean())
                .withStatisticsEnabled(random.nextInt(6) != 0)
                .withStatisticsTruncateLength(random.nextBoolean() ? 1 + random.nextInt(5) : 1_000)
                .withColumnIndexTruncateLength(random.nextBoolean() ? 1 + random.nextInt(5) : 64)
                .withMinRowCountForPageSizeCheck(1)
                .withPageSize(random.nextBoolean() ? 64 : 4096)
                .withPageRowCountLimit(2 + random.nextInt(6));
    }

    private static Query randomQuery(Random random, List<TestColumn> columns, int depth) {
        if (depth == 0) {
            return randomLeaf(random, columns.get(random.nextInt(columns.size())));
        }
        Query a = randomQuery(random, columns, depth - 1);
        Query b = randomQuery(random, columns, random.nextInt(depth));
        return switch (random.nextInt(3)) {
            case 0 -> new Query(a.predicate().negate(), row -> -a.truth().apply(row));
            case 1 ->
                new Query(
                        a.predicate().and(b.predicate()),
                        row -> Math.min(a.truth().apply(row), b.truth().apply(row)));
            default ->
                new Query(
                        a.predicate().or(b.predicate()),
                        row -> Math.max(a.truth().apply(row), b.truth().apply(row)));
        };
    }

    private static Query randomLeaf(Random random, TestColumn column) {
        ColumnRef x = RowPredicate.column((column.inStruct() ? "s." : "") + column.name());
        List<Cell> cells = column.cells();
        List<Cell> values = Stream.generate(() -> {
                    Cell present = cells.get(random.nextInt(cells.size()));
                    return present != null && random.nextBoolean()
                            ? present
                            : column.kind().values().apply(randomNumber(random));
                })
                .limit(2 + random.nextInt(30))
                .toList();
        Cell v = values.get(0);
        Cell w = values.get(1);
        IntFunction<Integer> order = row -> ColumnKind.compare(cells.get(row), v);
        if (column.kind().annotation().equals("STRING") && random.nextInt(3) == 0) {
            String whole = (String) v.stored();
            String prefix = whole.substring(0, whole.offsetByCodePoints(0, random.nextInt(3)));
            return leaf(
                    x.startsWith(prefix),
                    cells,
                    NULL,
                    row -> ((String) cells.get(row).stored()).startsWith(prefix));
        }
        if (random.nextInt(30) == 0) {
            int truth = random.nextInt(FALSE, TRUE + 1);
            return new Query(RowPredicate.unknown(), row -> truth);
        }
        return switch (random.nextInt(10)) {
            case 0 -> new Query(x.isNull(), row -> cells.get(row) == null ? TRUE : FALSE);
            case 1 -> leaf(x.nullSafeEqualTo(v.literal()), cells, FALSE, row -> order.apply(row) == 0);
            case 2 -> leaf(x.equalTo(v.literal()), cells, NULL, row -> order.apply(row) == 0);
            case 3 -> leaf(x.notEqualTo(v.literal()), cells, NULL, row -> order.apply(row) != 0);
            case 4 -> leaf(x.lessThan(v.literal()), cells, NULL, row -> order.apply(row) < 0);
            case 5 -> leaf(x.atMost(v.literal()), cells, NULL, row -> order.apply(row) <= 0);
            case 6 -> leaf(x.greaterThan(v.literal()), cells, NULL, row -> order.apply(row) > 0);
            case 7 -> leaf(x.atLeast(v.literal()), cells, NULL, row -> order.apply(row) >= 0);
            case 8 ->
                leaf(
                        x.between(v.literal(), w.literal()),
                        cells,
                        NULL,
                        row -> order.apply(row) >= 0 && ColumnKind.compare(cells.get(row), w) <= 0);
            default ->
                leaf(
                        x.in(values.stream().map(Cell::literal).toList()),
                        cells,
                        NULL,
                        row -> values.stream().anyMatch(listed -> ColumnKind.compare(cells.get(row), listed) == 0));
        };
    }

    private static Query leaf(RowPredicate predicate, List<Cell> cells, int whenNull, IntPredicate holds) {
        return new Query(predicate, row -> cells.get(row) == null ? whenNull : holds.test(row) ? TRUE : FALSE);
    }
}
