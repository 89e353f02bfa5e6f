package io.rowsieve.parquet;

import static io.rowsieve.tests.support.ParquetFiles.column;
import static io.rowsieve.tests.support.ParquetFiles.editChunks;
import static io.rowsieve.tests.support.ParquetFiles.editFooter;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.tests.support.Advice;
import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which writers are believed. Sound files are relabelled, and must stop being pruned exactly where the label warns. */
@Tag("once")
class ParquetWritersTest {
    /** A file of one row group, and a predicate that one kind of index rules out. */
    @SuppressWarnings("ArrayRecordComponent") // Cases are never compared.
    private record Case(String name, byte[] file, String predicate) {
        /** Without a filter that would stand in for the bounds. */
        byte[] bytes() {
            return name.equals("filter") ? file : editChunks(file, chunk -> chunk.unsetBloom_filter_offset());
        }
    }

    private static final byte[] TEXT = column("required binary x (STRING)", "bb", "cc");
    private static final byte[] INTEGERS = column("required int32 x", 1, 9);
    private static final byte[] FIVE = {5};

    private static final List<Case> CASES = List.of(
            new Case("int", INTEGERS, "x > 9"),
            new Case("dict-int", editChunks(INTEGERS, chunk -> chunk.setDictionary_page_offset(4)), "x > 9"),
            new Case("u8", column("required int32 x (INTEGER(8,false))", 1), "x > 1"),
            new Case("u32", column("required int32 x (INTEGER(32,false))", 1), "x > 1"),
            new Case("u64", column("required int64 x (INTEGER(64,false))", 1L), "x > 1"),
            new Case("text", TEXT, "x > 'd'"),
            new Case("prefix", TEXT, "x < 'bb'"),
            new Case("dict-text", editChunks(TEXT, chunk -> chunk.addToEncodings(Encoding.RLE_DICTIONARY)), "x > 'd'"),
            new Case("real", column("required double x", 1.0), "x BETWEEN -1 AND 0"),
            new Case("dec32", column("required int32 x (DECIMAL(2,0))", 5), "x < 5"),
            new Case("dec64", column("required int64 x (DECIMAL(12,0))", 5L), "x < 5"),
            new Case("dec-fixed", column("required fixed_len_byte_array(1) x (DECIMAL(2,0))", FIVE), "x < 5"),
            new Case("dec-bytes", column("required binary x (DECIMAL(2,0))", FIVE), "x < 5"),
            new Case("no-nulls", column("optional int32 x", 1), "x IS NULL"),
            new Case(
                    "dict-no-nulls",
                    editChunks(column("optional binary x", "a"), chunk -> chunk.setDictionary_page_offset(4)),
                    "x IS NULL"),
            new Case("all-nulls", column("optional int32 x", null, null), "x IS NOT NULL"),
            new Case("filter", INTEGERS, "x = 5"));

