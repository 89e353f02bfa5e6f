package io.rowsieve.predicate.internal.index;

import static io.rowsieve.predicate.RowPredicate.column;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.FieldIds;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.value.Domain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random predicates whose parts are shared, over two columns of doubles with NaNs, judged by evaluating each row. */
class SharedTermsTest {
    private static final List<Column> COLUMNS =
            List.of(new Column(0, List.of("a"), "double"), new Column(1, List.of("b"), "double"));
    private static final Domain FILTERED = Domain.float64()
            .withFilterKeys(values -> Keys.doubles(IntStream.range(0, values.size())
                    .mapToDouble(values::getDouble)
                    .toArray()));

    /** {@code truth} takes a row, and whether NaN is above all numbers or fails every comparison. */
    private record Part(RowPredicate predicate, BiPredicate<double[], Boolean> truth) {}

    private record Group(List<double[]> rows) implements GroupIndex {
        @Override
        public void statistics(Column column, Statistics into) {
            into.doubleBounds(
                    numbers(column).min().orElse(Double.NaN),
                    numbers(column).max().orElse(Double.NaN));
        }

        @Override
        public BloomFilter filter(Column column) {
            BloomFilter filter = BloomFilter.orc(10, 0.0001).create(Allocator.heap());
            numbers(column).forEach(filter::putDouble);
            return filter;
        }

        private DoubleStream numbers(Column column) {
            return rows.stream().mapToDouble(row -> row[column.id()]).filter(value -> !Double.isNaN(value));
        }
    }

    private final Random random = new Random(13);

    @Test
    void noGroupWithAMatchIsSkipped() throws IOException {
        Set<Skip.Reason> reasons = EnumSet.noneOf(Skip.Reason.class);
        for (int trial = 0; trial < 3_000; trial++) {
            Part whole = randomPredicate();
            Evaluator evaluator = new Evaluator(
                    whole.predicate(),
                    new ColumnLookup(COLUMNS, new FieldIds(), true),
                    c -> FILTERED,
                    EnumSet.allOf(NanOrder.class),
                    new Notes());
            for (int groups = 0; groups < 10; groups++) {
                List<double[]> rows = List.of(randomRow(), randomRow(), randomRow());
                Skip skip = evaluator.judge(new Group(rows));
                if (skip != null) {
                    reasons.add(skip.reason());
                    for (double[] row : rows) {
                        assertFalse(
                                whole.truth().test(row, true) || whole.truth().test(row, false), "trial " + trial);
                    }
                }
            }
        }
        assertTrue(reasons.containsAll(Set.of(Skip.Reason.ROW_GROUP_STATISTICS, Skip.Reason.BLOOM_FILTER)));
    }

    private double[] randomRow() {
        return random.doubles(2)
                .map(share -> share < 0.3 ? Double.NaN : 1 + random.nextInt(6))
                .toArray();
    }

    private Part randomPredicate() {
        List<Part> parts = new ArrayList<>(List.of(randomLeaf(), randomLeaf(), randomLeaf(), randomLeaf()));
        for (int steps = 1 + random.nextInt(8); steps > 0; steps--) {
            Part one = parts.get(parts.size() - 1 - random.nextInt(3));
            Part other = parts.get(random.nextInt(parts.size()));
            parts.add(
                    switch (random.nextInt(5)) {
                        case 0 -> new Part(one.predicate().negate(), one.truth().negate());
                        case 1, 2 ->
                            new Part(
                                    one.predicate().and(other.predicate()),
                                    one.truth().and(other.truth()));
                        default ->
                            new Part(
                                    one.predicate().or(other.predicate()),
                                    one.truth().or(other.truth()));
                    });
        }
        return parts.get(parts.size() - 1);
    }

    private Part randomLeaf() {
        int id = random.nextInt(2);
        int value = random.nextInt(8);
        ColumnRef column = column(COLUMNS.get(id).name());
        return switch (random.nextInt(3)) {
            case 0 -> new Part(column.equalTo(Literal.of(value)), (row, nanOnTop) -> row[id] == value);
            case 1 -> new Part(column.lessThan(Literal.of(value)), (row, nanOnTop) -> row[id] < value);
            default ->
                new Part(
                        column.greaterThan(Literal.of(value)),
                        (row, nanOnTop) -> row[id] > value || (nanOnTop && Double.isNaN(row[id])));
        };
    }
}
