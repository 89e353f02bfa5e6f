package io.rowsieve.predicate.internal.index;

import static io.rowsieve.predicate.RowPredicate.column;
import static io.rowsieve.predicate.RowPredicate.parse;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.FieldIds;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.value.DayCount;
import io.rowsieve.predicate.internal.value.Domain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Conversions and logic at their edges. The format modules test the whole against full scans. */
class EvaluatorTest {
    private static final ColumnRef X = column("x");

    /** One row group of a column {@code x}. */
    private record Group(Domain domain, Consumer<Statistics> statistics) {
        static Group of(Domain domain, long min, long max) {
            return new Group(domain, s -> s.longBounds(min, max));
        }

        boolean keeps(RowPredicate predicate) {
            Evaluator evaluator =
                    new Evaluator(predicate, columns("x"), c -> domain, EnumSet.allOf(NanOrder.class), new Notes());
            try {
                return evaluator.judge((c, into) -> statistics.accept(into)) == null;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        Group keeps(String... predicates) {
            Arrays.stream(predicates).forEach(sql -> assertTrue(keeps(parse(sql)), sql));
            return this;
        }

        Group skips(String... predicates) {
            Arrays.stream(predicates).forEach(sql -> assertFalse(keeps(parse(sql)), sql));
            return this;
        }
    }

    private static ColumnLookup columns(String... names) {
        Column[] columns = new Column[names.length];
        Arrays.setAll(columns, i -> new Column(i, List.of(names[i].split("/", -1)), "type"));
        return new ColumnLookup(List.of(columns), new FieldIds(), true);
    }

    private static RowPredicate inLongs(long... keys) {
        return X.in(Keys.longs(keys));
    }

    @Test
    void comparisonsAreTightAtBothBounds() {
        Group.of(Domain.integer(), 3, 5)
                .keeps("x <= 3", "x >= 5", "x < 3.1", "x > 4.9", "x = 3", "x = 5", "NOT x > 3", "x NOT IN (3, 5)")
                .skips("x < 3", "x > 5", "x <= 2.9", "x >= 5.1", "x = 4.5", "x IN (2, 6)", "NOT x >= 3")
                .skips("x NOT IN (3, 4, 5)", "x NOT BETWEEN 3 AND 5", "x NOT IN (9, NULL)", "NOT x < NULL");
    }

    @Test
    void anUnknownStaysUnknownThroughNot() {
        Group.of(Domain.integer(), 3, 5)
                .keeps(
                        "UNKNOWN",
                        "NOT UNKNOWN",
                        "NOT (x >= 3 AND UNKNOWN)",
                        "x = 9 OR NOT UNKNOWN",
                        "TRUE",
                        "NOT FALSE")
                .skips("x = 9 AND UNKNOWN", "NOT (x >= 3 OR UNKNOWN)", "FALSE", "NOT TRUE");
    }

    @Test
    void aNullIsDistinctFromEveryValue() {
        new Group(Domain.integer(), Statistics::noValues)
                .keeps("x IS DISTINCT FROM 1", "x IS NOT DISTINCT FROM NULL")
                .skips("x <> 1", "x IS NOT DISTINCT FROM 1", "x IS DISTINCT FROM NULL");
    }

    @Test
    void aPrefixIsARangeOfBytes() {
        text(Domain.bytes(), "abc", "abz")
                .keeps("x LIKE 'ab%'", "x LIKE 'abc%'", "x LIKE 'abz%'", "x NOT LIKE 'abc%'", "x NOT LIKE 'a%b'")
                .keeps("x LIKE '%'", "x LIKE '%q'", "x NOT LIKE 'abc'")
                .skips("x LIKE 'abb%'", "x LIKE 'abza%'", "x LIKE 'b_c'", "x NOT LIKE 'ab%'", "x NOT LIKE '%'");
        text(Domain.paddedText(4), "ab  ", "ab  ")
                .keeps("x LIKE 'ab%'", "x LIKE 'ab %'", "x NOT LIKE 'ab %'", "x NOT LIKE 'ab'")
                .skips("x LIKE 'abc%'");
        Group.of(Domain.integer(), 3, 5).keeps("x LIKE '9%'", "x NOT LIKE '%'");
    }

    @Test
    void halfASurrogatePairRulesNothingOut() {
        String half = "😀".substring(0, 1);
        Group smile = text(Domain.bytes(), "😀", "😀");
        assertTrue(smile.keeps(X.startsWith(half)));
        assertTrue(text(Domain.bytes(), "z", "z").keeps(X.lessThan(Literal.of(half))));
    }

    private static Group text(Domain domain, String min, String max) {
        return new Group(
                domain, s -> s.byteBounds(min.getBytes(StandardCharsets.UTF_8), max.getBytes(StandardCharsets.UTF_8)));
    }

    private static JoinFilter join(Keys keys) {
        return JoinFilter.builder(Allocator.heap()).add(keys).build();
    }

    private static JoinFilter bloom(Keys keys) {
        return JoinFilter.builder(Allocator.heap()).maxBytes(8).add(keys).build();
    }

    @Test
    void anExactJoinFilterPrunesByEachKey() {
        JoinFilter exact = join(Keys.longs(new long[] {-65, -64, 63, 700}));
        for (long value = -200; value < 800; value++) {
            boolean isKey = value == -65 || value == -64 || value == 63 || value == 700;
            Group group = Group.of(Domain.integer(), value, value);
            assertEquals(isKey, group.keeps(X.in(exact)), "at " + value);
            assertTrue(group.keeps(X.in(exact).negate()));
        }
        assertFalse(Group.of(Domain.integer(), 0, 9)
                .keeps(X.in(JoinFilter.builder(Allocator.heap()).build())));
    }

    @Test
    void otherJoinFiltersPruneByTheirBounds() {
        JoinFilter bloom = bloom(Keys.longs(new long[] {-5, 1L << 50}));
        JoinFilter huge = join(Keys.longs(
                LongStream.rangeClosed(0, 1_000_000).map(i -> 2 * i - 5).toArray()));
        assertEquals(List.of("bloom", "bitmap"), List.of(bloom.form(), huge.form()));
        for (JoinFilter filter : List.of(bloom, huge)) {
            long max = filter.max().orElseThrow();
            assertTrue(Group.of(Domain.integer(), -9, -5).keeps(X.in(filter)));
            assertTrue(Group.of(Domain.integer(), max, max + 9).keeps(X.in(filter)));
            assertFalse(Group.of(Domain.integer(), -9, -6).keeps(X.in(filter)));
            assertFalse(Group.of(Domain.integer(), max + 1, max + 9).keeps(X.in(filter)));
        }
        RowPredicate letters = X.in(bloom(Keys.copyOf(new String[] {"m", "p"})));
        assertTrue(text(Domain.bytes(), "n", "o").keeps(letters));
        assertFalse(text(Domain.bytes(), "a", "b").keeps(letters));
        assertTrue(Group.of(Domain.integer(), 1, 2).keeps(X.in(join(Keys.hashes(new long[] {7})))));
        Keys pairs = Keys.of(Keys.longs(new long[1]), Keys.longs(new long[1]));
        assertThrows(IllegalArgumentException.class, () -> X.in(join(pairs)));
    }

    @Test
    void aJoinFilterKeepsItsUnitAndItsNull() {
        for (long far : new long[] {1_001, 1L << 40}) {
            JoinFilter integers = join(Keys.longs(new long[] {1_000, far}));
            assertTrue(Group.of(Domain.decimal(2), 5, 5).keeps(X.in(integers)), "the unit is unknown");
            assertTrue(Group.of(Domain.decimal(3), 10_000, 10_000).keeps(X.inDecimals(integers, 2)));
            assertFalse(Group.of(Domain.decimal(3), 1_000, 1_001).keeps(X.inDecimals(integers, 2)));
            RowPredicate seconds = X.inTimestamps(integers, TimeUnit.SECONDS);
            assertTrue(Group.of(Domain.timestamp(3, true), 1_000_000, 1_000_000).keeps(seconds));
            assertFalse(Group.of(Domain.timestamp(3, true), 1_000, 1_001).keeps(seconds));
        }
        byte[] unscaled = new byte[16];
        unscaled[0] = 105;
        JoinFilter tenAndAHalf = join(Keys.decimals(Memory.wrap(unscaled), 9, 1));
        assertTrue(Group.of(Domain.decimal(2), 1_050, 1_050).keeps(X.in(tenAndAHalf)));
        assertFalse(Group.of(Domain.decimal(2), 105, 105).keeps(X.in(tenAndAHalf)));

        Keys oneNull = Keys.longs(new long[1]).withNulls(new boolean[] {true});
        Group nulls = new Group(Domain.integer(), Statistics::noValues);
        assertFalse(nulls.keeps(X.in(join(oneNull))));
        assertTrue(nulls.keeps(X.in(
                JoinFilter.builder(Allocator.heap()).nullSafe().add(oneNull).build())));
    }

    @Test
    void literalsBeyondALongDoNotWrap() {
        Group.of(Domain.integer(), Long.MIN_VALUE, Long.MAX_VALUE)
                .keeps("x < 1e30", "x > -1e30", "x <> 1e30", "x >= 9223372036854775807")
                .skips("x > 1e30", "x < -1e30", "x = 18446744073709551617", "x > 9223372036854775807");
    }

    @Test
    void unsignedBoundsAreOrderedUnsigned() {
        Group group = Group.of(Domain.unsignedInteger(), 7, -2)
                .keeps("x = 18446744073709551614", "x > -1", "x = 7", "x > 9223372036854775807")
                .skips("x = -2", "x < 7", "x > 18446744073709551614");
        assertTrue(group.keeps(inLongs(-2)), "a negative key may be the bits of a large one");
        assertFalse(group.keeps(inLongs(6)));
    }

    @Test
    void unitsAreConvertedExactly() {
        Group.of(Domain.decimal(2), 1_010, 1_010)
                .keeps("x = 10.1000", "x < 10.101")
                .skips("x = 10.101", "x = 1010", "x <> 10.1");
        Group.of(Domain.timestamp(3, true), -1, -1)
                .keeps("x = TIMESTAMP '1969-12-31 23:59:59.999Z'", "x < TIMESTAMP '1969-12-31 23:59:59.9991'")
                .skips("x = TIMESTAMP '1969-12-31 23:59:59.9991'", "x >= DATE '1970-01-01'");
        Group.of(Domain.timestamp(9, false), 0, Long.MAX_VALUE)
                .keeps("x < DATE '9999-01-01'")
                .skips("x > DATE '9999-01-01'");
        Group.of(Domain.date(), 1, 1)
                .keeps("x = TIMESTAMP '1970-01-02 00:00'", "x < TIMESTAMP '1970-01-02 00:01'")
                .skips("x >= TIMESTAMP '1970-01-02 00:01'");
    }

    @Test
    void aDoubleThatSeveralValuesRoundToRulesNothingOut() {
        long odd = (1L << 53) + 1;
        assertTrue(Group.of(Domain.integer(), odd, odd).keeps(X.equalTo(Literal.of((double) odd))));
        assertFalse(Group.of(Domain.integer(), odd, odd).keeps(X.equalTo(Literal.of(2.0))));
        assertTrue(Group.of(Domain.decimal(1), 1, 1).keeps(X.equalTo(Literal.of(0.1))));
    }

    @Test
    void boundsThatMayHideANaNRuleOutOnlyWhatItCannotMatch() {
        new Group(Domain.float64(), s -> s.doubleBounds(1, 1))
                .keeps("x > 5", "x <> 1", "NOT x > 0", "x = NaN", "x < 1")
                .skips("x = 5");
    }

    @Test
    void noRangeWithAnUpperLimitHoldsANaN() {
        new Group(Domain.float64(), s -> s.doubleBounds(1, 2))
                .skips("x BETWEEN 5 AND 6", "x > 5 AND x < 6", "x < 6 AND (x > 5 AND x IS NOT NULL)")
                .skips("(x > 5 OR x >= 7) AND (x < 9 OR x = 1)", "x BETWEEN 5 AND 6 OR x BETWEEN 8 AND 9")
                .skips("x > 5 AND x IN (1, 2)")
                .keeps("x BETWEEN 2 AND 6", "x > 5 AND x > 6", "x > 5 OR x < 0", "NOT (x < 5 OR x > 6)")
                .keeps("(x > 5 OR x = 1) AND x < 9", "x > 5 AND (x < 9 OR x <> 1)", "x NOT BETWEEN 0 AND 6");
    }

    @Test
    void aNaNInOneColumnSaysNothingOfAnother() throws IOException {
        GroupIndex ones = (c, into) -> into.doubleBounds(1, 1);
        for (String sql : List.of("a > 5 AND b < 6", "(a > 5 OR b > 5) AND a < 6", "a > 5 AND (a < 6 OR b < 6)")) {
            assertEquals(
                    null,
                    new Evaluator(
                                    parse(sql),
                                    columns("a", "b"),
                                    c -> Domain.float64(),
                                    EnumSet.allOf(NanOrder.class),
                                    new Notes())
                            .judge(ones));
        }
        Evaluator range = new Evaluator(
                parse("a > 5 AND b BETWEEN 5 AND 6"),
                columns("a", "b"),
                c -> Domain.float64(),
                EnumSet.allOf(NanOrder.class),
                new Notes());
        assertEquals(new Skip(Skip.Reason.ROW_GROUP_STATISTICS, List.of("b")), range.judge(ones));
        Evaluator never = new Evaluator(
                parse("a > 5 AND a = NULL"),
                columns("a"),
                c -> Domain.float64(),
                EnumSet.allOf(NanOrder.class),
                new Notes());
        assertEquals(Skip.Reason.NEVER_TRUE, never.judge(ones).reason());
    }

    @Test
    void keysCarryTheirMeaning() {
        Group cents = Group.of(Domain.decimal(2), 1_050, 1_050);
        assertTrue(cents.keeps(inLongs(1_050)) && cents.keeps(inLongs(3)), "the unit is unknown");
        assertTrue(cents.keeps(X.inDecimals(Keys.longs(new long[] {1_050}), 2)));
        assertTrue(cents.keeps(X.inDecimals(Keys.ints(new int[] {105}), 1)));
        Memory wide = Memory.wrap(Arrays.copyOf(new byte[] {105}, 16));
        assertTrue(cents.keeps(X.in(Keys.decimals(wide, 30, 1))));
        assertFalse(cents.keeps(X.in(Keys.decimals(wide, 30, 0))));
        assertThrows(IllegalArgumentException.class, () -> X.in(Keys.of(Keys.longs(wide), Keys.longs(wide))));
        assertFalse(cents.keeps(X.inDecimals(Keys.longs(new long[] {1_050}), 1)));

        Group micros = Group.of(Domain.timestamp(6, true), 7_000, 7_000);
        assertTrue(micros.keeps(inLongs(7)), "the unit is unknown");
        assertTrue(micros.keeps(X.inTimestamps(Keys.longs(new long[] {7}), MILLISECONDS)));
        assertFalse(micros.keeps(X.inTimestamps(Keys.longs(new long[] {7}), MICROSECONDS)));

        Group julian = Group.of(Domain.date().countedIn(DayCount.HYBRID), -171_655, -171_655);
        assertTrue(julian.keeps(inLongs(5, -171_664)));
        assertFalse(julian.keeps(inLongs(5, -171_655)));

        Group text = new Group(Domain.bytes(), s -> s.byteBounds(new byte[] {'b'}, null));
        assertTrue(text.keeps(X.in(Keys.copyOf(new String[] {"a", "é"}))));
        assertFalse(text.keeps(X.in(Keys.copyOf(new String[] {"a", null}))));
        assertThrows(IllegalArgumentException.class, () -> X.in(Keys.hashes(new long[1])));
        assertThrows(IllegalArgumentException.class, () -> inLongs(new long[1_000_001]));
    }

    @Test
    void nullKeysAndEmptyListsFollowSql() {
        Group fives = Group.of(Domain.integer(), 5, 5);
        RowPredicate withNull = X.in(Keys.longs(new long[] {1, 5}).withValidity(Memory.wrap(new byte[] {1})));
        assertFalse(fives.keeps(withNull));
        assertFalse(fives.keeps(withNull.negate()));
        Group nulls = new Group(Domain.integer(), Statistics::noValues);
        assertFalse(nulls.keeps(inLongs()));
        assertTrue(nulls.keeps(inLongs().negate()));
    }

    @Test
    void aUuidMayBeSpelledOut() {
        byte[] id = HexFormat.of().parseHex("123e4567e89b12d3a456426614174000");
        new Group(Domain.uuid(), s -> s.byteBounds(id, id))
                .keeps("x = '123E4567-e89b-12d3-a456-426614174000'", "x = " + Literal.copyOf(id), "x = 'other'")
                .skips("x = '123e4567-e89b-12d3-a456-426614174001'");
    }

    @Test
    void theReasonNamesTheColumnsThatGaveIt() throws IOException {
        Evaluator evaluator = new Evaluator(
                parse("a = 1 AND (b = 9 OR c = 9)"),
                columns("a", "b", "c"),
                c -> Domain.integer(),
                EnumSet.allOf(NanOrder.class),
                new Notes());
        assertEquals(
                new Skip(Skip.Reason.ROW_GROUP_STATISTICS, List.of("b", "c")),
                evaluator.judge((c, into) -> into.longBounds(0, 1)));
        assertEquals(
                List.of("a"),
                evaluator.judge((c, into) -> into.longBounds(9, 9)).columns());
        Evaluator never = new Evaluator(
                parse("a = 0.5"), columns("a"), c -> Domain.integer(), EnumSet.allOf(NanOrder.class), new Notes());
        assertEquals(Skip.Reason.NEVER_TRUE, never.judge((c, into) -> {}).reason());
    }

    @Test
    void longChainsAreFlatAndDeepNestsAreRefused() {
        RowPredicate chain = X.isNull();
        RowPredicate nest = X.isNull();
        for (int i = 0; i < 5_000; i++) {
            chain = chain.or(X.equalTo(Literal.of(i)));
            nest = nest.or(X.isNull()).negate();
        }
        assertTrue(Group.of(Domain.integer(), 0, 0).keeps(chain));
        assertRefused(columns("x"), nest, "nested deeper than 600");

        String deepest = "x = 1 OR x = 2 AND (".repeat(200) + "x NOT BETWEEN 1 AND 2";
        Group.of(Domain.integer(), 2, 2).skips(deepest + ")".repeat(200));
    }

    private static void assertRefused(ColumnLookup columns, RowPredicate predicate, String cause) {
        String message = assertThrows(
                        IllegalArgumentException.class,
                        () -> new Evaluator(
                                predicate, columns, c -> Domain.integer(), EnumSet.allOf(NanOrder.class), new Notes()))
                .getMessage();
        assertTrue(message.contains(cause), message);
    }
}
