package io.rowsieve.parquet;

import static io.rowsieve.parquet.Verdicts.kept;
import static io.rowsieve.parquet.Verdicts.prune;
import static io.rowsieve.predicate.RowPredicate.column;
import static io.rowsieve.tests.support.ParquetFiles.editChunks;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.parquet.ColumnKind.Cell;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.tests.support.ParquetFiles;
import io.rowsieve.tests.support.Store;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.crypto.ColumnEncryptionProperties;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Groups whose bounds overlap, and that only their dictionaries tell apart. */
class ParquetDictionaryTest {
    private static final int GROUP_ROWS = 300;
    private static final Skip BY_DICTIONARY = new Skip(Skip.Reason.DICTIONARY, List.of("x"));

    private static final byte[] FILE = write("required int32 x;", options -> {}, ParquetDictionaryTest::numberOf);

    @ParameterizedTest
    @EnumSource(WriterVersion.class)
    void everyTypeIsTested(WriterVersion version) throws IOException {
        for (ColumnKind kind : ColumnKind.ALL) {
            // Booleans have no dictionary, and nor have values of a fixed length in the first version.
            if (kind.physical().equals("boolean")
                    || (kind.physical().startsWith("fixed") && version == WriterVersion.PARQUET_1_0)) {
                continue;
            }
            IntFunction<Cell> cells = row -> kind.values().apply(numberOf(row) - 20);
            byte[] bytes = write(
                    kind.declare("optional", "x"),
                    options -> options.withWriterVersion(version),
                    row -> row % 7 == 0 ? null : cells.apply(row).stored());
            for (int group = 0; group < 3; group++) {
                FileSelection selection = pruneBy(
                        bytes,
                        column("x").equalTo(cells.apply(group * GROUP_ROWS + 1).literal()));
                assertEquals(List.of(group), kept(selection), kind::toString);
                assertEquals(BY_DICTIONARY, selection.skip((group + 1) % 3).orElseThrow());
            }
        }
    }

    /** parquet-java has no Brotli of its own, and leaves LZO to a codec of Hadoop's kind. */
    @ParameterizedTest
    @EnumSource(value = CompressionCodecName.class, mode = EnumSource.Mode.EXCLUDE, names = "BROTLI")
    void everyCodecIsRead(CompressionCodecName codec) {
        CodecFactory codecs = new CodecFactory(new Configuration(false), 1 << 16) {
            @Override
            protected CompressionCodec getCodec(CompressionCodecName name) {
                return name == CompressionCodecName.LZO ? new io.airlift.compress.lzo.LzoCodec() : super.getCodec(name);
            }
        };
        byte[] file = write(
                "required binary x (STRING);",
                options -> options.withCompressionCodec(codec).withCodecFactory(codecs),
                row -> "a long text ".repeat(9) + numberOf(row) + (row % 3 == 2 ? "z" : ""));
        assertEquals(List.of(), kept(prune(file, "x = '" + "a long text ".repeat(9) + "05'")));
        assertEquals(List.of(0), kept(prune(file, "x = '" + "a long text ".repeat(9) + "10'")));
    }

