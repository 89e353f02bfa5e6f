package io.rowsieve.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"orc", "parquet"})
class PruneTest {
    private final String format;
    private Path table;

    PruneTest(String format) {
        this.format = format;
    }

    @BeforeEach
    void writeTable(@TempDir Path folder) throws IOException {
        table = Upstream.table(format, folder.resolve("orders"));
    }

    @Test
    void keepsPresentValuesAndSaysWhatRuledOutTheRest() throws IOException {
        JsonNode answer = Run.of("prune {} --json --where {}", table, "ID in (2002, 4003)")
                .json();
        assertEquals("[1]", answer.get("keep").toString());
        assertEquals(Upstream.GROUP_ROWS, answer.get("rows").asInt());
        assertEquals(
                List.of("row-group-statistics", "bloom-filter", "row-group-statistics"),
                answer.get("skipped").findValuesAsText("reason"));
        assertTrue(answer.get("bytes_read").asLong() > 0);
    }

    @Test
    void aJoinFiltersFilePrunesAColumn() throws IOException {
        Path filter = table.resolveSibling("day=1, ids.join");
        Run.piped("2002\n4003\n7998\n9000000000", "build --format join --type long --keys - -o {}", filter)
                .ok();
        assertEquals(
                "[1,3]",
                Run.of("prune {} --json --filter {}", table, "ID=" + filter)
                        .json()
                        .get("keep")
                        .toString());
        assertEquals(
                "[3]",
                Run.piped(Files.readAllBytes(filter), "prune {} --json --filter {} --where id>4000", table, "\"id\"=-")
                        .json()
                        .get("keep")
                        .toString());
        assertTrue(Run.of("prune {} {} --filter {}", table, table, "id=" + filter)
                .ok()
                .contains("total"));

        Keys pair = Keys.of(Keys.longs(new long[] {2002, 7998}), Keys.longs(new long[] {0, 7998}));
        Files.write(filter, JoinFilter.builder(Allocator.heap()).add(pair).toByteArray());
        assertEquals(
                "[3]",
                Run.of("prune {} --json --filter {}", table, "id,id=" + filter)
                        .json()
                        .get("keep")
                        .toString());
    }

    @Test
    void aFilterThatDoesNotFitIsRefused() {
        Path filter = table.resolveSibling("ids");
        Run.of("prune {} --filter {}", table, "id=" + filter).fails(1, "ids");
        Run.piped("2", "build --format join --type long --keys - -o {}", filter).ok();
        Run.of("prune {} --filter {}", table, filter).fails(2, "expected COLUMN=FILE");
        Run.of("prune {} --filter {}", table, "my id=" + filter).fails(2, "double quotes");
        Run.of("prune {} --filter {}", table, "id,day=" + filter).fails(2, "1 column", "2 are named");
        Run.of("prune {} --filter {}", table, "\"a=b\"=" + filter).fails(2, "a=b");
        Run.piped("2", "build --format orc --type long --items 1 --keys - -o {}", filter)
                .ok();
        Run.of("prune {} --filter {}", table, "id=" + filter).fails(1, "is a Bloom filter");
    }

    @Test
    void theTableJoinsNeighboursWithTheSameVerdict() {
        List<String> lines =
                Run.of("prune {} --format {} --where id>=6000", table, format).lines();
        assertEquals(
                List.of(
                        "row groups  first row   rows  verdict",
                        "0-2                 0  3,000  skip: row group statistics of id",
                        "3                3000  1,000  keep"),
                lines.subList(lines.indexOf("") + 1, lines.size()));
    }

    @Test
    void aPredicateFileIsAnsweredInOrder() throws IOException {
        byte[] saved = "\uFEFFid = 7998\r\n\r\n  id = 1 \r\nid BETWEEN 1998 AND 2000".getBytes(UTF_16LE);
        List<String> kept = Run.piped(saved, "prune {} --where-file - --json", table).jsonLines().stream()
                .map(answer -> answer.get("keep").toString())
                .toList();
        assertEquals(List.of("[3]", "[]", "[0,1]"), kept);
    }

    @Test
    void aPredicateFileMayHaveCommentsAndSemicolons() throws IOException {
        String typed = "-- Last month's\nid = 7998; -- the last\n  --id = 2\nid = 0\n;\n";
        List<String> kept = Run.piped(typed, "prune {} --where-file - --json", table).jsonLines().stream()
                .map(answer -> answer.get("keep").toString())
                .toList();
        assertEquals(List.of("[3]", "[0]"), kept);
        Run.piped("id = 1; id = 2;", "prune {} --where-file -", table).fails(1, "line 1", "after the semicolon");
        for (String empty : List.of("", "\n-- id = 1\n")) {
            Run.piped(empty, "prune {} --where-file -", table).warns("standard input holds no predicate");
        }
    }

