package io.rowsieve.tests.writers;

import static io.trino.orc.OrcWriterOptions.WriterIdentification.LEGACY_HIVE_COMPATIBLE;
import static io.trino.orc.OrcWriterOptions.WriterIdentification.TRINO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.predicate.Column;
import io.rowsieve.tests.support.OrcScan;
import io.rowsieve.tests.writers.Findings.Index;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.rewrite.ParquetRewriter;
import org.apache.parquet.hadoop.rewrite.RewriteOptions;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Real files of the checked writers lose no row at the defaults, and are pruned. The samples come from {@code
 * write-samples.py}, with the seed 1 and groups of 64 rows, or for DuckDB of 2,048.
 */
class CheckedWritersTest {
    private static final String ARROW = "arrow-indexed-25.0.0";
    private static final int GROUP_ROWS = 64;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            arrow-indexed-25.0.0 | BOUNDS NO_NULLS ALL_NULL FILTERS PAGES DICTIONARY  | ''
            clickhouse-26.7.2.1  | BOUNDS NO_NULLS ALL_NULL FILTERS PAGES             | ''
            datafusion-44.0.0    | BOUNDS NO_NULLS ALL_NULL FILTERS PAGES             | ''
            duckdb-1.5.1         | BOUNDS NO_NULLS ALL_NULL NO_NAN FILTERS DICTIONARY | ''
            polars-paged-1.44.2  | BOUNDS NO_NULLS ALL_NULL PAGES                     | dec38 f32 f64 u32 u64
            """)
    void aSample(String name, String used, String unbounded) throws IOException {
        assertServes(sample(name), used, unbounded);
    }

    @Test
    void trinosParquet() throws IOException {
        assertServes(new TrinoFiles(rows(), GROUP_ROWS).parquet(), "BOUNDS NO_NULLS ALL_NULL FILTERS DICTIONARY", "");
    }

    @Test
    void trinosOrc() throws IOException {
        assertServes(trinosOrc(rows()), "BOUNDS ALL_NULL FILTERS", "blob i8");
    }

    @Test
    void trinosOrcThatSignsAsHive() throws IOException {
        byte[] file = new TrinoFiles(rows(), GROUP_ROWS).orc(LEGACY_HIVE_COMPATIBLE, folder.resolve("trino.orc"));
        assertServes(file, "BOUNDS ALL_NULL FILTERS", "blob i8 micros millis");
    }

    @Test
    void aMergeOfOrcFiles() throws IOException {
        List<Map<String, Object>> rows = IntStream.range(0, 6_000)
                .mapToObj(row -> Map.<String, Object>of("serial", BigDecimal.valueOf(row)))
                .toList();
        // orc-core merges no smaller groups.
        new TrinoFiles(rows, 1_000).orc(LEGACY_HIVE_COMPATIBLE, folder.resolve("trino.orc"));

        org.apache.hadoop.fs.Path part =
                new org.apache.hadoop.fs.Path(folder.resolve("trino.orc").toUri());
        Path merged = folder.resolve("merged.orc");
        OrcFile.WriterOptions options =
                OrcFile.writerOptions(new Configuration(false)).fileSystem(OrcScan.fileSystem());
        assertEquals(
                2,
                OrcFile.mergeFiles(new org.apache.hadoop.fs.Path(merged.toUri()), options, List.of(part, part))
                        .size());
        assertServes(Files.readAllBytes(merged), "BOUNDS FILTERS", "");
    }

    @Test
    void aMaximumThatTrinoCannotShortenIsLeftEmpty() throws IOException {
        List<Map<String, Object>> rows = rows().subList(0, GROUP_ROWS);
        rows.forEach(row -> row.put("text", new byte[0]));
        rows.get(1)
                .put(
                        "text",
                        Character.toString(Character.MAX_CODE_POINT).repeat(70).getBytes(UTF_8));
        Findings text = Findings.of(trinosOrc(rows), List.of()).entrySet().stream()
                .filter(column -> column.getKey().name().equals("text"))
                .findFirst()
                .orElseThrow()
                .getValue();
        assertEquals(List.of(), text.lost());
        assertTrue(text.notes().toString().contains("the maximum is empty"), text.notes()::toString);
    }

    @Test
    void aRecompressedFile() throws IOException {
        Path rewritten = folder.resolve("rewritten.parquet");
        RewriteOptions options = new RewriteOptions.Builder(
                        new PlainParquetConfiguration(), input(ARROW), new LocalOutputFile(rewritten))
                .transform(CompressionCodecName.SNAPPY)
                .build();
        try (ParquetRewriter rewriter = new ParquetRewriter(options)) {
            rewriter.processBlocks();
        }
        assertServes(Files.readAllBytes(rewritten), "BOUNDS NO_NULLS ALL_NULL FILTERS PAGES DICTIONARY", "");
    }

    @Test
    void appendedChunksAreNotTakenForParquetJavasOwn() throws IOException {
        Path appended = folder.resolve("appended.parquet");
        LocalInputFile source = input("polars-paged-1.44.2");
        try (ParquetFileReader reader = ParquetFileReader.open(source);
                ParquetFileWriter writer = copier(reader, appended)) {
            reader.appendTo(writer);
            writer.end(Map.of());
        }
        assertIsDoubtedAsACopy(Files.readAllBytes(appended));
    }

    @Test
    @SuppressWarnings("deprecation") // Files that it wrote are still about.
    void aFileFromTheOlderConverterIsNotTakenForParquetJavasOwn() throws IOException {
        Path converted = folder.resolve("converted.parquet");
        try (var reader = new org.apache.parquet.hadoop.util.CompressionConverter.TransParquetFileReader(
                        input("polars-paged-1.44.2"),
                        ParquetReadOptions.builder(new PlainParquetConfiguration())
                                .build());
                ParquetFileWriter writer = copier(reader, converted)) {
            FileMetaData footer = reader.getFileMetaData();
            new org.apache.parquet.hadoop.util.CompressionConverter()
                    .processBlocks(
                            reader,
                            writer,
                            reader.getFooter(),
                            footer.getSchema(),
                            footer.getCreatedBy(),
                            CompressionCodecName.SNAPPY);
            writer.end(footer.getKeyValueMetaData());
        }
        assertIsDoubtedAsACopy(Files.readAllBytes(converted));
    }

    private static ParquetFileWriter copier(ParquetFileReader source, Path target) throws IOException {
        ParquetFileWriter writer = new ParquetFileWriter(
                new LocalOutputFile(target),
                source.getFileMetaData().getSchema(),
                ParquetFileWriter.Mode.CREATE,
                1 << 20,
                0,
                null,
                ParquetProperties.builder().build());
        writer.start();
        return writer;
    }

    /** The copy is signed by parquet-java alone, and holds wrong indexes of Polars. */
    private static void assertIsDoubtedAsACopy(byte[] file) throws IOException {
        Findings atDefaults = total(Findings.of(file, List.of()));
        assertEquals(List.of(), atDefaults.lost());
        assertTrue(atDefaults.notes().toString().contains("trust the writer \"copied\""));
        assertNotEquals(List.of(), total(Findings.of(file, List.of("copied"))).lost());
    }

    /** {@code unbounded} names the columns whose bounds rule nothing out. */
    private static void assertServes(byte[] file, String used, String unbounded) throws IOException {
        Map<Column, Findings> columns = Findings.of(file, List.of());
        Findings total = total(columns);
        assertEquals(List.of(), total.lost());
        assertEquals(used, total.used().stream().map(Index::name).collect(Collectors.joining(" ")));
        Set<String> unused = new TreeSet<>();
        columns.forEach((column, findings) -> {
            if (!findings.used().contains(Index.BOUNDS)) {
                unused.add(column.name());
            }
        });
        assertEquals(unbounded, String.join(" ", unused));
    }

    private static Findings total(Map<Column, Findings> columns) {
        Findings total = new Findings();
        columns.values().forEach(total::add);
        return total;
    }

    private byte[] trinosOrc(List<Map<String, Object>> rows) throws IOException {
        return new TrinoFiles(rows, GROUP_ROWS).orc(TRINO, folder.resolve("trino.orc"));
    }

    private LocalInputFile input(String sample) throws IOException {
        return new LocalInputFile(Files.write(folder.resolve(sample), sample(sample)));
    }

    private static List<Map<String, Object>> rows() throws IOException {
        return ParquetScan.rows(sample(ARROW));
    }

    private static byte[] sample(String name) throws IOException {
        try (InputStream in =
                new GZIPInputStream(CheckedWritersTest.class.getResourceAsStream("/" + name + ".parquet.gz"))) {
            return in.readAllBytes();
        }
    }
}
