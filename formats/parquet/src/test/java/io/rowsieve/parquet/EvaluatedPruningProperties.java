package io.rowsieve.parquet;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.table.BatchPredicate;
import io.rowsieve.predicate.table.ColumnType;
import io.rowsieve.predicate.table.TableSchema;
import io.rowsieve.tests.support.ExpectedBackend;
import io.rowsieve.tests.support.ParquetFiles;
import io.rowsieve.tests.support.RandomPredicates;
import io.rowsieve.tests.support.RandomPredicates.Subject;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.schema.MessageType;

/** Pruning keeps every row that evaluating does, in each order of floats, and says that all match only where they do. */
class EvaluatedPruningProperties {
    private static final int GROUP_ROWS = 60;
    private static final int ROWS = 6 * GROUP_ROWS;
    private static final double NEGATIVE_NAN = Double.longBitsToDouble(0xfff8L << 48);
    private static final double[] REALS = {
        NEGATIVE_NAN, Double.NEGATIVE_INFINITY, -2.5, -0.1, -0.0, 0.0, 0.1, 1, 7, Double.POSITIVE_INFINITY, Double.NaN
    };
    private static final TableSchema SCHEMA = TableSchema.builder()
            .add("l", ColumnType.INTEGER)
            .add("d", ColumnType.DOUBLE)
            .add("f", ColumnType.FLOAT)
            .add("s", ColumnType.BYTES)
            .build();

    @Property(tries = 24, seed = "29", shrinking = ShrinkingMode.OFF)
    void pruningAgreesWithEvaluating(@ForAll long seed) throws IOException {
        ExpectedBackend.check();
        Random random = new Random(seed);
        byte[] file = write(random);
        Keys[] columns = read(file);
        RandomPredicates predicates = new RandomPredicates(
                List.of(
                        new Subject("l", () -> Literal.of(random.nextInt(REALS.length)), false),
                        new Subject("d", () -> Literal.of(REALS[random.nextInt(REALS.length)]), false),
                        new Subject("f", () -> Literal.of(REALS[random.nextInt(REALS.length)]), false),
                        new Subject("s", () -> Literal.of(text(random.nextInt(REALS.length))), true)),
                random);
        ParquetPruner anyOrder = ParquetPruner.wrap(Memory.wrap(file));
        Selection rows = new Selection();
        for (int trial = 0; trial < 120; trial++) {
            RowPredicate predicate = trial % 6 == 0 ? predicates.next().and(join(random)) : predicates.next();
            FileSelection forAll = anyOrder.prune(predicate);
            for (NanOrder order : NanOrder.values()) {
                rows.selectAll(ROWS);
                BatchPredicate.bindLoosely(predicate, SCHEMA, order).narrow(columns, rows);
                if (predicate.toString().contains("FILTER")) {
                    // A Bloom filter's false positives are no matches.
                    rows.and(withKeyOfJoin(columns[1]));
                }
                FileSelection forOne =
                        ParquetPruner.wrap(Memory.wrap(file)).nanOrder(order).prune(predicate);
                for (FileSelection selection : List.of(forAll, forOne)) {
                    for (int row = 0; row < ROWS; row++) {
                        String failure = null;
                        if (rows.isSelected(row) && !holds(selection.rowRanges(), row)) {
                            failure = "is lost";
                        } else if (!rows.isSelected(row) && holds(selection.matchingRanges(), row)) {
                            failure = "is said to match";
                        }
                        assertTrue(
                                failure == null,
                                failure == null ? "" : row + " " + failure + ", " + order + ": " + predicate);
                    }
                }
                assertFalse(forOne.rowsToRead() > forAll.rowsToRead(), predicate::toString);
            }
            Statistics.label("all match").collect(!forAll.matchingRanges().isEmpty());
            Statistics.label("dictionary")
                    .collect(IntStream.range(0, ROWS / GROUP_ROWS)
                            .anyMatch(group -> forAll.skip(group)
                                    .filter(skip -> skip.reason() == Skip.Reason.DICTIONARY)
                                    .isPresent()));
        }
        Statistics.label("all match").coverage(seen -> seen.check(true).percentage(share -> share > 20));
        Statistics.label("dictionary").coverage(seen -> seen.check(true).percentage(share -> share > 8));
    }

    /** Its keys among the column's are NaN and zero. With many others it has only a summary, which reaches NaN. */
    private static RowPredicate join(Random random) {
        double[] keys =
                random.doubles(random.nextBoolean() ? 2 : 2_000, 100, 200).toArray();
        keys[0] = Double.NaN;
        keys[1] = 0;
        return RowPredicate.column("d")
                .in(JoinFilter.builder(Allocator.heap())
                        .maxBytes(1 << 14)
                        .add(Keys.doubles(keys))
                        .build());
    }

