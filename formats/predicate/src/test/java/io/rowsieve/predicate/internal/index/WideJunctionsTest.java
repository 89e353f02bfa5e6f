package io.rowsieve.predicate.internal.index;

import static io.rowsieve.predicate.RowPredicate.parse;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.internal.bind.Binder;
import io.rowsieve.predicate.internal.bind.Bound;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.FieldIds;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.value.Domain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A wide AND or OR answers as its parts would one by one, and asks few of them. */
class WideJunctionsTest {
    private static final List<Column> COLUMNS =
            List.of(new Column(0, List.of("x"), "t"), new Column(1, List.of("y"), "t"));
    private static final Domain INTEGERS = Domain.integer()
            .withFilterKeys(values -> Keys.longs(
                    IntStream.range(0, values.size()).mapToLong(values::getLong).toArray()));

    /** {@code $a} and {@code $c} stand for any two numbers, and {@code $b} for one a little above {@code $a}. */
    private static final List<String> SHAPES = List.of(
            "x BETWEEN $a AND $b",
            "x > $a AND x < $b AND y IS NOT NULL",
            "x = $a AND y = $c",
            "y = $c AND x <=> $a",
            "x IN ($a, $b) AND y >= $c",
            "x = $a AND (y = $c OR y IS NULL)",
            "(x = $a OR x BETWEEN $b AND $b) AND y <> $c",
            "NOT (x < $a OR x > $b)",
            "x = $a AND UNKNOWN",
            "x > 9$a",
            "y < -$c");

    private final Random random = new Random(27);

