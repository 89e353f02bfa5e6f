package io.rowsieve.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code prune} over several files and folders. */
class PruneManyTest {
    @TempDir
    Path table;

    private Path orc;
    private Path paged;

    /** A table's folder as Spark or Hive leave it. Only the newer file has the column {@code added}. */
    @BeforeEach
    void writeTable() throws IOException {
        orc = Upstream.table(
                "orc", Files.createDirectories(table.resolve("_day=1")).resolve("000000_0"));
        paged = Upstream.pagedParquet(
                Files.createDirectories(table.resolve("day=2")).resolve("part 0.snappy"));
        Files.writeString(table.resolve("_SUCCESS"), "");
        Files.writeString(orc.resolveSibling(".000000_0.crc"), "crc");
        Files.copy(paged, Files.createDirectories(table.resolve("_delta_log")).resolve("1.checkpoint.parquet"));
    }

    private static List<JsonNode> answers(Run run) throws IOException {
        return new Run(0, run.out(), "").jsonLines();
    }

    private static String lastLine(String text) {
        return text.lines().reduce("", (earlier, later) -> later);
    }

    @Test
    void aFolderIsAnsweredFileByFileAndTotalled() throws IOException {
        String total = "total: keep 2 of 2 files, 2 of 6 row groups, 1,100 of 5,000 rows";
        Run json = Run.of("prune {} --json --where id=2404", table);
        assertEquals(new Run(0, json.out(), "rowsieve: " + total + "\n"), json);
        assertEquals(
                List.of(orc + " [[1000,2000]]", paged + " [[600,700]]"),
                answers(json).stream()
                        .map(line -> line.get("file").asText() + " " + line.get("ranges"))
                        .toList());

        String text = Run.of("prune {} {} --where id=2404", paged, orc).ok();
        assertTrue(text.indexOf(paged.toString()) < text.indexOf(orc.toString()), text);
        assertTrue(text.contains("keep 100 rows, by page indexes"), text);
        assertEquals(total, lastLine(text));
    }

    @Test
    void oneFileHasItsNameInJsonAndNoTotal() throws IOException {
        JsonNode answer = Run.of("prune {} --json --where {}", paged, "#7 = 1 AND id IN (0, 3996)")
                .json();
        assertEquals(paged.toString(), answer.get("file").asText());
        assertEquals("[[0,100],[900,1000]]", answer.get("ranges").toString());
        assertEquals(200, answer.get("rows").asInt());
    }

    @Test
    void aBadFileIsReportedAndTheRestAreAnswered() throws IOException {
        Files.write(table.resolve("cut.parquet"), Arrays.copyOf(Files.readAllBytes(paged), 100));
        Files.writeString(table.resolve("README.md"), "Orders");
        Files.createSymbolicLink(table.resolve("loop"), table);
        Run run = Run.of("prune {} {} --json --where id=2404", table.resolve("absent"), table);
        assertEquals(1, run.status());
        assertEquals(2, answers(run).size());
        for (String part : List.of(
                "absent: no such file",
                "cut.parquet: malformed",
                "loop: links back",
                "passed over 1 file",
                "2 of 2 files")) {
            assertTrue(run.err().contains(part), run.err());
        }
        assertTrue(lastLine(run.err()).endsWith("3 files could not be answered"), run.err());
    }

    @Test
    void aColumnThatAnOlderFileLacksIsAnErrorNullOrUnknown() throws IOException {
        Run strict = Run.of("prune {} --where added=1", table);
        assertEquals(1, strict.status());
        assertTrue(strict.err().contains("000000_0: unknown column added"), strict.err());
        assertTrue(lastLine(strict.out()).contains("1 of 1 file,"), strict.out());
        assertTrue(lastLine(
                        Run.of("prune {} --where added=1 --missing null", table).ok())
                .contains("1 of 2 files"));
        assertTrue(lastLine(Run.of("prune {} --where added=1 --missing unknown", table)
                        .ok())
                .contains("2 of 2 files"));
    }

    @Test
    void answersArePrintedUpToThePredicateThatAFileCannotAnswer() throws IOException {
        Run run = Run.piped("id = 0\nadded = 1\n", "prune {} --json --where-file -", table);
        assertEquals(1, run.status());
        assertEquals(
                List.of("id = 0", "id = 0", "added = 1"),
                answers(run).stream()
                        .map(line -> line.get("predicate").asText())
                        .toList());
        assertTrue(run.err().contains("total for 'added = 1': keep 1 of 1 file,"), run.err());
    }

    @Test
    void predicatesFromAPipeServeEveryFile() {
        List<String> lines =
                Run.piped("id = 0\nid < 0\n", "prune {} --where-file -", table).lines();
        assertEquals(
                List.of(
                        "total for 'id = 0': keep 2 of 2 files, 2 of 6 row groups, 1,100 of 5,000 rows",
                        "total for 'id < 0': keep 0 of 2 files, 0 of 6 row groups, 0 of 5,000 rows"),
                lines.subList(lines.size() - 2, lines.size()));
    }

    @Test
    void wrongUsageIsSaidOnceAndAnEmptyFolderDrawsAWarning() throws IOException {
        Run.of("prune {} --where id=", table).fails(2, "--where");
        Run.of("prune - - --where id=1").fails(2, "standard input");
        Run.piped("id = 1\nid ==== 2", "prune {} --where-file -", table).fails(1, "line 2");
        Run.of("prune {} --where id=1", Files.createDirectory(table.resolve("empty")))
                .warns("no ORC or Parquet file");
    }
}
