package io.rowsieve.orc;

import static io.rowsieve.orc.Verdicts.assertFilterSkips;
import static io.rowsieve.orc.Verdicts.assertKeeps;
import static io.rowsieve.orc.Verdicts.assertKeepsAndSays;
import static io.rowsieve.orc.Verdicts.assertSkips;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import io.rowsieve.Memory;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.tests.support.Advice;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which writers are believed. A sound file is relabelled, and must stop being pruned exactly where the label warns. */
class OrcWritersTest {
    private static final int JAVA = 0;
    private static final int CPP = 1;
    private static final int PRESTO = 2;
    private static final int TRINO = 4;
    private static final String MISSING_TIME = "x = TIMESTAMP '2020-01-02 00:00:00'";

    private static Forgery ints() throws IOException {
        return Forgery.of(Table.of("int", 1, 9));
    }

    private static Table times(int year) {
        return Table.of("timestamp", LocalDateTime.of(year, 1, 1, 0, 0), LocalDateTime.of(year, 1, 3, 0, 0));
    }

    private static Table decimals(int precision) {
        return Table.of("decimal(" + precision + ",2)", BigDecimal.ONE, BigDecimal.TEN);
    }

    @SuppressWarnings("deprecation") // It is the only way to have the older stream written.
    private static Forgery withBothStreams(Table table) throws IOException {
        return Forgery.of(table.with(options -> options.bloomFilterVersion(OrcFile.BloomFilterVersion.ORIGINAL)));
    }

    /** Kept at the defaults, with a note that says whom to trust, and skipped on the caller's word. */
    private static void assertNeedsTrust(byte[] file, String sql, String writer) throws IOException {
        assertKeeps(file, sql);
        assertEquals(List.of(writer), Advice.writersNamed(Verdicts.prune(file, sql)));
        assertEquals(0, Verdicts.pruneTrusting(file, sql).rowsToRead(), sql);
    }

    private static void assertKeptThoughTrusted(byte[] file, String sql, String note) throws IOException {
        FileSelection selection = Verdicts.pruneTrusting(file, sql);
        assertEquals(Optional.empty(), selection.skip(0), sql);
        assertTrue(selection.notes().toString().contains(note), selection.notes()::toString);
    }

    @Test
    void versionZeroNamesNoWriterAndHasTheFaultsOfHiveAndCudf() throws IOException {
        byte[] numbers = ints().writtenBy(JAVA, 0, "").bytes();
        assertNeedsTrust(numbers, "x > 9", "unnamed");
        assertEquals(
                Skip.Reason.ROW_GROUP_STATISTICS,
                Verdicts.pruneTrusting(numbers, "x > 9").skip(0).orElseThrow().reason());
        assertNeedsTrust(
                Forgery.of(Table.of("string", "b", "c")).writtenBy(JAVA, 0, "").bytes(), "x < 'b'", "unnamed");
        assertKeptThoughTrusted(
                Forgery.of(Table.of("double", 1.0)).writtenBy(JAVA, 0, "").bytes(), "x > 1", "NaN");
        Forgery accented = Forgery.of(Table.of("string", "b", "é"));
        assertKeptThoughTrusted(accented.writtenBy(JAVA, 0, "").bytes(), "x < 'b'", "ASCII");
        assertSkips(accented.writtenBy(JAVA, 1, "").bytes(), "x < 'b'");
    }

    @Test
    void timestampsNeedJavaVersionSix() throws IOException {
        Forgery file = Forgery.of(times(2020));
        assertKeepsAndSays(file.writtenBy(JAVA, 5, "").bytes(), MISSING_TIME, "time zone");
        assertKeeps(file.bytes(), "x < DATE '2000-01-01'");
        assertFilterSkips(file.writtenBy(JAVA, 6, "").bytes(), MISSING_TIME);
        file.stripeFooter.getColumnsBuilder(1).setBloomEncoding(0);
        assertKeepsAndSays(file.bytes(), MISSING_TIME, "UTC");
    }

