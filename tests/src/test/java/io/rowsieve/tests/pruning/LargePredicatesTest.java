package io.rowsieve.tests.pruning;

import static io.rowsieve.predicate.RowPredicate.column;
import static io.rowsieve.predicate.RowPredicate.parse;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.rowsieve.Keys;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.FieldIds;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.index.Evaluator;
import io.rowsieve.predicate.internal.index.GroupIndex;
import io.rowsieve.predicate.internal.index.Statistics;
import io.rowsieve.predicate.internal.value.Domain;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.AbstractList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Work grows in step with a predicate. It is counted in bytes and calls, which a busy machine does not change. */
@Tag("once")
class LargePredicatesTest {
    private static final GroupIndex ONLY_ZEROS = (column, into) -> into.longBounds(0, 0);

    private final Notes notes = new Notes();

    @Test
    void aChainGrowsAtEitherEndWithoutCopying() {
        List<RowPredicate> terms =
                IntStream.range(0, 50_000).mapToObj(LargePredicatesTest::is).toList();
        long before = allocated();
        RowPredicate any = terms.get(0);
        RowPredicate all = terms.get(terms.size() - 1);
        for (int i = 1; i < terms.size(); i++) {
            any = any.or(terms.get(i));
            all = terms.get(terms.size() - 1 - i).and(all);
        }
        assertEquals(new RowPredicate.Or(terms), any);
        assertEquals(new RowPredicate.And(terms), all);
        assertTrue(allocated() - before < 1_000L * terms.size());
    }

    @Test
    void chainsThatShareTheirStartStayApart() {
        RowPredicate start = is(1).or(is(2));
        RowPredicate left = start.or(is(3));
        RowPredicate right = start.or(is(4));
        assertEquals(parse("x = 1 OR x = 2 OR x = 3"), left);
        assertEquals(parse("x = 1 OR x = 2 OR x = 4 OR x = 1 OR x = 2 OR x = 3"), right.or(left));
        assertEquals(parse("x = 1 OR x = 2").hashCode(), start.hashCode());
        assertThrows(
                UnsupportedOperationException.class,
                () -> ((RowPredicate.Or) left).terms().add(is(5)));
    }

    @Test
    void longListsStayFlatUpToAMillionTerms() throws IOException {
        RowPredicate block = new RowPredicate.Or(Collections.nCopies(2_000, is(1)));
        assertEquals(
                1_000_000,
                ((RowPredicate.Or) repeat(block::or, 499, block)).terms().size());
        assertNull(onIntegers(repeat(block::or, 700, is(0))).judge(ONLY_ZEROS));
    }

    @Test
    void junctionsCompareAsRecordsDo() {
        RowPredicate either = is(1).or(is(2));
        for (Object other : List.of(is(1).and(is(2)), is(2).or(is(1)), either.or(is(3)), either.negate(), is(1), "")) {
            assertNotEquals(either, other);
            assertNotEquals(either.hashCode(), other.hashCode());
        }
    }

    /** Each of these has 2^100 paths to its first term. */
    @Test
    void aSharedPartIsBoundAndJudgedOnce() throws IOException {
        List<UnaryOperator<RowPredicate>> doublings = List.of(
                p -> p.or(p),
                p -> p.and(p),
                p -> p.and(is(0)).or(p.and(is(7))),
                p -> new RowPredicate.And(List.of(p, new RowPredicate.Not(new RowPredicate.Not(p)))));
        for (UnaryOperator<RowPredicate> doubling : doublings) {
            RowPredicate zero = repeat(doubling, 100, is(0));
            assertNull(onIntegers(zero).judge(ONLY_ZEROS));
            assertEquals(1, new HashSet<>(List.of(zero, repeat(doubling, 100, is(0)))).size());
            assertEquals(
                    new Skip(Skip.Reason.ROW_GROUP_STATISTICS, List.of("x")),
                    onIntegers(repeat(doubling, 100, is(1))).judge(ONLY_ZEROS));
        }
    }