    /** A column's rows: a few values, which are all that its filter holds, and maybe nulls and NaNs. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Values(long[] sorted, boolean nulls, boolean nans) {}

    private record Group(Domain domain, List<Values> columns) implements GroupIndex {
        @Override
        public void statistics(Column column, Statistics into) {
            Values values = columns.get(column.id());
            long[] sorted = values.sorted();
            if (sorted.length == 0) {
                into.noValues();
            } else if (domain.isFloatingPoint()) {
                into.doubleBounds((double) sorted[0], (double) sorted[sorted.length - 1]);
            } else {
                into.longBounds(sorted[0], sorted[sorted.length - 1]);
            }
            if (!values.nulls()) {
                into.noNulls();
            }
            if (!values.nans()) {
                into.noNaN();
            }
        }

        @Override
        public BloomFilter filter(Column column) {
            BloomFilter filter = BloomFilter.orc(10, 0.0001).create(Allocator.heap());
            for (long value : columns.get(column.id()).sorted()) {
                filter.putLong(value);
            }
            return filter;
        }
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void theVerdictIsThatOfTheParts(boolean negated, boolean doubles) throws IOException {
        Domain domain = doubles ? Domain.float64() : INTEGERS;
        int[] outcomes = new int[2];
        for (int trial = 0; trial < 60; trial++) {
            List<String> shapes = List.of(SHAPES.get(trial % SHAPES.size()), SHAPES.get(random.nextInt(SHAPES.size())));
            List<RowPredicate> parts = Stream.generate(
                            () -> parse(fill(shapes.get(random.nextInt(2)), random.nextInt(400), random.nextInt(400))))
                    .limit(20 + random.nextInt(200))
                    .toList();
            RowPredicate any = new RowPredicate.Or(parts);
            Evaluator whole = evaluator(negated ? any.negate() : any, domain);
            List<Evaluator> alone = parts.stream()
                    .map(part -> evaluator(negated ? part.negate() : part, domain))
                    .toList();
            for (int groups = 0; groups < 100; groups++) {
                Group group = new Group(domain, List.of(randomValues(), randomValues()));
                List<Boolean> kept = new ArrayList<>();
                for (Evaluator part : alone) {
                    kept.add(part.judge(group) == null);
                }
                boolean expected = negated ? !kept.contains(false) : kept.contains(true);
                boolean actual = whole.judge(group) == null;
                // In an AND, one part may need a NaN that another refuses.
                boolean mayContradict =
                        negated && doubles && group.columns().stream().anyMatch(Values::nans);
                assertEquals(expected && (actual || !mayContradict), actual, shapes + " in trial " + trial);
                outcomes[actual ? 1 : 0]++;
            }
        }
        assertTrue(outcomes[0] > 300 && outcomes[1] > 300, "both answers occur");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x BETWEEN $a AND $b",
                "x = $a AND y = $c",
                "y = $c AND x = $a",
                "y = 0 AND x = $a",
                "x <=> $a AND y IS NULL"
            })
    void fewPartsAreJudgedForAGroup(String shape) throws IOException {
        int count = 5_000;
        int groups = 1_000;
        RowPredicate any = parse(IntStream.range(0, count)
                .mapToObj(i -> fill(shape, 10 * random.nextInt(count), 10 * random.nextInt(count)))
                .collect(joining(" OR ")));
        for (RowPredicate predicate : List.of(any, any.negate())) {
            for (Domain domain : List.of(INTEGERS, Domain.float64())) {
                Binder binder = new Binder(lookup(), c -> domain, new Notes());
                Bound.Junction bound = (Bound.Junction) binder.bind(predicate);
                Evidence[] evidence = Evidence.of(binder.subjects(), new Notes());
                Terms terms = new Terms(evidence, EnumSet.allOf(NanOrder.class));
                Term root = terms.of(bound);
                List<Term> parts = bound.parts().stream().map(terms::of).toList();
                Term.Walk walk = new Term.Walk();
                long judged = 0;
                for (walk.number = 1; walk.number <= groups; walk.number++) {
                    // Narrow or wide in x, and wide in y: as in a file that is sorted by x, or by neither.
                    long low = 10L * random.nextInt(count) + 5;
                    Values x = new Values(
                            new long[] {low, low + List.of(0, 50, 10 * count).get(random.nextInt(3))}, false, true);
                    walk.index = new Group(domain, List.of(x, new Values(new long[] {0, 10L * count}, true, true)));
                    walk.hasPages = random.nextBoolean() ? column -> true : null;
                    Stream.of(evidence).forEach(Evidence::forget);
                    root.judge(walk, false);
                    judged += parts.stream()
                            .filter(part -> part.lastWalk == walk.number)
                            .count();
                }
                assertTrue(judged / groups < count / 25, judged / groups + " parts were judged for each group");
            }
        }
    }

    @Test
    void theIndexesOfPartsThatWereNotReachedAreWantedToo() throws IOException {
        String ranges = IntStream.range(0, 100)
                .mapToObj(i -> "x BETWEEN " + i + " AND " + i + (i == 99 ? " AND y IS NULL" : ""))
                .collect(joining(" OR "));
        Values wide = new Values(new long[] {0, 99}, true, false);
        Group group = new Group(INTEGERS, List.of(wide, wide));
        assertEquals(COLUMNS, evaluator(parse(ranges), INTEGERS).pagesWanted(group, column -> true));
        assertEquals(
                COLUMNS.subList(0, 1),
                evaluator(parse(ranges), INTEGERS).pagesWanted(group, column -> column.id() == 0));
        assertEquals(COLUMNS, evaluator(parse(ranges).negate(), INTEGERS).pagesWanted(group, column -> true));

        String pairs = IntStream.range(0, 100)
                .mapToObj(i -> fill("x = $a AND y > $c", i, i))
                .collect(joining(" OR "));
        assertEquals(COLUMNS.subList(0, 1), evaluator(parse(pairs), INTEGERS).filtersWanted(group));
    }

    @Test
    void junctionsThatAreWideAtEveryLevelFitASmallStack() throws Exception {
        RowPredicate nest = parse("x = 0");
        for (int level = 0; level < 600; level++) {
            List<RowPredicate> parts = new ArrayList<>(List.of(nest));
            for (int i = 1; i < 100; i++) {
                parts.add(parse(level % 2 == 0 ? "x > " + i : "x < " + i));
            }
            nest = level % 2 == 0 ? new RowPredicate.Or(parts) : new RowPredicate.And(parts);
        }
        RowPredicate deepest = nest;
        FutureTask<Boolean> task = new FutureTask<>(
                () -> evaluator(deepest, INTEGERS).judge((c, into) -> into.longBounds(-1, -1)) == null);
        new Thread(null, task, "small stack", 256 << 10).start();
        assertFalse(task.get());
    }

    private static String fill(String shape, int a, int c) {
        return shape.replace("$a", "" + a).replace("$b", "" + (a + 2)).replace("$c", "" + c);
    }

    private Values randomValues() {
        long low = random.nextLong(-20, 420);
        long[] sorted = random.longs(
                        random.nextInt(8) == 0 ? 0 : 3,
                        low,
                        low + List.of(1, 3, 40, 400).get(random.nextInt(4)))
                .sorted()
                .toArray();
        return new Values(sorted, sorted.length == 0 || random.nextBoolean(), random.nextBoolean());
    }

    private static ColumnLookup lookup() {
        return new ColumnLookup(COLUMNS, new FieldIds(), true);
    }

    private static Evaluator evaluator(RowPredicate predicate, Domain domain) {
        return new Evaluator(predicate, lookup(), c -> domain, EnumSet.allOf(NanOrder.class), new Notes());
    }
}