    @Test
    void shortDecimalBoundsOfJavaVersionSixAreIgnored() throws IOException {
        assertKeepsAndSays(Forgery.of(decimals(18)).writtenBy(JAVA, 6, "").bytes(), "x > 10", "18 digits");
        assertSkips(Forgery.of(decimals(19)).writtenBy(JAVA, 6, "").bytes(), "x > 10");
        assertSkips(Forgery.of(decimals(18)).writtenBy(JAVA, 7, "").bytes(), "x > 10");
        assertSkips(Forgery.of(decimals(18)).writtenBy(CPP, 6, "2.0.0").bytes(), "x > 10");
    }

    @Test
    void theOlderFilterStreamServesWhereItsKeysAreKnown() throws IOException {
        byte[] numbers =
                withBothStreams(Table.of("int", 1, 9)).withoutUtf8Filters().bytes();
        assertFilterSkips(numbers, "x = 5");
        assertKeeps(numbers, "x = 1", "x = 9");
        Forgery text = withBothStreams(Table.of("string", "a", "c")).withoutUtf8Filters();
        assertFilterSkips(text.writtenBy(JAVA, 4, "").bytes(), "x = 'b'");
        assertNeedsTrust(text.writtenBy(JAVA, 3, "").bytes(), "x = 'b'", "Java");
        assertKeeps(text.bytes(), "x = 'a'", "x = 'c'");
        assertKeptThoughTrusted(text.writtenBy(JAVA, 2, "").bytes(), "x = 'b'", "UTF-8");
        assertKeepsAndSays(withBothStreams(decimals(10)).withoutUtf8Filters().bytes(), "x = 5", "UTF-8");
    }

    @Test
    void theUtf8StreamWinsOverTheOlderOne() throws IOException {
        Forgery file = withBothStreams(Table.of("int", 1, 9));
        assertFilterSkips(
                file.stream(Kind.BLOOM_FILTER, ByteString.copyFromUtf8("junk")).bytes(), "x = 5");
    }

