package io.rowsieve.predicate;

import static io.rowsieve.predicate.RowPredicate.column;
import static io.rowsieve.predicate.RowPredicate.parse;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.predicate.internal.value.PredicateLimits;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTextTest {
    private static final ColumnRef X = column("x");
    private static final Literal ONE = Literal.of(1);
    private static final Literal TWO = Literal.of(2);

    @Test
    void everyOperatorParses() {
        assertEquals(X.equalTo(ONE), parse("x=1"));
        assertEquals(X.notEqualTo(ONE), parse("x != 1"));
        assertEquals(X.notEqualTo(ONE), parse("x<>1"));
        assertEquals(X.nullSafeEqualTo(ONE), parse("x<=>1"));
        assertEquals(X.lessThan(ONE), parse("x < 1"));
        assertEquals(X.atMost(ONE), parse("x <= 1"));
        assertEquals(X.greaterThan(ONE), parse("x > 1"));
        assertEquals(X.atLeast(ONE), parse("x >= 1"));
        assertEquals(X.in(ONE, TWO).negate(), parse("x not in (1, 2)"));
        assertEquals(X.between(ONE, TWO).negate(), parse("x NOT BETWEEN 1 AND 2"));
        assertEquals(X.isNull(), parse("x Is Null"));
        assertEquals(X.isNotNull(), parse("x IS NOT NULL"));
        assertEquals(parse("x > 1 AND x <= 2"), parse("1 < x AND 2 >= x"));
    }

    @Test
    void distinctConstantsAndFieldIdsParse() {
        assertEquals(X.nullSafeEqualTo(ONE).negate(), parse("x is distinct from 1"));
        assertEquals(X.nullSafeEqualTo(Literal.NULL), parse("x IS NOT DISTINCT FROM NULL"));
        assertEquals(
                RowPredicate.alwaysTrue()
                        .or(RowPredicate.unknown().negate())
                        .or(X.isNull().and(RowPredicate.unknown())),
                parse("true OR NOT (UNKNOWN) OR x IS NULL AND unknown;"));
        assertEquals(RowPredicate.alwaysFalse(), parse("FALSE"));
        assertEquals(RowPredicate.field(7).equalTo(ONE), parse("1 = #7"));
        assertNotEquals(parse("#7 = 1"), parse("\"#7\" = 1"));
    }

    @Test
    void aPatternIsItsLiteralStartAndAnUnknownRest() {
        RowPredicate rest = RowPredicate.unknown();
        assertEquals(X.startsWith("abc"), parse("x LIKE 'abc%%'"));
        assertEquals(X.startsWith("").negate(), parse("x NOT LIKE '%'"));
        assertEquals(X.startsWith("a").and(rest), parse("x LIKE 'a%c'"));
        assertEquals(X.startsWith("a").and(rest), parse("x LIKE 'a_%'"));
        assertEquals(X.startsWith("a").and(rest), parse("x LIKE 'a\\_b%'"), "engines differ on the backslash");
        assertEquals(X.startsWith("a_b"), parse("x LIKE 'a\\_b%' ESCAPE '\\'"));
        assertEquals(X.startsWith("a").and(rest), parse("x LIKE 'a%' ESCAPE '%'"));
        assertEquals(X.equalTo(Literal.of("a%")).and(rest), parse("x LIKE 'a!%' ESCAPE '!'"));
    }

    @Test
    void notBindsTighterThanAndThanOr() {
        RowPredicate one = X.equalTo(ONE);
        RowPredicate two = X.equalTo(TWO);
        assertEquals(one.or(two.negate().and(one)), parse("x = 1 OR NOT x = 2 AND x = 1"));
        assertEquals(one.or(two).negate().and(one), parse("NOT (x = 1 OR x = 2) AND x = 1"));
    }

    @Test
    void literalsParseAndPrint() {
        Map<String, Literal> spellings = Map.ofEntries(
                Map.entry("-1.50", Literal.of(new BigDecimal("-1.50"))),
                Map.entry(".5e+3", Literal.of(new BigDecimal("5e2"))),
                Map.entry("'it''s é'", Literal.of("it's é")),
                Map.entry("x'00Ff'", Literal.copyOf(new byte[] {0, -1})),
                Map.entry("TRUE", Literal.of(true)),
                Map.entry("false", Literal.of(false)),
                Map.entry("null", Literal.NULL),
                Map.entry("NaN", Literal.of(Double.NaN)),
                Map.entry("-Infinity", Literal.of(Double.NEGATIVE_INFINITY)),
                Map.entry("date '1500-01-01'", Literal.of(LocalDate.of(1500, 1, 1))),
                Map.entry("TIMESTAMP '2020-01-02'", Literal.of(LocalDateTime.of(2020, 1, 2, 0, 0))),
                Map.entry(
                        "TIMESTAMP '2020-01-02 03:04:05.000000006'",
                        Literal.of(LocalDateTime.of(2020, 1, 2, 3, 4, 5, 6))),
                Map.entry("TIMESTAMP '1970-01-01T01:00+01:00'", Literal.of(Instant.EPOCH)));
        spellings.forEach((text, literal) -> {
            assertEquals(X.equalTo(literal), parse("x = " + text));
            assertEquals(X.equalTo(literal), parse("x = " + literal));
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date",
                "timestamp",
                "dec",
                "not",
                "in",
                "is",
                "and",
                "null",
                "true",
                "unknown",
                "like",
                "double",
                "x",
                "größe",
                "_col0"
            })
    void aColumnMayLookLikeAKeyword(String name) {
        assertEquals(column(name).equalTo(ONE), parse(name + " = 1"));
        assertEquals(column(name).in(ONE).negate(), parse("NOT " + name + " IN (1)"));
        assertEquals(column(name, name).isNull(), parse(name + "." + name + " IS NULL"));
    }

    @Test
    void commentsAndAClosingSemicolonChangeNothing() {
        assertEquals(X.equalTo(ONE).or(X.isNull()), parse("-- it's first\r\nx = 1 --OR x = 2\nOR x IS NULL; -- done"));
        assertEquals(column("--").equalTo(Literal.of("--;")), parse("\"--\" = '--;';"));
    }

    @Test
    void quotedNamesHoldAnything() {
        assertEquals(column("a.b", "say \"hi\"").isNull(), parse("\"a.b\".\"say \"\"hi\"\"\" IS NULL"));
    }

    @Test
    void theLocaleAndOddBlanksChangeNothing() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            assertEquals(
                    X.in(ONE).or(X.isNull()), parse((char) 0xFEFF + "x" + (char) 0xA0 + "in (1)\tor x is null\r\n"));
        } finally {
            Locale.setDefault(before);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "``|expected a column at the end",
                "x|expected a comparison",
                "x = 1 y|at character 7",
                "x = 'open|never closed",
                "x = y|single quotes",
                "x = 1abc|malformed number",
                "x IN ()|expected a value",
                "(x = 1|expected )",
                "x = 1; y = 2|nothing after the semicolon",
                "x = 1 ? 2|unexpected character",
                "-- x = 1|expected a column at the end",
                "x = DATE '2023-02-30'|a date such as",
                "x = TIMESTAMP '2023-01-01 25:00'|a time such as",
                "x = X'abc'|hexadecimal",
                "x = 1e999999999999|limited to 2000",
                "x = 1e-9999|limited to 2000",
                "x IS 1|NULL or DISTINCT FROM",
                "x LIKE y|single quotes after LIKE",
                "x LIKE 'a' ESCAPE ''|one character",
                " #-1 = 1|a field id",
                " #99999999999 = 1|a field id",
                "x = DOUBLE 'one'|a number such as",
                "x IN KEYS (1.5)|integers of 64 bits",
                "x IN KEYS ('a')|integers of 64 bits",
                "x IN KEYS (1) AS DECIMAL 101|a scale from -100 to 100",
                "x IN FILTER X'00'|join filter"
            })
    void anErrorNamesItsPlaceAndCause(String sql, String cause) {
        assertRefused(sql, cause);
    }

    @Test
    void limitsAreStated() {
        int depth = PredicateLimits.MAX_DEPTH;
        assertEquals(X.isNull(), parse("(".repeat(depth) + "x IS NULL" + ")".repeat(depth)));
        assertRefused("(".repeat(100_000), "nested deeper than 200");
        assertRefused("NOT ".repeat(100_000), "nested deeper than 200");
        assertRefused("x = " + "9".repeat(1_000_000), "limited to 2000");
        assertRefused("x IN (" + "1,".repeat(PredicateLimits.MAX_VALUES) + "1)", "more than 1000000 values");
    }

    private static void assertRefused(String sql, String cause) {
        String message =
                assertThrows(IllegalArgumentException.class, () -> parse(sql)).getMessage();
        assertTrue(message.contains(cause), message);
    }
}
