package io.rowsieve.orc;

import static io.rowsieve.orc.Verdicts.assertFilterSkips;
import static io.rowsieve.orc.Verdicts.assertKeeps;
import static io.rowsieve.orc.Verdicts.assertKeepsAndSays;
import static io.rowsieve.orc.Verdicts.assertSkips;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.tests.support.OrcScan;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

/** Values on which pruners, orc-core among them, are known to lose rows. Each test also shows that pruning goes on. */
class OrcTrapsTest {
    @Test
    void theTwoZerosMayBeEqualOrInOrder() throws IOException {
        assertKeeps(Table.of("double", -0.0).write(), "x = 0.0", "x >= 0", "x IN (0, 7)");
        assertKeeps(Table.of("double", 0.0).write(), "x = -0.0", "x <= -0.0");
        assertKeeps(Table.of("double", -0.0).write(), "x < 0", "x <> 0");
        assertSkips(Table.of("double", -0.0).write(), "x < -0.001", "x > 0");
        byte[] around = Table.of("double", -1, -0.0, 1).write();
        assertKeeps(around, "x = 0.0");
        assertFilterSkips(around, "x = 0.5");
    }

    @Test
    void boundsSayNothingOfNaN() throws IOException {
        byte[] file = Table.of("double", 1, Double.NaN, 2).write();
        assertKeeps(file, "x > 99", "NOT (x < 99)", "NOT (x > 0)", "x = NaN", "x = 2", "x <> 1");
        assertFilterSkips(file, "x = 99");
        assertKeeps(Table.of("double", Double.NaN, 2).write(), "x = 2", "x < 3");
        assertSkips(Table.of("double", 1, 2).write(), "x > 99", "NOT (x > 0)");
    }

    @Test
    void aFloatMatchesBothReadingsOfALiteral() throws IOException {
        byte[] file = Table.of("float", 0, 0.1f, 1).write();
        assertKeeps(file, "x = " + (double) 0.1f, "x = 0.1");
        assertFilterSkips(file, "x = 0.2");
        assertKeeps(Table.of("float", 0.1f).write(), "x > 0.1", "x <= 0.1", "x <> 0.1");
    }

    @Test
    void aNumberBeyondAnyDecimalIsNotWrittenOut() throws IOException {
        byte[] file = Table.of("bigint", 1, 2).write();
        assertSkips(file, "x = 1e99");
        assertKeepsAndSays(file, "x = 1e1999", "cannot be compared");
    }

    @Test
    void textIsOrderedAsUtf8() throws IOException {
        byte[] file = Table.of("string", "～", "😀").write();
        assertKeeps(file, "x = '😀'", "x = '～'");
        assertSkips(file, "x < '～'", "x > '😀'");
    }

    @Test
    void boundsThatWereNotUtf8AreIgnored() throws IOException {
        byte[] file = Table.of("string", new byte[] {(byte) 0x80}, "é").write();
        assertKeepsAndSays(file, "x = 'é'", "not UTF-8");
        assertKeeps(file, "x = X'80'");
        assertFilterSkips(file, "x = 'e'");
    }

    @Test
    void shortenedBoundsAreOnlyLimits() throws IOException {
        String text = "a".repeat(2_000);
        byte[] file = Table.of("string", text).write();
        assertKeeps(file, "x = '" + text + "'", "x <> '" + "a".repeat(1_024) + "'");
        assertSkips(file, "x > 'b'", "x < 'a'");
    }

    @Test
    void aCharLiteralIsPadded() throws IOException {
        byte[] file = Table.of("char(5)", "ab", "é").write();
        assertKeeps(file, "x = 'ab'", "x = 'ab   '", "x = 'ab        '", "x = 'é'", "x <= 'ab'");
        assertFilterSkips(file, "x = 'abc'");
    }

    @Test
    void charsMayBeComparedPaddedOrTrimmed() throws IOException {
        assertKeeps(Table.of("char(5)", "a").write(), "x < 'a\t'", "x > 'a\t'");
        byte[] tabbed = Table.of("char(5)", "a\t").write();
        assertKeeps(tabbed, "x < 'a'", "x > 'a'");
        assertSkips(tabbed, "x > 'b'", "x < 'A'");
    }

    @Test
    void aListThatPaddingWouldBlowUpIsNotJudged() throws IOException {
        byte[] file = Table.of("char(4096)", "a").write();
        assertSkips(file, "x IN (" + "'b',".repeat(8_000) + "'c')");
        Verdicts.assertKeepsAndSays(file, "x IN (" + "'b',".repeat(100_000) + "'c')", "padded values");
    }

    @Test
    void decimalsAreComparedAsNumbers() throws IOException {
        byte[] file = Table.of("decimal(10,2)", BigDecimal.ZERO, new BigDecimal("10.10"), new BigDecimal("100.00"))
                .write();
        assertKeeps(file, "x = 10.100", "x = 1e2", "x = 0.00", "x > 99.999");
        assertFilterSkips(file, "x = 10.11");
    }