    @Test
    void anUnknownFilterEncodingIsIgnored() throws IOException {
        Forgery file = ints().edit(f -> f.stripeFooter.getColumnsBuilder(1).setBloomEncoding(2));
        assertKeepsAndSays(file.bytes(), "x = 5", "encoding");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1.6.0", "1.6.11", "1.6.9-SNAPSHOT", "1.7.0", "1.7.0-vendor.2"})
    void filtersOfEarlyCppReleasesAreIgnored(String software) throws IOException {
        byte[] file = ints().writtenBy(CPP, 6, software).bytes();
        assertKeptThoughTrusted(file, "x = 5", "unsigned shifts");
        assertSkips(file, "x = 10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.6.12", "1.7.1", "1.7.10", "1.8.0-SNAPSHOT"})
    void filtersOfCppBefore18AreUnchecked(String software) throws IOException {
        assertNeedsTrust(ints().writtenBy(CPP, 6, software).bytes(), "x = 5", "C++");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0", "2.2.2", "3.0.0"})
    void filtersOfLaterCppReleasesServeExceptForTinyint(String software) throws IOException {
        assertFilterSkips(ints().writtenBy(CPP, 6, software).bytes(), "x = 5");
        Forgery bytes = Forgery.of(Table.of("tinyint", 1, 9));
        assertKeepsAndSays(bytes.writtenBy(CPP, 6, software).bytes(), "x = 5", "tinyint");
    }

    @Test
    void decimalFiltersOfCpp16AreIgnored() throws IOException {
        Forgery file = Forgery.of(decimals(9));
        assertKeepsAndSays(file.writtenBy(CPP, 6, "1.6.14").bytes(), "x = 5", "trailing zeros");
        assertFilterSkips(file.writtenBy(CPP, 6, "1.8.1").bytes(), "x = 5");
    }

    @Test
    void cppTextBoundsAreNotBelievedPastAZeroByte() throws IOException {
        Forgery file = Forgery.of(Table.of("string", "a\0b", "a\0a", "a\0c"))
                .statistics(
                        s -> s.getStringStatisticsBuilder().setMinimum("a\0b").setMaximum("a\0b"));
        assertSkips(file.bytes(), "x = X'610061'");
        assertKeepsAndSays(file.writtenBy(CPP, 6, "2.2.2").bytes(), "x = X'610061'", "zero byte");
        assertKeeps(file.bytes(), "x > X'610062'", "x <> X'610062'");
    }

    @Test
    void cppTimestampsBefore1970AreGivenASecond() throws IOException {
        byte[] file = Forgery.of(times(1960)).writtenBy(CPP, 6, "2.2.2").bytes();
        assertKeeps(
                file,
                "x = TIMESTAMP '1960-01-02 00:00:00.5'",
                "x = TIMESTAMP '1959-12-31 23:59:59'",
                "x = TIMESTAMP '1960-01-03 00:00:01'");
        assertSkips(file, "x < TIMESTAMP '1959-12-31 23:59:59'");
        assertFilterSkips(Forgery.of(times(2020)).writtenBy(CPP, 6, "2.2.2").bytes(), MISSING_TIME);
    }

    @Test
    void implausibleFiltersAreIgnored() throws IOException {
        List<Consumer<OrcProto.BloomFilterIndex.Builder>> faults = List.of(
                index -> index.getBloomFilterBuilder(0).setNumHashFunctions(0),
                index -> index.getBloomFilterBuilder(0).setNumHashFunctions(1_000_000),
                index -> index.getBloomFilterBuilder(0).clearUtf8Bitset(),
                index -> index.getBloomFilterBuilder(0).setUtf8Bitset(ByteString.copyFrom(new byte[12])),
                index -> index.addBloomFilter(index.getBloomFilter(0)));
        for (Consumer<OrcProto.BloomFilterIndex.Builder> fault : faults) {
            assertKeepsAndSays(ints().filters(fault).bytes(), "x = 5", "Bloom filters of x are ignored");
        }
    }

    @Test
    void aFilterWithNoHashCountIsProbedOnce() throws IOException {
        // At this rate the writer sets one bit a key, so any second probe would deny the stored values.
        Table oneHash = Table.of("int", 1, 9).with(options -> options.bloomFilterFpp(0.5));
        byte[] file = Forgery.of(oneHash)
                .filters(index -> {
                    assertEquals(1, index.getBloomFilter(0).getNumHashFunctions());
                    index.getBloomFilterBuilder(0).clearNumHashFunctions();
                })
                .bytes();
        assertKeeps(file, "x = 1", "x = 9");
        assertFilterSkips(file, "x = 5");
    }

    @Test
    void shortDecimalFiltersOfTheUnreleasedFormatAreIgnored() throws IOException {
        Table table = decimals(10).with(options -> options.version(OrcFile.Version.UNSTABLE_PRE_2_0));
        assertKeptThoughTrusted(table.write(), "x = 10", "disagree on the keys");
    }

    @Test
    void statisticsThatWereNeverFilledInSayNothing() throws IOException {
        byte[] file = ints().statistics(s -> s.clear().setNumberOfValues(0).setHasNull(false))
                .bytes();
        assertKeeps(file, "x = 1", "x IS NULL", "x IS NOT NULL", "x > 99");
    }

    @Test
    void aMissingNullFlagMeansNulls() throws IOException {
        assertSkips(ints().bytes(), "x IS NULL");
        assertKeeps(ints().statistics(s -> s.clearHasNull()).bytes(), "x IS NULL");
    }

    @Test
    void boundsThatRunBackwardsAreIgnored() throws IOException {
        Forgery file = ints().statistics(s -> s.getIntStatisticsBuilder().setMinimum(20));
        assertKeepsAndSays(file.bytes(), "x = 1", "minimum is above the maximum");
    }

    @Test
    void unknownWritersAndEncryptedColumnsAreKept() throws IOException {
        byte[] unknown = ints().writtenBy(77, 6, "").bytes();
        for (String sql : List.of("x = 99", "x = 5", "x IS NULL")) {
            assertNeedsTrust(unknown, sql, "unknown writer 77");
        }
        assertEquals(0, Verdicts.prune(unknown, "x = 5").bytesRead());
        assertEquals(1, Verdicts.prune(unknown, "x = 5").notes().size());
        assertNeedsTrust(ints().writtenBy(PRESTO, 6, "").bytes(), "x = 99", "Presto");

        Forgery nested = Forgery.of(Table.of("struct<a:int>", (Object) new Object[] {1}));
        assertSkips(nested.bytes(), "x.a = 99");
        nested.footer.getEncryptionBuilder().addVariantsBuilder().setRoot(1);
        assertKeepsAndSays(nested.bytes(), "x.a = 99", "encrypted");
        assertKeeps(nested.bytes(), "x.a IS NULL");
    }

    @Test
    void charsOfWritersThatMayNotPadAreKept() throws IOException {
        Forgery chars = Forgery.of(Table.of("char(3)", "a", "é"));
        assertKeepsAndSays(chars.writtenBy(TRINO, 6, "").bytes(), "x = 'b'", "padded");
        assertKeepsAndSays(chars.writtenBy(JAVA, 6, "").bytes(), "x = 'b'", "before they are padded");
        assertFilterSkips(chars.writtenBy(JAVA, 7, "").bytes(), "x = 'b'");
    }

    @Test
    void charsBelowJavaVersionSevenMayLackTheirPadding() throws IOException {
        // A varchar is a char whose writer does not pad.
        Forgery file = Forgery.of(Table.of("varchar(4)", "b", "d", "d\t"))
                .edit(f -> f.footer.getTypesBuilder(1).setKind(OrcProto.Type.Kind.CHAR))
                .writtenBy(JAVA, 4, "");
        assertKeeps(file.bytes(), "x = 'b'", "x = 'd '", "x IN ('c', 'd')", "x >= 'd'", "x <= 'b'", "x = 'd\t'");
        assertSkips(file.bytes(), "x > 'e'", "x < 'a'");
        assertKeeps(
                Forgery.of(Table.of("char(4)", "b", "d")).writtenBy(JAVA, 4, "").bytes(), "x = 'b'", "x = 'd'");
    }

    @ParameterizedTest
    @CsvSource({"'', false", "1.6.14, false", "1.7.0, true", "1.7.4, true", "1.7.5-SNAPSHOT, true", "1.7.5, false"})
    void timestampsOfCpp17MayBeHoursOff(String software, boolean faulty) throws IOException {
        byte[] file = Forgery.of(times(2020)).writtenBy(CPP, 6, software).bytes();
        assertEquals(faulty, Verdicts.prune(file, "x < DATE '2020-01-01'").rowsToRead() > 0);
        if (faulty) {
            assertKeepsAndSays(file, MISSING_TIME, "hours off");
        }
    }

    @Test
    void binaryFiltersOfCpp16AreIgnored() throws IOException {
        Forgery file = Forgery.of(Table.of("binary", "a", "c"));
        assertKeepsAndSays(file.writtenBy(CPP, 6, "1.6.13").bytes(), "x = 'b'", "left empty");
        assertFilterSkips(file.writtenBy(CPP, 6, "1.8.1").bytes(), "x = 'b'");
    }

    @Test
    void aMergeOfVersionSixMayHoldAnyWritersStripes() throws IOException {
        byte[] merged = ints().writtenBy(JAVA, 6, "2.3.1").bytes();
        assertKeptThoughTrusted(merged, "x = 5", "a merge that may hold stripes from C++");
        assertNeedsTrust(merged, "x = 10", "merged");
        assertKeptThoughTrusted(
                Forgery.of(times(2020)).writtenBy(JAVA, 6, "2.3.1").bytes(), "x < DATE '2020-01-01'", "hours off");
        assertKeptThoughTrusted(
                Forgery.of(decimals(9)).writtenBy(JAVA, 6, "2.3.1").bytes(), "x > 10", "18 digits");
        assertKeptThoughTrusted(
                Forgery.of(Table.of("char(3)", "a")).writtenBy(JAVA, 6, "2.3.1").bytes(), "x = 'b'", "padded");
        assertFilterSkips(ints().writtenBy(JAVA, 9, "2.3.1").bytes(), "x = 5");
    }

    @Test
    void theCalendarOfIcebergOrOfAMergeIsNotBelieved() throws IOException {
        Consumer<Forgery> iceberg = f -> f.footer
                .getTypesBuilder(1)
                .addAttributesBuilder()
                .setKey("iceberg.id")
                .setValue("1");
        for (Consumer<Forgery> writer : List.of(iceberg, f -> f.writtenBy(JAVA, 4, "2.3.1"))) {
            byte[] file = Forgery.of(Table.of("date", LocalDate.of(1500, 1, 1), LocalDate.of(2000, 1, 1)))
                    .edit(f -> f.footer.setCalendar(OrcProto.CalendarKind.JULIAN_GREGORIAN))
                    .edit(writer)
                    .bytes();
            assertKeeps(file, "x = DATE '1500-01-01'", "x <= DATE '1500-01-01'");
            assertFilterSkips(file, "x = DATE '1999-01-01'");
        }
    }

    @Test
    void aBoundOutsideItsTypeVoidsTheStatisticsAndTheFilter() throws IOException {
        // As C++ on AArch64 has it.
        byte[] unsigned = Forgery.of(Table.of("tinyint", -1, 5))
                .statistics(s -> s.getIntStatisticsBuilder().setMinimum(5).setMaximum(255))
                .bytes();
        assertKeepsAndSays(unsigned, "x < 0", "no value of the column's type");
        assertKeeps(unsigned, "x = 7");
        try (OrcPruner file = OrcPruner.wrap(Memory.wrap(unsigned))) {
            assertEquals(Optional.empty(), file.bloomFilter(file.columns().get(0), 0));
        }

        Forgery wide = Forgery.of(decimals(4))
                .statistics(s -> s.getDecimalStatisticsBuilder().setMaximum("100"));
        assertKeeps(wide.bytes(), "x IS NULL", "x = 5");
        Forgery text = Forgery.of(Table.of("varchar(2)", "éé"));
        assertSkips(text.bytes(), "x < 'éé'");
        text.statistics(s -> s.getStringStatisticsBuilder().setMinimum("ééé").setMaximum("ééé"));
        assertKeeps(text.bytes(), "x = 'éé'");
    }

    @Test
    void aFilterWithNoBitSetIsIgnored() throws IOException {
        Forgery file = ints().filters(
                        index -> index.getBloomFilterBuilder(0).setUtf8Bitset(ByteString.copyFrom(new byte[64])));
        assertKeepsAndSays(file.bytes(), "x = 1", "they are empty");
        file.filters(index ->
                index.getBloomFilterBuilder(0).clearUtf8Bitset().addBitset(0).addBitset(0));
        assertKeepsAndSays(file.bytes(), "x = 1", "they are empty");
    }

    @Test
    void countsThatDisagreeVoidTheStatistics() throws IOException {
        assertKeepsAndSays(ints().statistics(s -> s.setNumberOfValues(1)).bytes(), "x = 99", "fewer values");
        byte[] none =
                ints().statistics(s -> s.setNumberOfValues(0).setHasNull(true)).bytes();
        assertKeepsAndSays(none, "x = 1", "yet have a minimum");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 9, 2.3.1, true",
        "1, 6, 2.2.2, true",
        "0, 7, '', true",
        "0, 10, 3.0.0, false",
        "1, 6, 2.4.0, false",
        "4, 6, '', false"
    })
    void cautiousModeStopsAtTheLastCheckedRelease(int writer, int version, String software, boolean believed)
            throws IOException {
        try (OrcPruner file = OrcPruner.wrap(
                Memory.wrap(ints().writtenBy(writer, version, software).bytes()))) {
            assertEquals(0, file.prune(RowPredicate.parse("x > 9")).rowsToRead());
            file.bloomFilter(file.columns().get(0), 0);
            file.cautious();
            assertEquals(believed, file.bloomFilter(file.columns().get(0), 0).isPresent());
            for (String sql : List.of("x > 9", "x = 5", "x IS NULL")) {
                FileSelection selection = file.prune(RowPredicate.parse(sql));
                assertEquals(believed ? 0 : 2, selection.rowsToRead(), sql);
                assertEquals(
                        !believed, selection.notes().toString().contains(file.writer() + " have not been checked"));
            }
        }
    }

    @Test
    void earlyDatesNeedTheCalendarToBeNamed() throws IOException {
        Forgery file = Forgery.of(Table.of("date", LocalDate.of(1500, 1, 1), LocalDate.of(2000, 1, 1)));
        assertFilterSkips(file.bytes(), "x = DATE '1500-01-02'");
        file.footer.clearCalendar();
        assertKeepsAndSays(file.bytes(), "x = DATE '1500-01-02'", "cannot be compared");
        assertFilterSkips(file.bytes(), "x = DATE '1582-10-15'");
    }
}