    private static final String BYTES = "text prefix dict-text dec-fixed dec-bytes";
    private static final String UNSIGNED = "u8 u32 u64";
    private static final String NULLS = "no-nulls dict-no-nulls";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parquet-mr version 1.18.2 (build abc)                     | ''
            parquet-mr version 1.10.0                                 | ''
            parquet-mr version 1.10.0-SNAPSHOT                        | BYTES UNSIGNED NULLS real
            parquet-mr version 1.9.0 (build abc)                      | BYTES UNSIGNED NULLS real
            parquet-mr                                                | BYTES UNSIGNED NULLS real
            ''                                                        | BYTES UNSIGNED NULLS real dec64
            parquet-cpp version 1.3.2-SNAPSHOT                        | BYTES UNSIGNED NULLS real
            parquet-cpp version 1.5.1-SNAPSHOT                        | NULLS dec-fixed dec-bytes
            parquet-cpp-arrow version 5.0.0                           | NULLS
            parquet-cpp-arrow version 6.0.0                           | dict-text dict-no-nulls
            parquet-cpp-arrow version 10.0.1                          | dict-text dict-no-nulls
            parquet-cpp-arrow version 11.0.0                          | ''
            parquet-rs version 5.1.0 (build abc)                      | BYTES
            parquet-rs version 59.0.0                                 | dec-bytes
            Polars                                                    | u32 u64 prefix real dec-fixed dec-bytes all-nulls dict-no-nulls
            Arrow2 - Native Rust implementation of Arrow              | BYTES UNSIGNED NULLS int dict-int real dec32 dec64 all-nulls
            fastparquet-python version 2025.12.0 (build 0)            | dict-int dict-text
            fastparquet-python version 1.0.0 (build 111)              | dict-int dict-text
            cudf version 24.02.00                                     | dec64
            cudf version 24.04.00                                     | ''
            github.com/segmentio/parquet-go version 0.0.0(build 5dd5) | BYTES real
            github.com/parquet-go/parquet-go version 0.20.1(build )   | BYTES real
            github.com/parquet-go/parquet-go                          | BYTES real
            github.com/parquet-go/parquet-go version 0.21.0(build )   | real
            Trino version 362 (build n/a)                             | filter
            parquet-mr-trino version 459 (build n/a)                  | filter
            parquet-mr-trino version 480-e.5                          | ''
            parquet-go version 18.4.0                                 | BYTES UNSIGNED filter
            DuckDB                                                    | all-nulls
            DuckDB version v1.3.0 (build 71c5c07cdd)                  | ''
            """)
    void aTrustedWriterIsDoubtedForItsKnownFaultsOnly(String createdBy, String faults) {
        assertEquals(named(faults), distrusted(file -> signed(file, createdBy)));
        assertEquals(named(faults), distrusted(file -> rewritten(file, "parquet-mr version 1.15.0\n" + createdBy)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parquet-mr version 1.18.2 (build abc)                 | ''
            parquet-mr version 2.0.0                              | ''
            parquet-mr version 1.8.2                              | BYTES UNSIGNED NULLS real filter
            parquet-mr version 1.6.0                              | ALL
            parquet-mr                                            | ALL
            parquet-mr compatible Photon version 0.2 (build 16.0) | BYTES UNSIGNED real filter
            parquet-cpp-arrow version 99.0.0                      | dec-bytes
            parquet-cpp-arrow                                     | ALL
            parquet-rs version 17.0.0                             | ALL
            datafusion version 52.5.0                             | dec-bytes
            delta-rs version py-1.1.4                             | dec-bytes
            DuckDB                                                | dec-bytes all-nulls
            impala version 4.4.0-RELEASE (build abc)              | dec-bytes filter
            impala version 2.12.0                                 | ALL
            ClickHouse version 26.7.2                             | dec-bytes
            ClickHouse version 25.8.1                             | ALL
            parquet-mr-trino version 410 (build n/a)              | ALL
            github.com/parquet-go/parquet-go version 0.32.0       | ALL
            parquet-go version 18.6.0                             | ALL
            cudf version 26.02.00                                 | ALL
            hyparquet                                             | ALL
            ''                                                    | ALL
            """)
    void byDefaultOnlyWhatWasCheckedIsBelieved(String createdBy, String unchecked) {
        assertEquals(named(unchecked), kept(file -> Verdicts.prune(signed(file.bytes(), createdBy), file.predicate())));
        assertEquals(
                named(unchecked), kept(file -> Verdicts.prune(rewritten(file.bytes(), createdBy), file.predicate())));
    }

    @ParameterizedTest
    @CsvSource({
        "brand-new version 1.0, brand-new 1.0, brand-new",
        "parquet-go version 18.6.0, parquet-go 18.6.0, Arrow Go",
        "parquet-go version latest, parquet-go latest, unnumbered parquet-go",
        "github.com/parquet-go/parquet-go, github.com/parquet-go/parquet-go, parquet-go",
        "'', an unnamed writer, unnamed"
    })
    void theNoteNamesTheWriterAndTheWayToTrustIt(String createdBy, String label, String name) throws IOException {
        RowPredicate above = RowPredicate.parse("x > 9");
        try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(signed(INTEGERS, createdBy)))) {
            FileSelection selection = file.trustWriter("some other").prune(above);
            assertEquals(2, selection.rowsToRead());
            assertEquals(
                    "in x, bounds are ignored: those of " + label + " have not been checked; if you know them to be"
                            + " right, trust the writer \"" + name + "\" (trustWriter, or --trust-writer)",
                    selection.notes().get(0));
            assertTrue(file.bloomFilter(file.columns().get(0), 0).isEmpty());
            assertEquals(
                    0,
                    file.trustWriter(name.toUpperCase(Locale.ROOT))
                            .cautious()
                            .prune(above)
                            .rowsToRead());
        }
    }

    @Test
    void eachWriterOfARewrittenFileNeedsItsOwnTrust() throws IOException {
        RowPredicate above = RowPredicate.parse("x > 9");
        try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(rewritten(INTEGERS, "one\ntwo")))) {
            assertEquals(2, file.trustWriter("one").prune(above).rowsToRead());
            assertEquals(0, file.trustWriter("two").prune(above).rowsToRead());
        }
    }

    @Test
    void aMergeOfTooManyWritersIsTakenToHaveEveryFault() {
        IntFunction<byte[]> mergeOf = count -> rewritten(
                INTEGERS,
                IntStream.range(0, count)
                        .mapToObj(i -> "parquet-mr version 1.15." + i)
                        .collect(joining("\n")));
        assertEquals(0, Verdicts.prune(mergeOf.apply(64), "x > 9").rowsToRead());
        assertEquals(2, trusting(mergeOf.apply(65), "x > 9").rowsToRead());
    }

    @Test
    void aRewriterMayHaveLeftPagesOutOfBoundsThatItMerged() {
        for (Case each : CASES.stream()
                .filter(c -> Set.of("text", "real", "int").contains(c.name()))
                .toList()) {
            byte[] file = editFooter(
                    rewritten(each.bytes(), "parquet-cpp-arrow version 25.0.0"),
                    footer -> footer.row_groups.get(0).columns.get(0).unsetColumn_index_length());
            assertEquals(
                    each.name().equals("int"),
                    Verdicts.prune(file, each.predicate()).rowsToRead() == 0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "parquet-mr version 1.17.1, true",
        "DuckDB version v1.5.1, true",
        "parquet-mr version 1.10.1, false",
        "parquet-mr version 1.18.0-SNAPSHOT, false",
        "parquet-mr version 1.18.2, false",
        "DuckDB version v1.6.0, false",
        "parquet-cpp-arrow version 25.0.0, false",
        "brand-new, false"
    })
    void aFiniteMaximumRulesOutNaNOnlyWhereThatWasSeen(String createdBy, boolean ruledOut) throws IOException {
        byte[] uncounted = editChunks(
                ParquetFiles.editPages(column("required double x", 1.0), (bounds, offsets) -> bounds.unsetNan_counts()),
                chunk -> chunk.statistics.unsetNan_count());
        assertEquals(ruledOut, trusting(signed(uncounted, createdBy), "x > 1").rowsToRead() == 0);
        assertEquals(1, trusting(rewritten(uncounted, createdBy), "x > 1").rowsToRead());
        byte[] unmarked = editFooter(signed(uncounted, createdBy), FileMetaData::unsetKey_value_metadata);
        assertEquals(
                ruledOut && createdBy.startsWith("DuckDB"),
                trusting(unmarked, "x > 1").rowsToRead() == 0);
    }

    @Test
    void nullsOfPolarsFillAChunkIfItsBoundsAreMissingAndOthersAreNot() {
        byte[] file = signed(
                ParquetFiles.write("optional int32 x; optional double y;", 4, 2, options -> {}, (row, i) -> {
                    if (i >= 2) {
                        row.append("x", i).append("y", 1.0);
                    }
                }),
                "Polars");
        assertEquals(List.of(1), Verdicts.kept(Verdicts.prune(file, "x IS NOT NULL")));
        assertEquals(List.of(0, 1), Verdicts.kept(Verdicts.prune(file, "y IS NOT NULL")));
        byte[] neverBounded = editChunks(
                file, chunk -> chunk.setStatistics(new Statistics().setNull_count(chunk.statistics.null_count)));
        assertEquals(List.of(0, 1), Verdicts.kept(Verdicts.prune(neverBounded, "x IS NOT NULL")));
    }

    @ParameterizedTest
    @CsvSource({"26.5.1, 1", "26.7.2, 0"})
    void clickHouseOrderedUuidsItsOwnWay(String version, int rows) {
        byte[] file = column("required fixed_len_byte_array(16) x (UUID)", (Object) new byte[16]);
        String above = "x > '00000000-0000-0000-0000-000000000000'";
        assertEquals(
                rows,
                Verdicts.prune(signed(file, "ClickHouse version " + version), above)
                        .rowsToRead());
    }

    @Test
    void aRewrittenFileHasTheFaultsOfAllItsWriters() {
        assertEquals(
                named("BYTES UNSIGNED dec64 filter"),
                distrusted(file -> rewritten(file, "cudf version 24.02.00\nparquet-go version 18.4.0")));
        assertEquals(distrusted(file -> signed(file, "")), distrusted(file -> rewritten(file, "null")));
    }

    @Test
    void aRewriterDoesNotVouchForTheOrderOfAnUnlistedWriter() {
        assertEquals(named(""), distrusted(file -> signed(file, "hyparquet")));
        assertEquals(named("BYTES UNSIGNED"), distrusted(file -> rewritten(file, "hyparquet")));
    }

    @ParameterizedTest
    @CsvSource({
        "DuckDB, true",
        "DuckDB version v1.4.4 (build dddafe8), true",
        "parquet-mr-trino version 483 (build n/a), true",
        "parquet-mr compatible Photon version 0.2, true",
        "Parquet.Net version 5.0.2, false",
        "hyparquet, false"
    })
    void onlySomeWritersKeepTheOrderWithoutDeclaringIt(String createdBy, boolean believed) {
        byte[] file = editFooter(signed(TEXT, createdBy), FileMetaData::unsetColumn_orders);
        assertEquals(believed, trusting(file, "x > 'cc'").rowsToRead() == 0);
        assertEquals(2, Verdicts.prune(file, "x >= 'cc'").rowsToRead());
    }

    @Test
    void theTextOfPolarsMayLieBelowItsMinimumOrExtendItsMaximum() {
        byte[] file = editChunks(signed(TEXT, "Polars"), chunk -> chunk.unsetBloom_filter_offset());
        for (String kept : List.of("x = 'b'", "x = 'ba'", "x = 'a'", "x < 'a'", "x = 'ccz'", "x > 'cc'", "x = 'bb'")) {
            assertEquals(2, Verdicts.prune(file, kept).rowsToRead(), kept);
        }
        for (String skipped : List.of("x = 'ce'", "x > 'cd'")) {
            assertEquals(0, Verdicts.prune(file, skipped).rowsToRead(), skipped);
        }
    }

    @Test
    void theSwollenNullCountsOfPolarsLeaveItsBoundsStanding() {
        for (long nulls : new long[] {2, 15}) {
            byte[] file =
                    editChunks(column("optional int32 x", 1, null), chunk -> chunk.statistics.setNull_count(nulls));
            assertEquals(2, Verdicts.prune(file, "x > 1").rowsToRead());
            assertEquals(0, Verdicts.prune(signed(file, "Polars"), "x > 1").rowsToRead());
            assertEquals(
                    2,
                    Verdicts.prune(signed(file, "Polars"), "x = 1 AND x IS NULL")
                            .rowsToRead());
        }
    }

    @Test
    void leavesThatShareADottedNameAreNotAskedTheirFilters() {
        byte[] file = ParquetFiles.write(
                "required int32 a.b; required group a { required int32 b; required int32 c; }",
                2,
                2,
                options -> {},
                (row, i) -> row.append("a.b", 9 * i)
                        .addGroup("a")
                        .append("b", 9 * i)
                        .append("c", 9 * i));
        assertEquals(2, Verdicts.prune(file, "\"a.b\" = 5 AND a.b = 5").rowsToRead());
        assertEquals(0, Verdicts.prune(file, "\"a.b\" = 10 OR a.c = 5").rowsToRead());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parquet-mr version 1.18.2 (build abc) |
            parquet-cpp-arrow version 11.0.0      |
            DuckDB version v1.4.4 (build dddafe8) |
            parquet-mr version 1.10.1             |
            parquet-mr version 7.0.0              | parquet-mr 7.0.0
            DuckDB                                | DuckDB
            datafusion version 52.5.0             | datafusion 52.5.0
            """)
    void cautiousModeStopsAtTheLastCheckedRelease(String createdBy, String passedOver) throws IOException {
        for (byte[] bytes : List.of(signed(INTEGERS, createdBy), rewritten(INTEGERS, createdBy))) {
            assertEquals(0, Verdicts.prune(bytes, "x > 9 OR x = 5").rowsToRead());
            try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(bytes)).cautious()) {
                FileSelection selection = file.prune(RowPredicate.parse("x > 9 OR x = 5"));
                assertEquals(passedOver == null ? 0 : 2, selection.rowsToRead());
                assertEquals(passedOver != null, selection.notes().toString().contains(passedOver + " have not been"));
                assertEquals(
                        passedOver == null,
                        file.bloomFilter(file.columns().get(0), 0).isPresent());
            }
        }
    }

    /** The cases that are not ruled out although their writers are trusted. Each must name a fault. */
    private static Set<String> distrusted(UnaryOperator<byte[]> relabel) {
        return kept(each -> {
            FileSelection selection = trusting(relabel.apply(each.bytes()), each.predicate());
            assertTrue(
                    selection.rowsToRead() == 0 || selection.notes().toString().contains("has written wrong ones"),
                    each.name());
            return selection;
        });
    }

    private static Set<String> kept(Function<Case, FileSelection> prune) {
        return new TreeSet<>(CASES.stream()
                .filter(each -> prune.apply(each).rowsToRead() > 0)
                .map(Case::name)
                .toList());
    }

    private static FileSelection trusting(byte[] file, String predicate) {
        try (ParquetPruner pruner = ParquetPruner.wrap(Memory.wrap(file))) {
            return Advice.follow(pruner, RowPredicate.parse(predicate));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Set<String> named(String cases) {
        if (cases.equals("ALL")) {
            return new TreeSet<>(CASES.stream().map(Case::name).toList());
        }
        String spelled =
                cases.replace("BYTES", BYTES).replace("UNSIGNED", UNSIGNED).replace("NULLS", NULLS);
        return new TreeSet<>(spelled.isEmpty() ? List.of() : Arrays.asList(spelled.split(" ", -1)));
    }

    private static byte[] signed(byte[] file, String createdBy) {
        return editFooter(file, footer -> footer.setCreated_by(createdBy));
    }

    private static byte[] rewritten(byte[] file, String originals) {
        return editFooter(
                file,
                footer -> footer.addToKey_value_metadata(new KeyValue("original.created.by").setValue(originals)));
    }
}
