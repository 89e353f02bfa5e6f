package io.rowsieve.predicate;

import static io.rowsieve.predicate.RowPredicate.column;
import static io.rowsieve.predicate.RowPredicate.parse;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.predicate.RowPredicate.InJoinFilter;
import io.rowsieve.predicate.RowPredicate.InKeys;
import io.rowsieve.predicate.RowPredicate.KeyMeaning;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A predicate prints as text that parses back. */
class SqlRoundTripTest {
    private static final ColumnRef X = column("x");

    private static final List<String> TEXTS = List.of(
            "", "a", "x", "not", "NOT", "in", "is", "null", "true", "unknown", "and", "or", "like", "date", "keys",
            "1a", "a.b", "#7", "it's", "\"", "--", "50%", "a_b", "\\", "!%", "é", "😀", "a\nb", "not\n", " ");

    private static final List<Literal> VALUES = List.of(
            Literal.NULL,
            Literal.of(true),
            Literal.of(Long.MIN_VALUE),
            Literal.of(new BigDecimal("-1.50")),
            Literal.of(new BigDecimal("1e1999")),
            Literal.of(new BigDecimal("0e-2000")),
            Literal.of(0.1),
            Literal.of(-0.0),
            Literal.of(Double.MIN_VALUE),
            Literal.of(Double.NaN),
            Literal.of(Double.NEGATIVE_INFINITY),
            Literal.copyOf(new byte[0]),
            Literal.copyOf(new byte[] {-1, 0}),
            Literal.of(LocalDate.MIN),
            Literal.of(LocalDate.of(10_000, 1, 1)),
            Literal.of(LocalDateTime.MAX),
            Literal.of(LocalDateTime.of(-1, 1, 1, 0, 0)),
            Literal.of(Instant.ofEpochSecond(-1, 1)),
            Literal.of(Instant.MIN),
            Literal.of(Instant.MAX));

    private final Random random = new Random(18);

    @Test
    void randomTreesComeBackEqual() {
        for (int i = 0; i < 5_000; i++) {
            RowPredicate predicate = tree(i % 5);
            assertEquals(predicate, parse(predicate.toString()));
        }
    }

    @Test
    void theTextIsPlainSql() {
        String sql = "s.id IN (1, 2) AND (#7 LIKE 'a%' OR NOT \"a b\" IS NULL) OR x < DOUBLE '0.1' AND UNKNOWN";
        assertEquals(sql, parse(sql).toString());
    }

    @Test
    void whatHasNoSpellingComesBackSimplified() {
        RowPredicate term = X.isNull();
        assertEquals(term, parse(new RowPredicate.And(List.of(term)).toString()));
        assertEquals(term, parse(new RowPredicate.Not(term.negate()).toString()));
        assertEquals(RowPredicate.alwaysFalse(), parse(X.in().toString()));
        assertEquals(
                X.in(Literal.of(0.5)),
                parse(X.in(Keys.floats(new float[] {0.5f})).toString()));
        assertEquals(
                X.in(Literal.copyOf(new byte[] {'a'})),
                parse(X.in(Keys.copyOf(new String[] {"a"})).toString()));
    }

    @Test
    void keysAndJoinFiltersKeepTheirValuesAndTheirUnit() {
        Keys keys = Keys.ints(new int[] {-7, 0}).withNulls(new boolean[] {false, true});
        InKeys decimals = (InKeys) parse(X.inDecimals(keys, -2).toString());
        assertEquals(List.of(KeyMeaning.DECIMAL, -2), List.of(decimals.meaning(), decimals.scale()));
        assertEquals(-7, decimals.keys().getLong(0));
        assertTrue(decimals.keys().isNull(1));
        assertEquals(KeyMeaning.PLAIN, ((InKeys) parse(X.in(keys).toString())).meaning());

        JoinFilter filter = JoinFilter.builder(Allocator.heap()).add(keys).build();
        InJoinFilter sent = (InJoinFilter)
                parse(X.inTimestamps(filter, TimeUnit.MICROSECONDS).toString());
        assertEquals(List.of(KeyMeaning.TIMESTAMP, 6), List.of(sent.meaning(), sent.scale()));
        assertArrayEquals(filter.toByteArray(), sent.filter().toByteArray());
    }

    private RowPredicate tree(int depth) {
        return switch (depth == 0 ? 3 : random.nextInt(4)) {
            case 0 -> new RowPredicate.And(several(2, () -> tree(depth - 1)));
            case 1 -> new RowPredicate.Or(several(2, () -> tree(depth - 1)));
            case 2 -> tree(depth - 1).negate();
            default -> leaf();
        };
    }

    private RowPredicate leaf() {
        ColumnRef column = random.nextInt(9) == 0 ? RowPredicate.field(7) : new ColumnRef(several(1, () -> any(TEXTS)));
        return switch (random.nextInt(6)) {
            case 0 -> column.isNull();
            case 1 -> column.startsWith(any(TEXTS) + any(TEXTS));
            case 2 -> column.in(several(1, this::value));
            case 3 -> any(List.of(RowPredicate.unknown(), RowPredicate.alwaysTrue(), RowPredicate.alwaysFalse()));
            default -> new RowPredicate.Comparison(column, any(List.of(RowPredicate.Operator.values())), value());
        };
    }

    private Literal value() {
        return random.nextInt(3) == 0 ? Literal.of(any(TEXTS)) : any(VALUES);
    }

    private <T> List<T> several(int least, Supplier<T> next) {
        return Stream.generate(next).limit(least + random.nextInt(2)).toList();
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
