package io.rowsieve.parquet;

import static io.rowsieve.tests.support.ParquetFiles.column;
import static io.rowsieve.tests.support.ParquetFiles.editChunks;
import static io.rowsieve.tests.support.ParquetFiles.editFooter;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which writers are believed. Sound files are relabelled, and must stop being pruned exactly where the label warns. */
@Tag("once")
class ParquetWritersTest {
    /** A file of one row group, and a predicate that one kind of index rules out. */
    private record Case(String name, ByteBuffer file, String predicate) {
        Case(String name, byte[] file, String predicate) {
            this(name, ByteBuffer.wrap(file), predicate);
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
            new Case("real", column("required double x", 1.0), "x < 1"),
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
            Polars                                                    | u32 u64 prefix real dec-fixed dec-bytes all-nulls
            Arrow2 - Native Rust implementation of Arrow              | BYTES UNSIGNED NULLS int dict-int real dec32 dec64 all-nulls
            fastparquet-python version 2025.12.0 (build 0)            | dict-int dict-text
            fastparquet-python version 1.0.0 (build 111)              | dict-int dict-text
            cudf version 24.02.00                                     | dec64
            cudf version 24.04.00                                     | ''
            github.com/segmentio/parquet-go version 0.0.0(build 5dd5) | BYTES
            github.com/parquet-go/parquet-go version 0.20.1(build )   | BYTES
            github.com/parquet-go/parquet-go                          | BYTES
            github.com/parquet-go/parquet-go version 0.21.0(build )   | ''
            Trino version 362 (build n/a)                             | filter
            parquet-mr-trino version 459 (build n/a)                  | filter
            parquet-mr-trino version 480-e.5                          | ''
            parquet-go version 18.4.0                                 | filter
            DuckDB                                                    | all-nulls
            DuckDB version v1.3.0 (build 71c5c07cdd)                  | ''
            """)
    void aWriterIsDistrustedForItsKnownFaultsOnly(String createdBy, String faults) {
        assertEquals(named(faults), distrusted(file -> signed(file, createdBy)));
        assertEquals(named(faults), distrusted(file -> rewritten(file, "parquet-mr version 1.15.0\n" + createdBy)));
    }

    @Test
    void aRewrittenFileHasTheFaultsOfAllItsWriters() {
        assertEquals(
                named("dec64 filter"),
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
        "Parquet.Net version 5.0.2, false",
        "hyparquet, false"
    })
    void onlySomeWritersKeepTheOrderWithoutDeclaringIt(String createdBy, boolean believed) {
        byte[] file = editFooter(signed(TEXT, createdBy), FileMetaData::unsetColumn_orders);
        assertEquals(believed, Verdicts.prune(file, "x > 'cc'").rowsToRead() == 0);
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
            parquet-mr version 1.10.1             | parquet-mr 1.10.1
            parquet-mr version 7.0.0              | parquet-mr 7.0.0
            parquet-cpp-arrow                     | parquet-cpp-arrow
            Polars                                | Polars
            brand-new version 1.0                 | brand-new 1.0
            ''                                    | an unnamed writer
            """)
    void cautiousModeBelievesOnlyWritersKnownToBeRight(String createdBy, String passedOver) throws IOException {
        for (byte[] bytes : List.of(signed(INTEGERS, createdBy), rewritten(INTEGERS, createdBy))) {
            try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(bytes)).cautious()) {
                FileSelection selection = file.prune(RowPredicate.parse("x > 9 OR x = 5"));
                assertEquals(passedOver == null ? 0 : 2, selection.rowsToRead());
                assertEquals(
                        passedOver == null
                                ? List.of()
                                : List.of("the indexes of x are ignored: cautious mode does not know " + passedOver
                                        + " to write them right"),
                        selection.notes());
                assertEquals(
                        passedOver == null,
                        file.bloomFilter(file.columns().get(0), 0).isPresent());
            }
        }
    }

    @Test
    void cautiousModeKeepsASoundWritersKnownFaults() throws IOException {
        byte[] bytes = signed(column("required binary x (DECIMAL(2,0))", FIVE), "parquet-rs version 59.0.0");
        try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(bytes)).cautious()) {
            FileSelection selection = file.prune(RowPredicate.parse("x < 5"));
            assertEquals(1, selection.rowsToRead());
            assertFalse(selection.notes().toString().contains("cautious"));
        }
    }

    /** The cases that are no longer ruled out. Each must say why. */
    private static Set<String> distrusted(UnaryOperator<byte[]> relabel) {
        Set<String> kept = new TreeSet<>();
        for (Case each : CASES) {
            // Or a filter would stand in for the bounds.
            byte[] file = each.name().equals("filter")
                    ? each.file().array()
                    : editChunks(each.file().array(), chunk -> chunk.unsetBloom_filter_offset());
            FileSelection selection = Verdicts.prune(relabel.apply(file), each.predicate());
            if (selection.rowsToRead() > 0) {
                kept.add(each.name());
                assertTrue(selection.notes().toString().contains("has written wrong ones"), each.name());
            }
        }
        return kept;
    }

    private static Set<String> named(String cases) {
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
