package io.rowsieve.predicate.internal.index;

import static io.rowsieve.predicate.RowPredicate.column;
import static io.rowsieve.predicate.RowPredicate.parse;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.FieldIds;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.value.Domain;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** IN lists against Bloom filters. A long list is probed in growing batches, and no value may fall between two. */
class MembershipTest {
    private static final Domain FILTERED = Domain.integer()
            .withFilterKeys(values -> Keys.longs(
                    IntStream.range(0, values.size()).mapToLong(values::getLong).toArray()));

    /** Rows with these bounds, whose filter is so sparse that it passes only the one value. */
    private record Group(long min, long max, long held) implements GroupIndex {
        @Override
        public void statistics(Column column, Statistics into) {
            into.longBounds(min, max);
        }

        @Override
        public BloomFilter filter(Column column) {
            BloomFilter filter = BloomFilter.orc(100, 0.0001).create(Allocator.heap());
            filter.putLong(held);
            return filter;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8, 9, 128, 129, 1000})
    void anyOneValueWithinTheBoundsKeepsTheGroup(int count) throws IOException {
        Evaluator in = evaluator(
                column("x").in(Keys.longs(LongStream.range(0, count + 10).toArray())));
        long max = 5L + count - 1;
        for (long held = 5; held <= max; held++) {
            assertNull(in.judge(new Group(5, max, held)), "value " + held);
        }
        for (long outside : new long[] {4, max + 1}) {
            assertEquals(new Skip(Skip.Reason.BLOOM_FILTER, List.of("x")), in.judge(new Group(5, max, outside)));
        }
    }

    @Test
    void filtersCombineAsTheirTermsDo() throws IOException {
        Group holdsTwo = new Group(0, 9, 2);
        assertNull(evaluator(parse("x = 1 OR y = 2")).judge(holdsTwo));
        assertNull(evaluator(parse("x = 2 AND y = 2")).judge(holdsTwo));
        assertNull(evaluator(parse("x = 1 OR y > 5")).judge(holdsTwo));
        assertNull(evaluator(parse("y > 5 OR x = 1")).judge(holdsTwo));
        assertNotNull(evaluator(parse("x = 1 OR y = 3")).judge(holdsTwo));
        assertNotNull(evaluator(parse("x = 2 AND y = 3")).judge(holdsTwo));
        assertNotNull(evaluator(parse("x > 1 AND y = 3")).judge(holdsTwo));
    }

    @Test
    void aGroupWithoutAFilterIsKept() throws IOException {
        assertNull(evaluator(parse("x = 1")).judge((column, into) -> into.longBounds(0, 9)));
    }

    @Test
    void notInSkipsAGroupOnlyIfTheListCoversItsBounds() throws IOException {
        Evaluator notIn = evaluator(parse("x NOT IN (3, 4, 5, 7)"));
        assertNotNull(notIn.judge(new Group(3, 5, 3)));
        assertNotNull(notIn.judge(new Group(4, 5, 4)));
        assertNull(notIn.judge(new Group(4, 7, 6)));
        assertNull(notIn.judge(new Group(2, 3, 2)));
    }

    private static Evaluator evaluator(RowPredicate predicate) {
        List<Column> columns = List.of(new Column(0, List.of("x"), "bigint"), new Column(1, List.of("y"), "bigint"));
        return new Evaluator(
                predicate,
                new ColumnLookup(columns, new FieldIds(), true),
                column -> FILTERED,
                EnumSet.allOf(NanOrder.class),
                new Notes());
    }
}
