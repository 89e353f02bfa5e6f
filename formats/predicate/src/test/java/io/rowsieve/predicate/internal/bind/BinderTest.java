package io.rowsieve.predicate.internal.bind;

import static io.rowsieve.predicate.RowPredicate.column;
import static io.rowsieve.predicate.RowPredicate.parse;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.Points;
import io.rowsieve.predicate.internal.value.PredicateLimits;
import io.rowsieve.predicate.internal.value.ValueList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the bound tree says, before any index is asked. */
class BinderTest {
    @Test
    void columnsMatchExactlyAndThenRegardlessOfCase() {
        ColumnLookup columns = columns("Id", "id", "Name", "s/a", "s.a", "t/b", "price");
        assertEquals(0, columns.find(column("Id")).orElseThrow().id());
        assertEquals(2, columns.find(column("NAME")).orElseThrow().id());
        assertEquals(3, columns.find(column("s", "a")).orElseThrow().id());
        assertEquals(4, columns.find(column("s.a")).orElseThrow().id());
        assertEquals(5, columns.find(column("T.b")).orElseThrow().id());
        assertRefused(columns, column("ID").isNull(), "ambiguous; it could be Id, id");
        assertRefused(columns, parse("id = NULL AND prize = 1"), "unknown column prize; the nearest are price, ");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "x = 3 OR x = 1 OR x = 3|any(x in 1 3)",
                "x = 1 OR (x = 2 OR (x IN (3, 4) OR x <=> 5))|any(x in 1 2 3 4 5)",
                "x = 1 OR y = 2 OR x > 9 OR y = 4 OR x = 3|any(x in 1 3, y in 2 4, x GREATER 9)",
                "x <> 1 AND x NOT IN (2, 3) AND y = 0 AND y = 1|all(not x in 1 2 3, y in 0, y in 1)",
                "NOT (x = 1 OR x = 2) AND x <> 3|all(not x in 1 2 3)",
                "x = 1 OR NOT (x <> 2 AND x <> 3)|any(x in 1 2 3)",
                "x <> 1 OR x <> 2 OR x = 3|any(not x in 1, not x in 2, x in 3)",
                "x = 1 OR (x = 2 AND y = 2)|any(x in 1, all(x in 2, y in 2))",
                "x = 1 OR x = NULL OR x = 2.5|any(x in 1)",
                "x <> 1 AND x <> NULL|all(any())",
                "x = 1 OR x <=> NULL|any(x in 1, x is null)",
                "x <> 1 AND x IS DISTINCT FROM 2|all(not x in 1, any(x is null, not x in 2))",
                "x = 1 OR x = 'a'|any(x unclear)",
                "x <> 1 AND x <> 'a'|all(all(not x in 1, x unclear))",
                "NOT (x < 2 AND UNKNOWN)|any(not x LESS 2, unknown)"
            })
    void equalitiesAreGatheredAndNegationsReachTheLeaves(String sql, String tree) {
        assertEquals(tree, text(bind(parse(sql), Domain.integer())));
    }

    @Test
    void aLongOrIsConvertedOnceForAllFiles() {
        List<RowPredicate> keys = equalities(1_000);
        for (RowPredicate or : List.of(
                new RowPredicate.Or(keys),
                keys.stream().reduce(RowPredicate::or).orElseThrow(),
                inPairs(keys))) {
            for (RowPredicate predicate : List.of(or, or.negate())) {
                ValueList first = onlyList(bind(predicate, Domain.integer()));
                assertEquals(keys.size(), first.points().size());
                assertSame(first, onlyList(bind(predicate, Domain.integer())));
                assertNotSame(first, onlyList(bind(predicate, Domain.decimal(2))));
            }
        }
    }

    @Test
    void aListThatBorrowsAColumnDoesNotBorrowItsValues() {
        List<Literal> values = IntStream.range(0, 200).mapToObj(Literal::of).toList();
        RowPredicate.In low = (RowPredicate.In) column("x").in(values.subList(0, 100));
        assertEquals(0, ((Bound.In) bind(low, Domain.integer())).list().points().getLong(0));
        RowPredicate high = low.column().in(values.subList(100, 200));
        assertEquals(
                100, ((Bound.In) bind(high, Domain.integer())).list().points().getLong(0));
    }

    @Test
    void moreValuesThanAListHoldsMakeTwoLists() {
        List<Literal> zeros = Collections.nCopies(50, Literal.of(0));
        RowPredicate or = new RowPredicate.Or(IntStream.rangeClosed(0, PredicateLimits.MAX_VALUES / zeros.size())
                .mapToObj(i -> column("x").in(zeros))
                .toList());
        assertEquals("any(x in 0, x in 0)", text(bind(or, Domain.integer())));
    }

    @Test
    void depthCountsThroughSharedParts() {
        RowPredicate nest = column("x").isNull();
        RowPredicate everyLevel = nest;
        for (int i = 0; i < 5_000; i++) {
            nest = nest.and(column("y").isNull()).negate();
            everyLevel = everyLevel.or(nest);
        }
        RowPredicate deep = everyLevel;
        assertRefused(columns("x", "y"), deep, "nested deeper than 600");
        assertEquals(deep.negate(), deep.negate());
        assertEquals(deep.negate().hashCode(), deep.negate().hashCode());
        assertTrue(nest.toString().startsWith("NOT (".repeat(5_000)));
    }

    private static List<RowPredicate> equalities(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> column("x").equalTo(Literal.of(i)))
                .toList();
    }

    private static RowPredicate inPairs(List<RowPredicate> terms) {
        int half = terms.size() / 2;
        return half == 0
                ? terms.get(0)
                : new RowPredicate.Or(
                        List.of(inPairs(terms.subList(0, half)), inPairs(terms.subList(half, terms.size()))));
    }

    private static ValueList onlyList(Bound junction) {
        List<Bound> parts = ((Bound.Junction) junction).parts();
        assertEquals(1, parts.size());
        return ((Bound.In) parts.get(0)).list();
    }

    private static Bound bind(RowPredicate predicate, Domain domain) {
        return new Binder(columns("x", "y"), c -> domain, new Notes()).bind(predicate);
    }

    private static String text(Bound bound) {
        if (bound instanceof Bound.Junction junction) {
            return junction.parts().stream()
                    .map(BinderTest::text)
                    .collect(joining(", ", junction.all() ? "all(" : "any(", ")"));
        } else if (bound instanceof Bound.In in) {
            Points points = in.list().points();
            return name(in.subject(), in.negated()) + " in"
                    + IntStream.range(0, points.size())
                            .mapToObj(i -> " " + points.getLong(i))
                            .collect(joining());
        } else if (bound instanceof Bound.Comparison order) {
            return name(order.subject(), order.negated()) + " " + order.operator() + " "
                    + order.value().atMost();
        } else if (bound instanceof Bound.IsNull isNull) {
            return name(isNull.subject(), isNull.negated()) + " is null";
        } else if (bound instanceof Bound.Unclear unclear) {
            return name(unclear.subject(), false) + " unclear";
        }
        assertInstanceOf(Bound.Unknown.class, bound);
        return "unknown";
    }

    private static String name(Bound.Subject subject, boolean negated) {
        return (negated ? "not " : "") + subject.column().name();
    }

    private static ColumnLookup columns(String... names) {
        Column[] columns = new Column[names.length];
        Arrays.setAll(columns, i -> new Column(i, List.of(names[i].split("/", -1)), "type"));
        return new ColumnLookup(List.of(columns), new FieldIds(), true);
    }

    private static void assertRefused(ColumnLookup columns, RowPredicate predicate, String cause) {
        String message = assertThrows(
                        IllegalArgumentException.class,
                        () -> new Binder(columns, c -> Domain.integer(), new Notes()).bind(predicate))
                .getMessage();
        assertTrue(message.contains(cause), message);
    }
}
