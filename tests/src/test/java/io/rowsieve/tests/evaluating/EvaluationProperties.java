package io.rowsieve.tests.evaluating;

import static io.rowsieve.tests.support.Columns.pick;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.table.BatchPredicate;
import io.rowsieve.predicate.table.ColumnStatistics;
import io.rowsieve.predicate.table.ColumnType;
import io.rowsieve.predicate.table.StatisticsPruner;
import io.rowsieve.predicate.table.StatisticsPruner.Match;
import io.rowsieve.predicate.table.TableSchema;
import io.rowsieve.tests.support.ExpectedBackend;
import io.rowsieve.tests.support.MemoryScope;
import io.rowsieve.tests.support.OneRow;
import io.rowsieve.tests.support.RandomPredicates;
import io.rowsieve.tests.support.RandomPredicates.Subject;
import io.rowsieve.tests.support.RandomRows;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/** Random predicates over random columns, judged by a plain evaluator of one row. */
class EvaluationProperties {
    private static final int COLUMNS = 3;

    /** Some rows of each column. */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    private record Rows(int size, Keys[] keys, List<List<Literal>> values) {
        static Rows of(List<TestColumn> columns, int size) {
            List<Object[]> stored =
                    columns.stream().map(column -> column.values(size)).toList();
            return new Rows(
                    size,
                    IntStream.range(0, COLUMNS)
                            .mapToObj(at -> columns.get(at).keysOf(stored.get(at)))
                            .toArray(Keys[]::new),
                    IntStream.range(0, COLUMNS)
                            .mapToObj(at -> Arrays.stream(stored.get(at))
                                    .map(columns.get(at)::meaningOf)
                                    .toList())
                            .toList());
        }

        boolean matches(RowPredicate predicate, NanOrder order, int row) {
            return new OneRow(name -> values.get(name.charAt(0) - 'a').get(row), order).matches(predicate);
        }
    }

    @Property(tries = 120, seed = "29", shrinking = ShrinkingMode.OFF)
    void aBatchKeepsJustTheRowsThatMatch(@ForAll long seed) {
        ExpectedBackend.check();
        Random random = new Random(seed);
        try (MemoryScope scope = new MemoryScope()) {
            List<TestColumn> columns = columns(scope, random);
            RandomPredicates predicates = predicates(columns, random);
            List<Rows> batches = List.of(
                    Rows.of(columns, pick(random, List.of(0, 1, 63, 64, 65))),
                    Rows.of(columns, random.nextInt(8) == 0 ? 2_200 : random.nextInt(300)),
                    Rows.of(columns, 130));
            Selection rows = new Selection();
            for (int trial = 0; trial < 12; trial++) {
                RowPredicate predicate = predicates.next();
                NanOrder order = pick(random, List.of(NanOrder.values()));
                BatchPredicate bound = BatchPredicate.bind(predicate, schemaOf(columns), order);
                for (Rows batch : batches) {
                    boolean[] wanted =
                            random.nextBoolean() ? RandomRows.all(batch.size) : RandomRows.of(random, batch.size);
                    bound.narrow(batch.keys, RandomRows.select(wanted, rows));
                    int[] expected = IntStream.range(0, batch.size)
                            .filter(row -> wanted[row] && batch.matches(predicate, order, row))
                            .toArray();
                    assertEquals(
                            Arrays.toString(expected),
                            Arrays.toString(rows.toRowIds()),
                            () -> "%s of %s: %.2000s".formatted(order, schemaOf(columns), predicate));
                    Statistics.collect(expected.length > 0 && expected.length < batch.size);
                }
            }
        }
        Statistics.coverage(mixed -> mixed.check(true).percentage(share -> share > 30));
    }

    @Property(tries = 150, seed = "29", shrinking = ShrinkingMode.OFF)
    void aCallersStatisticsNeverContradictTheRows(@ForAll long seed) {
        Random random = new Random(seed);
        try (MemoryScope scope = new MemoryScope()) {
            List<TestColumn> columns = columns(scope, random);
            RandomPredicates predicates = predicates(columns, random);
            List<Rows> files = IntStream.range(0, 6)
                    .mapToObj(file -> Rows.of(columns, 1 + random.nextInt(4)))
                    .toList();
            for (int trial = 0; trial < 15; trial++) {
                RowPredicate predicate = predicates.next();
                NanOrder order = pick(random, List.of(NanOrder.values()));
                StatisticsPruner pruner = random.nextBoolean()
                        ? StatisticsPruner.bind(predicate, schemaOf(columns))
                        : StatisticsPruner.bind(predicate, schemaOf(columns), order);
                for (Rows file : files) {
                    Match match = pruner.judge(column -> statisticsOf(file.values.get(column.id()), random));
                    assertTrue(
                            match == Match.MAYBE
                                    || IntStream.range(0, file.size)
                                            .allMatch(
                                                    row -> file.matches(predicate, order, row) == (match == Match.ALL)),
                            () -> "%s by %s of %.900s in %.900s".formatted(match, order, predicate, file.values));
                    Statistics.collect(match);
                }
            }
        }
        Statistics.coverage(verdicts -> {
            verdicts.check(Match.NONE).percentage(share -> share > 15);
            verdicts.check(Match.ALL).percentage(share -> share > 10);
        });
    }

    private static ColumnStatistics statisticsOf(List<Literal> rows, Random random) {
        if (rows.size() == 1 && random.nextBoolean()) {
            return ColumnStatistics.of(rows.get(0));
        }
        List<Literal> filled = rows.stream().filter(row -> row.value() != null).toList();
        OneRow plain = new OneRow(name -> Literal.NULL, NanOrder.ABOVE_ALL);
        List<Literal> sorted = filled.stream()
                .filter(row -> !(row.value() instanceof Double real && real.isNaN()))
                .sorted(Comparator.comparing(Literal::value, plain::compare))
                .toList();
        ColumnStatistics known = ColumnStatistics.UNKNOWN;
        if (!sorted.isEmpty()) {
            known = known.withBounds(
                    random.nextInt(8) == 0 ? Literal.NULL : sorted.get(0),
                    random.nextInt(8) == 0 ? Literal.NULL : sorted.get(sorted.size() - 1));
        }
        known = random.nextInt(8) == 0 ? known : known.withNulls(rows.size() - filled.size(), rows.size());
        return sorted.size() == filled.size() && random.nextBoolean() ? known.withoutNans() : known;
    }

    /** Floats come up most often, since they have the most rules. */
    private static List<TestColumn> columns(MemoryScope scope, Random random) {
        return IntStream.range(0, COLUMNS)
                .mapToObj(at -> TestColumn.of(
                        random.nextInt(5) == 0 ? 6 + random.nextInt(2) : random.nextInt(TestColumn.KINDS),
                        Character.toString('a' + at),
                        scope,
                        random))
                .toList();
    }

    private static RandomPredicates predicates(List<TestColumn> columns, Random random) {
        return new RandomPredicates(
                columns.stream()
                        .map(column -> new Subject(column.name, column::literal, column.type.equals(ColumnType.BYTES)))
                        .toList(),
                random);
    }

    private static TableSchema schemaOf(List<TestColumn> columns) {
        TableSchema.Builder schema = TableSchema.builder();
        columns.forEach(column -> schema.add(column.name, column.type));
        return schema.build();
    }
}