    @Test
    void theDeepestPredicatesFitASmallStack() throws Exception {
        UnaryOperator<RowPredicate> twoLevels =
                p -> new RowPredicate.Or(List.of(is(2), new RowPredicate.And(List.of(is(0), p))));
        String text = "x = 2 OR x = 0 AND (".repeat(200) + "x = 1" + ")".repeat(200);
        FutureTask<Void> task = new FutureTask<>(() -> {
            assertNotNull(onIntegers(repeat(twoLevels, 300, is(1))).judge(ONLY_ZEROS));
            assertNull(onIntegers(repeat(twoLevels, 300, is(0))).judge(ONLY_ZEROS));
            assertThrows(IllegalArgumentException.class, () -> onIntegers(repeat(twoLevels, 301, is(0))));
            RowPredicate deepest = repeat(twoLevels, 300, is(0));
            assertEquals(Set.of(deepest), new HashSet<>(List.of(deepest, repeat(twoLevels, 300, is(0)))));
            assertNotEquals(deepest, repeat(twoLevels, 300, is(1)));
            assertTrue(deepest.toString().endsWith(is(0) + ")".repeat(299)));
            assertNotNull(onIntegers(parse(text)).judge(ONLY_ZEROS));
            Evaluator ofDeepest = onIntegers(deepest);
            assertNull(ofDeepest.judge((column, into) -> {
                into.longBounds(0, 0);
                into.noNulls();
            }));
            assertTrue(ofDeepest.allMatch());
            assertNotNull(ofDeepest.byDictionaries(new GroupIndex() {
                @Override
                public void statistics(Column column, Statistics into) {
                    into.longBounds(-5, 5);
                }

                @Override
                public boolean hasDictionary(Column column) {
                    return true;
                }

                @Override
                public Keys dictionary(Column column) {
                    return Keys.ints(new int[] {-5, 5});
                }
            }));
            return null;
        });
        new Thread(null, task, "small stack", 256 << 10).start();
        task.get();
    }

    @Test
    void paddingIsLimitedOverAllTerms() throws IOException {
        RowPredicate many = new RowPredicate.Or(IntStream.range(0, 50_000)
                .mapToObj(i -> i % 2 == 0
                        ? column("x").equalTo(Literal.of("a" + i))
                        : column("x").lessThan(Literal.of("a" + i)))
                .toList());
        long before = allocated();
        Evaluator evaluator = evaluator(many, Domain.paddedText(4_000));
        assertTrue(allocated() - before < 100 << 20, "padding them all takes 200 MB");
        assertNull(evaluator.judge((column, into) -> into.byteBounds(new byte[] {'z'}, null)));
        assertTrue(notes.toList().toString().contains("limit of 32 MiB"));
    }

    @Test
    void whatWasPreparedServesNoOtherTypeAndNoOtherPredicate() throws IOException {
        long[] array = LongStream.range(1, 1_000).toArray();
        Keys keys = Keys.longs(array);
        RowPredicate cents = column("x").inDecimals(keys, 2);
        GroupIndex tenThousandths = (column, into) -> into.longBounds(5_000, 5_000);
        assertNotNull(evaluator(cents, Domain.decimal(2)).judge(tenThousandths));
        assertNull(evaluator(cents, Domain.decimal(4)).judge(tenThousandths));
        assertNull(evaluator(cents.negate(), Domain.decimal(2)).judge(tenThousandths));

        array[0] = 5_000;
        RowPredicate refilled = column("x").inDecimals(keys, 2);
        assertNotEquals(cents, refilled);
        assertNull(evaluator(refilled, Domain.decimal(2)).judge(tenThousandths));
    }

    @Test
    void theColumnsAreGoneThroughOnceForAllNames() {
        int count = 2_000;
        int[] looks = {0};
        List<Column> columns = new AbstractList<>() {
            @Override
            public Column get(int id) {
                looks[0]++;
                return new Column(id, List.of("s", "c" + id), "int");
            }

            @Override
            public int size() {
                return count;
            }
        };
        ColumnLookup lookup = new ColumnLookup(columns, new FieldIds(), true);
        RowPredicate both = new RowPredicate.And(IntStream.range(0, count)
                .mapToObj(id ->
                        column("s", "c" + id).isNull().and(column("S.C" + id).isNull()))
                .toList());
        assertEquals(
                IntStream.range(0, count).boxed().toList(),
                new Evaluator(both, lookup, c -> Domain.integer(), EnumSet.allOf(NanOrder.class), notes)
                        .columns().stream().map(Column::id).toList());
        assertEquals(2 * count, looks[0]);
    }

    private static RowPredicate is(int value) {
        return column("x").equalTo(Literal.of(value));
    }

    private static RowPredicate repeat(UnaryOperator<RowPredicate> step, int times, RowPredicate start) {
        RowPredicate predicate = start;
        for (int i = 0; i < times; i++) {
            predicate = step.apply(predicate);
        }
        return predicate;
    }

    private Evaluator onIntegers(RowPredicate predicate) {
        return evaluator(predicate, Domain.integer());
    }

    private Evaluator evaluator(RowPredicate predicate, Domain domain) {
        return new Evaluator(
                predicate,
                new ColumnLookup(List.of(new Column(0, List.of("x"), "t")), new FieldIds(), true),
                c -> domain,
                EnumSet.allOf(NanOrder.class),
                notes);
    }

    private static long allocated() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }
}
