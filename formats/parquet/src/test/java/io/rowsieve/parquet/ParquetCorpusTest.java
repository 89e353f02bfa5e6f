package io.rowsieve.parquet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.tests.support.Corpus;
import io.rowsieve.tests.support.ExpectedBackend;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Every line of the corpus's answers, for files from parquet-java, Arrow C++, parquet-rs and DuckDB. */
class ParquetCorpusTest {
    @BeforeAll
    static void runsOnTheExpectedBackend() {
        ExpectedBackend.check();
    }

    @Test
    void filtersGiveTheReferencesHashesAndVerdicts() throws IOException {
        for (Map<String, String> line : Corpus.table("parquet/expected.tsv")) {
            byte[] key = plainBytes(line);
            Set<Integer> maybe = new TreeSet<>();
            try (ParquetPruner file = ParquetPruner.wrap(Memory.wrap(Corpus.bytes("parquet/" + line.get("file"))))) {
                for (int group = 0; group < file.rowGroups().size(); group++) {
                    BloomFilter filter =
                            file.bloomFilter(columnOf(file, line), group).orElseThrow();
                    long hash = filter.hash(Keys.copyOf(new byte[][] {key})).getLong(0);
                    assertEquals(Long.parseUnsignedLong(line.get("xxh64"), 16), hash, line::toString);
                    if (filter.mightContainBytes(key)) {
                        maybe.add(group);
                    }
                }
            }
            assertEquals(groups(Stream.of(line), "reference_keeps"), maybe, line::toString);
        }
    }

    @Test
    void pruningKeepsEveryMatchAndNoMoreThanTheReference() throws IOException {
        List<Map<String, String>> lines = Corpus.table("parquet/expected.tsv");
        for (Map<String, String> line : lines) {
            List<Map<String, String>> equalInSql =
                    lines.stream().filter(other -> sameInSql(line, other)).toList();
            try (ParquetPruner file = ParquetPruner.open(Corpus.path("parquet/" + line.get("file")))) {
                FileSelection selection = file.prune(predicate(columnOf(file, line), line));
                List<Integer> kept = Verdicts.kept(selection);
                String context = line + " kept " + kept;
                assertTrue(kept.containsAll(groups(equalInSql.stream(), "matching_groups")), context);
                assertTrue(groups(equalInSql.stream(), "reference_keeps").containsAll(kept), context);
            }
        }
    }

    @Test
    void nanKeepsEveryGroup() throws IOException {
        for (Map<String, String> line : Corpus.table("parquet/expected.tsv")) {
            if (isFloatingPoint(line)) {
                try (ParquetPruner file = ParquetPruner.open(Corpus.path("parquet/" + line.get("file")))) {
                    RowPredicate nan = RowPredicate.column(line.get("column")).equalTo(Literal.of(Double.NaN));
                    assertEquals(file.rowCount(), file.prune(nan).rowsToRead(), line::toString);
                }
            }
        }
    }

    private static boolean sameInSql(Map<String, String> a, Map<String, String> b) {
        return a.get("file").equals(b.get("file"))
                && a.get("column").equals(b.get("column"))
                && (a.equals(b) || (isZero(a) && isZero(b)));
    }

    private static boolean isZero(Map<String, String> line) {
        return isFloatingPoint(line) && Double.parseDouble(line.get("equals")) == 0;
    }

    private static boolean isFloatingPoint(Map<String, String> line) {
        return Set.of("FLOAT", "DOUBLE").contains(line.get("physical_type"));
    }

    private static Set<Integer> groups(Stream<Map<String, String>> lines, String heading) {
        return new TreeSet<>(lines.flatMap(line -> Stream.of(line.get(heading).split(",")))
                .filter(group -> !group.equals("-"))
                .map(Integer::valueOf)
                .toList());
    }

    private static Column columnOf(ParquetPruner file, Map<String, String> line) {
        return file.columns().stream()
                .filter(column -> column.name().equals(line.get("column")))
                .findFirst()
                .orElseThrow();
    }

    /** The corpus gives physical values; the scales and units here are those that pyarrow reports. */
    private static RowPredicate predicate(Column column, Map<String, String> line) {
        ColumnRef x = RowPredicate.column(column.name());
        String value = line.get("equals");
        byte[] plain = plainBytes(line);
        return switch (column.name()) {
            case "dec" -> x.equalTo(Literal.of(new BigDecimal(new BigInteger(plain))));
            case "fixed_pt" -> x.equalTo(Literal.of(BigDecimal.valueOf(Long.parseLong(value), 2)));
            case "ts[ms]" -> x.inTimestamps(oneKey(value), TimeUnit.MILLISECONDS);
            case "ts" -> x.inTimestamps(oneKey(value), TimeUnit.MICROSECONDS);
            case "ts[ns]" -> x.inTimestamps(oneKey(value), TimeUnit.NANOSECONDS);
            default ->
                x.equalTo(
                        switch (line.get("physical_type")) {
                            case "FLOAT" -> Literal.of((double) Float.parseFloat(value));
                            case "DOUBLE" -> Literal.of(Double.parseDouble(value));
                            case "INT32", "INT64" -> Literal.of(Long.parseLong(value));
                            default ->
                                value.startsWith("X")
                                        ? Literal.copyOf(plain)
                                        : Literal.of(new String(plain, StandardCharsets.UTF_8));
                        });
        };
    }

    private static byte[] plainBytes(Map<String, String> line) {
        return HexFormat.of().parseHex(line.get("plain_bytes_hex").replace("-", ""));
    }

    private static Keys oneKey(String value) {
        return Keys.longs(new long[] {Long.parseLong(value)});
    }
}