    @Test
    void anUncheckedWriterIsPassedOverUntilItIsTrusted() throws IOException {
        assertEquals("[1]", kept("--cautious"));
        // For ORC, writer version 0 in the PostScript's field 6.
        relabel(format.equals("orc") ? List.of("0\t", "0\0") : List.of("parquet-mr", "brand-new!"));
        String name = format.equals("orc") ? "unnamed" : "brand-new!";

        assertEquals("[0,1,2,3]", kept("--trust-writer other"));
        String notes = Run.of("prune {} --json --where id=2002", table)
                .json()
                .get("notes")
                .get(0)
                .asText();
        assertTrue(notes.contains('"' + name + '"') && notes.contains("--trust-writer"), notes);
        assertEquals("[1]", kept("--trust-writer other --trust-writer " + name));
        assertEquals("[1]", kept("--cautious --trust-writer " + name));

        assertEquals(0, Run.of("inspect {} --json", table).json().get("filters").size());
        assertTrue(Run.of("inspect {} --json --trust-writer " + name, table)
                        .json()
                        .get("filters")
                        .size()
                > 0);
    }

    @Test
    void cautiousModeStopsAtTheLastCheckedRelease() throws IOException {
        relabel(format.equals("orc") ? List.of("0\t", "0\n") : List.of("version 1.", "version 7."));
        assertEquals("[1]", kept("--missing error"));
        assertEquals("[0,1,2,3]", kept("--cautious"));
    }

    private String kept(String options) throws IOException {
        return Run.of("prune {} --json --where id=2002 " + options, table)
                .json()
                .get("keep")
                .toString();
    }

    private void relabel(List<String> fromAndTo) throws IOException {
        StringBuilder bytes = new StringBuilder(Files.readString(table, ISO_8859_1));
        int at = bytes.lastIndexOf(fromAndTo.get(0));
        Files.writeString(table, bytes.replace(at, at + fromAndTo.get(0).length(), fromAndTo.get(1)), ISO_8859_1);
    }

    @Test
    void aFileOfZeroBytesIsAnOrcFileWithNoRows() throws IOException {
        Path named = Files.createFile(table.resolveSibling("empty." + format));
        if (format.equals("parquet")) {
            Run.of("prune {} --where id=1", named).fails(1, "is empty");
            Run.of("prune - --where id=1").fails(1, "is empty");
            return;
        }
        for (Path empty : List.of(named, Files.createFile(table.resolveSibling("000000_0")))) {
            assertEquals(
                    "[]",
                    Run.of("prune {} --json --where id=1", empty)
                            .json()
                            .get("keep")
                            .toString());
            assertTrue(Run.of("prune {} --where id=1", empty).ok().contains("note: the file is empty"));
        }
        assertEquals(0, Run.of("inspect {} --json", named).json().get("rows").asInt(-1));
    }

    @Test
    void badPredicatesNameTheCause() {
        Run.of("prune {} --where {}", table, "idd = 1").fails(2, "orders", "idd");
        Run.of("prune {} --where {}", table, "id = ").fails(2, "--where");
        Run.of("prune {}", table).fails(2, "--where-file");
        Run.piped("id = 1\n\nid ==== 2", "prune {} --where-file -", table).fails(1, "line 3: 'id ==== 2'");
    }

    @Test
    void inspectListsAFilterForEachColumnAndRowGroup() throws IOException {
        JsonNode file = Run.piped(Files.readAllBytes(table), "inspect - --json").json();
        assertEquals(format + "-file", file.get("format").asText());
        assertEquals(List.of("0", "1", "2", "3"), file.get("filters").findValuesAsText("row_group"));
        for (JsonNode filter : file.get("filters")) {
            assertEquals(Upstream.GROUP_ROWS, filter.get("estimated_keys").asDouble(), 50);
        }
    }

    @Test
    void aTruncatedFileIsBadData() throws IOException {
        byte[] whole = Files.readAllBytes(table);
        Files.write(table, Arrays.copyOf(whole, whole.length - 3));
        Run.of("prune {} --where id=1", table).fails(1, "orders", "malformed");
    }
}