    private static Selection withKeyOfJoin(Keys reals) {
        Selection rows = new Selection();
        rows.selectNone(ROWS);
        IntStream.range(0, ROWS)
                .filter(row -> !(Math.abs(reals.getDouble(row)) > 0))
                .forEach(rows::select);
        return rows;
    }

    private static boolean holds(List<RowRange> ranges, int row) {
        return ranges.stream().anyMatch(range -> range.start() <= row && row < range.end());
    }

    private static String text(int number) {
        return "word " + (char) ('a' + number) + " and more";
    }

    /** Each group draws on a few values, and each run of 20 rows on two of those. */
    private static byte[] write(Random random) {
        int[][] numbers = new int[4][ROWS];
        for (int[] column : numbers) {
            for (int group = 0; group < ROWS; group += GROUP_ROWS) {
                int[] few = random.ints(1 + random.nextInt(4), -1, REALS.length).toArray();
                for (int run = group; run < group + GROUP_ROWS; run += 20) {
                    int[] two = {few[random.nextInt(few.length)], few[random.nextInt(few.length)]};
                    for (int row = run; row < run + 20; row++) {
                        column[row] = two[random.nextInt(2)];
                    }
                }
            }
        }
        byte[] file = ParquetFiles.write(
                "optional int64 l; optional double d; optional float f; optional binary s (STRING);",
                ROWS,
                GROUP_ROWS,
                options -> options.withDictionaryEncoding(random.nextInt(4) > 0)
                        .withStatisticsTruncateLength(random.nextBoolean() ? 6 : 64)
                        .withMinRowCountForPageSizeCheck(1)
                        .withPageRowCountLimit(20),
                (row, at) -> {
                    ParquetFiles.add(row, "l", numbers[0][at] < 0 ? null : (Object) (long) numbers[0][at]);
                    ParquetFiles.add(row, "d", numbers[1][at] < 0 ? null : (Object) REALS[numbers[1][at]]);
                    ParquetFiles.add(row, "f", numbers[2][at] < 0 ? null : (Object) (float) REALS[numbers[2][at]]);
                    ParquetFiles.add(row, "s", numbers[3][at] < 0 ? null : text(numbers[3][at]));
                });
        // Most writers count no NaNs.
        return random.nextBoolean() ? file : ParquetFiles.editChunks(file, chunk -> chunk.statistics.unsetNan_count());
    }

    /** What parquet-java reads back, since a writer need not keep the sign of a NaN. */
    private static Keys[] read(byte[] file) throws IOException {
        long[] longs = new long[ROWS];
        double[] doubles = new double[ROWS];
        float[] floats = new float[ROWS];
        String[] texts = new String[ROWS];
        boolean[][] nulls = new boolean[4][ROWS];
        try (ParquetFileReader reader = ParquetFiles.open(file, options -> {})) {
            MessageType schema = reader.getFileMetaData().getSchema();
            for (int first = 0; first < ROWS; first += GROUP_ROWS) {
                PageReadStore pages = reader.readNextRowGroup();
                ColumnReadStoreImpl store = new ColumnReadStoreImpl(
                        pages, new DummyRecordConverter(schema).getRootConverter(), schema, null);
                for (int column = 0; column < nulls.length; column++) {
                    ColumnReader values =
                            store.getColumnReader(schema.getColumns().get(column));
                    for (int row = first; row < first + GROUP_ROWS; row++, values.consume()) {
                        nulls[column][row] = values.getCurrentDefinitionLevel() == 0;
                        switch (nulls[column][row] ? -1 : column) {
                            case 0 -> longs[row] = values.getLong();
                            case 1 -> doubles[row] = values.getDouble();
                            case 2 -> floats[row] = values.getFloat();
                            case 3 -> texts[row] = values.getBinary().toStringUsingUTF8();
                            default -> {}
                        }
                    }
                }
            }
        }
        Statistics.label("negative NaN")
                .collect(Arrays.stream(doubles)
                        .anyMatch(real -> Double.isNaN(real) && Double.doubleToRawLongBits(real) < 0))
                .coverage(seen -> seen.check(true).percentage(share -> share > 20));
        return new Keys[] {
            Keys.longs(longs).withNulls(nulls[0]),
            Keys.doubles(doubles).withNulls(nulls[1]),
            Keys.floats(floats).withNulls(nulls[2]),
            Keys.copyOf(texts)
        };
    }
}