    /** pyarrow 25.0.1 wrote it from {@code ['apple', 'pear'] * 20}, with {@code compression='brotli'}. */
    @Test
    void soIsBrotli() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("/brotli-dictionary.parquet")) {
            byte[] file = in.readAllBytes();
            assertEquals(BY_DICTIONARY, prune(file, "x = 'fig'").skip(0).orElseThrow());
            assertEquals(List.of(0), kept(prune(file, "x LIKE 'pea%'")));
            assertEquals(0, prune(file, "x > 'fig'").bytesRead(), "pyarrow says that the maximum is a value");
        }
    }

    @Test
    void allThatIsSaidOfAColumnIsAskedAtOnce() {
        assertEquals(List.of(1), kept(prune(FILE, "x > 15 AND x < 25")));
        assertEquals(List.of(0, 2), kept(prune(FILE, "x NOT IN (0, 20, 100)")));
        assertEquals(List.of(2), kept(prune(FILE, "(x BETWEEN 25 AND 35 AND UNKNOWN) OR x = 7")));
        byte[] withNulls = write("optional int32 x;", options -> {}, row -> row == 5 ? null : (Object) numberOf(row));
        assertEquals(List.of(0, 2), kept(prune(withNulls, "x = 30 OR x IS NULL")));
    }

    @Test
    void theEvidenceOfSeveralColumnsIsCombined() {
        byte[] file = ParquetFiles.write(
                "required int32 x; required int32 y;",
                3 * GROUP_ROWS,
                GROUP_ROWS,
                options -> options.withDictionaryEncoding("x", true).withBloomFilterEnabled(false),
                (row, at) -> row.append("x", numberOf(at)).append("y", at));
        assertEquals(List.of(0, 2), kept(prune(file, "x = 30 OR y < 10")));
        assertEquals(List.of(1), kept(prune(file, "x > 15 AND y < 600 AND x < 35")));
    }

    @Test
    void aJoinsBloomFilterIsProbedAndItsNegationPrunesNothing() throws IOException {
        long[] keys = new Random(1).longs(3_000, 1_000, 1L << 60).toArray();
        keys[0] = 20;
        keys[1] = 5;
        keys[2] = 95;
        JoinFilter bloom = JoinFilter.builder(Allocator.heap())
                .maxBytes(1 << 15)
                .add(Keys.longs(keys))
                .build();
        assertEquals("bloom", bloom.form());
        assertEquals(List.of(1), kept(pruneBy(FILE, column("x").in(bloom))));
        JoinFilter all = JoinFilter.builder(Allocator.heap())
                .add(Keys.ints(new int[] {0, 10, 20, 30, 100}))
                .build();
        assertEquals(List.of(0, 1, 2), kept(pruneBy(FILE, column("x").in(all).negate())));
    }

    @Test
    void nothingIsReadWhereTheBoundsDecide() throws IOException {
        for (String sql : List.of("x > 50", "x = 100", "x <> 20", "x IS NOT NULL", "x > 100", "x BETWEEN 0 AND 5")) {
            assertEquals(0, prune(FILE, sql).bytesRead(), sql);
        }
        ParquetPruner without = ParquetPruner.wrap(Memory.wrap(FILE)).withoutDictionaries();
        assertEquals(List.of(0, 1, 2), kept(without.prune(RowPredicate.parse("x = 20"))));
    }

    @Test
    void aStoreIsAskedOnceForAllGroupsOrTwiceIfTheFooterGivesNoLength() throws IOException {
        byte[] early = editChunks(FILE, chunk -> {
            chunk.setData_page_offset(chunk.dictionary_page_offset).unsetDictionary_page_offset();
            chunk.unsetEncoding_stats();
        });
        for (byte[] file : List.of(FILE, early)) {
            byte[] tail = ParquetPruner.wrap(Memory.wrap(file)).tail();
            Store store = new Store(file).joining(0);
            assertEquals(List.of(1), kept(ParquetPruner.wrap(store, tail).prune(RowPredicate.parse("x = 20"))));
            assertTrue(store.rounds() <= (Arrays.equals(file, FILE) ? 1 : 2), store.requests()::toString);
        }
    }

    @ParameterizedTest
    @EnumSource(WriterVersion.class)
    void aChunkThatGaveUpItsDictionaryIsKept(WriterVersion version) {
        byte[] file = write(
                "required int32 x;",
                options -> options.withWriterVersion(version)
                        .withPageRowCountLimit(50)
                        .withMinRowCountForPageSizeCheck(1)
                        .withDictionaryPageSize(64),
                row -> row % GROUP_ROWS < 150 ? row % 2 * 1_000 : row);
        assertTrue(ParquetFiles.footer(file).row_groups.get(0).columns.get(0).meta_data.dictionary_page_offset > 0);
        assertTrue(kept(prune(file, "x = 280")).contains(0));
        assertTrue(kept(prune(editChunks(file, ColumnMetaData::unsetEncoding_stats), "x = 280"))
                .contains(0));
    }

    @Test
    void noDamagedByteLosesTheGroup() {
        ColumnMetaData chunk =
                ParquetFiles.footer(FILE).row_groups.get(1).columns.get(0).meta_data;
        for (int at = (int) chunk.dictionary_page_offset; at < chunk.data_page_offset; at++) {
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                byte[] damaged = FILE.clone();
                damaged[at] ^= (byte) (1 << bit);
                assertEquals(List.of(1), kept(prune(damaged, "x = 20")), "byte " + at);
            }
        }
        byte[] damaged = FILE.clone();
        damaged[(int) chunk.data_page_offset - 1]++;
        assertIgnored(damaged, "x = 5", "the dictionary of x in row group 1 is ignored: its checksum is wrong");
    }

    @Test
    void whatCannotBeVouchedForKeepsTheGroupAndSaysWhy() {
        assertIgnored(
                editChunks(FILE, chunk -> chunk.setCodec(org.apache.parquet.format.CompressionCodec.ZSTD)),
                "x = 5",
                "cannot be expanded as ZSTD");
        assertIgnored(
                ParquetFiles.editFooter(FILE, footer -> footer.setCreated_by("brand-new version 1.0")),
                "x = 5",
                "dictionaries are ignored: those of brand-new 1.0 have not been checked");
        assertIgnored(
                write(
                        "required int32 x (INTEGER(8,true));",
                        options -> options.withStatisticsEnabled(false),
                        row -> row % 2 * 261),
                "x = 5",
                "an entry is no value of the column's type");
        assertIgnored(
                write(
                        "required int32 x (DATE);",
                        options -> options.withExtraMetaData(Map.of("org.apache.spark.legacyDateTime", "")),
                        row -> row % 2 * -200_000),
                "x = DATE '1500-01-01'",
                "hybrid Julian calendar");
        FileEncryptionProperties encryption = FileEncryptionProperties.builder("test footer key!".getBytes(UTF_8))
                .withPlaintextFooter()
                .withEncryptedColumns(Map.of(
                        ColumnPath.get("x"),
                        ColumnEncryptionProperties.builder("x")
                                .withKey("test column key!".getBytes(UTF_8))
                                .build()))
                .build();
        assertIgnored(
                write(
                        "required int32 x;",
                        options -> options.withEncryption(encryption),
                        ParquetDictionaryTest::numberOf),
                "x = 5",
                "the column is encrypted");
    }

    @Test
    void anOutsizedDictionaryIsNotExpanded() {
        List<String> texts = List.of("a".repeat(9 << 20), "z".repeat(9 << 20));
        byte[] file = ParquetFiles.write(
                "required binary x (STRING);",
                4,
                4,
                options -> options.withDictionaryEncoding(true)
                        .withBloomFilterEnabled(false)
                        .withCompressionCodec(CompressionCodecName.ZSTD)
                        .withPageSize(1 << 26)
                        .withDictionaryPageSize(1 << 26),
                (row, at) -> row.add("x", texts.get(at % 2)));
        FileSelection selection = prune(file, "x = 'm'");
        assertEquals(List.of(0), kept(selection));
        assertTrue(selection.notes().toString().contains("past the limit"), selection.notes()::toString);
    }

    @Test
    void aWidePredicateStopsShortOfALargeDictionary() {
        byte[] file = ParquetFiles.write(
                "required binary x (STRING);",
                40_000,
                40_000,
                options -> options.withDictionaryEncoding(true)
                        .withPageSize(1 << 20)
                        .withBloomFilterEnabled(false),
                (row, at) -> row.add("x", "value " + at / 8));
        IntFunction<String> prefixes = count -> IntStream.range(0, count)
                .mapToObj(n -> "x LIKE 'value " + n + "!%'")
                .collect(Collectors.joining(" OR "));
        assertEquals(List.of(), kept(prune(file, prefixes.apply(200))));
        FileSelection selection = prune(file, prefixes.apply(5_000));
        assertEquals(List.of(0), kept(selection));
        assertTrue(selection.notes().toString().contains("too large for so many terms"), selection.notes()::toString);
    }

    /** Group g holds 0, 100 and 10 + 10g. */
    private static int numberOf(int row) {
        return row % 3 == 1 ? 10 + row / GROUP_ROWS * 10 : row % 3 * 50;
    }

    private static void assertIgnored(byte[] file, String sql, String note) {
        FileSelection selection = prune(file, sql);
        assertTrue(kept(selection).contains(1), sql);
        assertTrue(selection.notes().toString().contains(note), selection.notes()::toString);
    }

    private static FileSelection pruneBy(byte[] file, RowPredicate predicate) throws IOException {
        return ParquetPruner.wrap(Memory.wrap(file)).prune(predicate);
    }

    private static byte[] write(String field, Consumer<ExampleParquetWriter.Builder> more, IntFunction<Object> values) {
        return ParquetFiles.write(
                field,
                3 * GROUP_ROWS,
                GROUP_ROWS,
                options -> more.accept(options.withDictionaryEncoding(true)
                        .withPageSize(1 << 20)
                        .withBloomFilterEnabled(false)),
                (row, at) -> ParquetFiles.add(row, "x", values.apply(at)));
    }
}