    @Test
    void aLiteralTakesTheColumnsType() throws IOException {
        assertKeeps(Table.of("double", 1, 2, 3).write(), "x = 2");
        byte[] ints = Table.of("int", 1, 2, 3).write();
        assertKeeps(ints, "x = 2.0", "x < 1.5", "x <> 2.5");
        assertSkips(ints, "x = 2.5", "x = 4294967298", "x > 3.0");
    }

    @Test
    void hybridFilesCountJulianDays() throws IOException {
        byte[] dates = Table.of("date", LocalDate.of(1400, 1, 1), LocalDate.of(1500, 1, 1), LocalDate.of(1600, 1, 1))
                .with(options -> options.setProlepticGregorian(false))
                .write();
        assertKeeps(dates, "x = DATE '1500-01-01'", "x <= DATE '1400-01-01'", "x = DATE '1600-01-01'");
        assertFilterSkips(dates, "x = DATE '1500-01-10'");
        assertSkips(dates, "x < DATE '1400-01-01'");

        byte[] times = Table.of("timestamp", LocalDateTime.of(1500, 1, 1, 12, 0))
                .with(options -> options.setProlepticGregorian(false))
                .write();
        assertKeeps(times, "x = TIMESTAMP '1500-01-01 12:00:00'");
        assertSkips(times, "x = TIMESTAMP '1500-01-10 12:00:00'");
    }

    @Test
    void theTimeZoneOfTheJvmPlaysNoPart() throws IOException {
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
        try {
            LocalDateTime noonInLosAngeles = LocalDateTime.of(2020, 6, 1, 19, 0);
            byte[] instants = Table.of("timestamp with local time zone", noonInLosAngeles)
                    .with(options -> options.useUTCTimestamp(false))
                    .write();
            assertKeeps(instants, "x = TIMESTAMP '2020-06-01 12:00:00-07:00'", "x = TIMESTAMP '2020-06-01 19:00:00'");
            assertSkips(instants, "x = TIMESTAMP '2020-06-01 12:00:00Z'");

            byte[] wallClock = Table.of("timestamp", noonInLosAngeles)
                    .with(options -> options.useUTCTimestamp(false))
                    .write();
            assertKeeps(wallClock, "x = TIMESTAMP '2020-06-01 12:00:00'");
            assertSkips(wallClock, "x = TIMESTAMP '2020-06-01 19:00:00'");
            assertKeepsAndSays(wallClock, "x = TIMESTAMP '2020-06-01 19:00:00Z'", "cannot be compared");
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void timestampBoundsResolveNanoseconds() throws IOException {
        byte[] file = Table.of("timestamp", LocalDateTime.of(2020, 1, 1, 0, 0, 0, 500))
                .write();
        assertKeeps(file, "x = TIMESTAMP '2020-01-01 00:00:00.0000005'", "x > DATE '2020-01-01'");
        assertSkips(file, "x > TIMESTAMP '2020-01-01 00:00:00.0000005'", "x < TIMESTAMP '2020-01-01 00:00:00.0000005'");
    }

    @Test
    void theEmptyFilterOfABooleanIsNotAsked() throws IOException {
        assertKeeps(Table.of("boolean", true, false).write(), "x = true", "x = false");
        assertSkips(Table.of("boolean", false, null).write(), "x = true", "x <> false");
    }

    @Test
    void nullsFollowThreeValuedLogic() throws IOException {
        byte[] file = Table.of("int", null, null).write();
        assertKeeps(file, "NOT (x <=> 5)", "x <=> NULL", "x IS NULL");
        assertSkips(file, "NOT (x = 5)", "x <=> 5", "x IS NOT NULL", "x = NULL");
    }

    @Test
    void aFieldOfANullStructIsNull() throws IOException {
        byte[] file = Table.of("struct<a:int>", new Object[] {1}, null).write();
        assertEquals(
                1,
                OrcScan.rows(file).stream()
                        .filter(row -> !row.containsKey("x.a"))
                        .count());
        assertKeeps(file, "x.a IS NULL", "x IS NULL", "NOT (x.a <=> 1)");
        assertSkips(
                Table.of("struct<a:int>", new Object[] {1}, new Object[] {2}).write(), "x.a IS NULL", "x IS NULL");
    }

    @Test
    void aTermThatCannotBeJudgedIsNeverDropped() throws IOException {
        byte[] file = Table.of("int", 1, 1).write();
        assertKeepsAndSays(file, "x = 9 OR x = 'one'", "'one' cannot be compared");
        assertKeeps(file, "NOT (x = 1 AND x = 'one')");
        assertSkips(file, "x = 9 AND x = 'one'");
    }
}
