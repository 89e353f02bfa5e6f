package io.rowsieve.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.cli.files.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvKeysTest {
    private static final String PEOPLE = "id,name\n1,\"Smith, John\"\n2,\"say \"\"hi\"\"\"\n3,Zoë\n";
    private static final List<String> NAMES = List.of("Smith, John", "say \"hi\"", "Zoë");

    @TempDir
    Path folder;

    private Path keys;

    private Run build(String fileName, byte[] content, String type, String options) throws IOException {
        keys = Files.write(folder.resolve(fileName), content);
        String command = "build --format parquet --bits 8192 --type {} --keys {} -o {} " + options;
        return Run.of(command, type, keys, folder.resolve("filter"));
    }

    private Run build(String csv, String type, String options) throws IOException {
        return build("keys.csv", csv.getBytes(UTF_8), type, options);
    }

    private Predicate<Object> upstreamFilter() throws IOException {
        return Upstream.filter("parquet", Files.readAllBytes(folder.resolve("filter")));
    }

    /** Parquet's own reader finds each of them, and probing with the same file gives just those. */
    private void assertKeys(List<String> expected, String options) throws IOException {
        for (String key : expected) {
            assertTrue(upstreamFilter().test(key.getBytes(UTF_8)), key);
        }
        Run probe = Run.of("probe {} --type string --json --keys {} " + options, folder.resolve("filter"), keys);
        List<String> found = new ArrayList<>();
        new Run(probe.status(), probe.out(), "")
                .jsonLines()
                .forEach(line -> found.add(line.get("key").asText()));
        assertEquals(expected, found);
    }

    private void assertReads(List<String> expected, String fileName, byte[] content, String options)
            throws IOException {
        build(fileName, content, "string", options).ok();
        assertKeys(expected, options);
    }

    private void assertReads(List<String> expected, String csv, String options) throws IOException {
        assertReads(expected, "keys.csv", csv.getBytes(UTF_8), options);
    }

    @Test
    void aColumnIsChosenByNameOrNumber() throws IOException {
        for (String column : List.of("name", "NAME", "name --header", "2 --header")) {
            assertReads(NAMES, PEOPLE, "--column " + column);
        }
        assertReads(List.of("id", "1", "2", "3"), PEOPLE, "--column 1");
        assertReads(List.of("b"), "ID,id\na,b\n", "--column id");
    }

    @Test
    void howAFileWasSavedChangesNothing() throws IOException {
        for (String saved : List.of(
                PEOPLE.replace("\n", "\r\n"),
                PEOPLE.replace("\n", "\r"),
                PEOPLE.strip(),
                ",\n" + PEOPLE.replace("\n", "\n\n \t\n,,\n"),
                PEOPLE.replace("\n", ",\n"),
                PEOPLE.replace(",\"", ", \"").replace(",name", ", name"))) {
            assertReads(NAMES, saved, "--column name");
        }
        assertReads(List.of("a"), "\uFEFF\"id\",x\na,b\n", "--column id");
        assertReads(NAMES, "keys.csv", ("\uFEFF" + PEOPLE).getBytes(UTF_16LE), "--column name");
    }

    @Test
    void aQuotedFieldKeepsItsLineBreaks() throws IOException {
        assertReads(List.of("a\n\nb", "c\r\nd"), "k\n\"a\n\nb\"\n\"c\r\nd\"\n", "--column k --quote double");
        build("note,id\n\"a\r\nb\",1\n\nc,x\n", "long", "--column id").fails(1, "line 5: 'x' is not a long");
    }

    @Test
    void theSeparatorIsGivenOrFollowsTheName() throws IOException {
        String tabbed = "id\tname\n\t\"a,b\"\n";
        assertReads(List.of("a,b"), "keys.TSV", tabbed.getBytes(UTF_8), "--column name");
        for (String tab : List.of("tab", "\\t", "\t")) {
            assertReads(List.of("a,b"), tabbed, "--column name --separator " + tab);
        }
        assertReads(List.of("a,b"), "id;name\n1;a,b\n", "--column name --separator ;");
    }

    @Test
    void everyTypeIsReadFromAField() throws IOException {
        List<String> types = List.of("int", "long", "float", "double", "hex");
        List<Object> values = List.of(7, 3_000_000_000L, 1.5f, -2e3, new byte[] {0, -1});
        String csv = "int,long,float,double,hex,note\n\"7\", 3000000000 ,1.5,-2e3,00ff,a\n,,,,,nulls\n";
        for (int at = 0; at < types.size(); at++) {
            Run run = build(csv, types.get(at), "--json --column " + types.get(at));
            assertEquals(1, run.json().get("keys").asInt());
            assertTrue(upstreamFilter().test(values.get(at)), types.get(at));
        }
    }

    @Test
    void aColumnThatCannotBeFoundIsExplained() throws IOException {
        Run missing = build(PEOPLE, "string", "--column nme");
        missing.fails(2, "keys.csv: line 1 has no column 'nme', only 'id', 'name'");
        assertFalse(missing.err().contains("--separator"));
        build(PEOPLE, "string", "--column 3").fails(2, "no column 3");
        build("id;name\n1;a\n", "string", "--column name").fails(1, "'id;name'", "--separator");
        build("k,x,k\n1,2,3\n", "string", "--column k").fails(2, "'k' in columns 1, 3");
        build("Id,ID\n1,2\n", "string", "--column id").fails(2, "'id' in columns 1, 2");
        assertFalse(Files.exists(folder.resolve("filter")));
    }

    @Test
    void wrongOptionsAreRefused() throws IOException {
        build(PEOPLE, "string", "--column 0").fails(2, "counted from 1");
        build(PEOPLE, "string", "--separator ;").fails(2, "needs --column");
        build(PEOPLE, "string", "--quote none").fails(2, "needs --column");
        build(PEOPLE, "string", "--column 1 --quote `").fails(2, "double, single or none");
        build(PEOPLE, "string", "--column 1 --quote single --separator '").fails(2, "must differ");
        build(PEOPLE, "string", "--skip-lines -1").fails(2, "at least 0");
        build(PEOPLE, "string", "--decimal-mark comma").fails(2, "for numbers");
        build(PEOPLE, "string", "--column 1 --separator comma").fails(2, "one character");
        build(PEOPLE, "string", "--column 1 --separator \"").fails(2, "--separator");
    }

    @Test
    void brokenRowsAreNamed() throws IOException {
        build(PEOPLE + "4,Smith, Jane\n", "string", "--column name").fails(1, "line 5", "has 3 fields", "quote");
        build(PEOPLE + "4\n", "string", "--column name").fails(1, "line 5", "has 1 field");
        build(PEOPLE + "4,\"Jane\n5,Jo\n", "string", "--column name").fails(1, "line 5", "Unclosed quote");
        build(PEOPLE + "4,\"Al\" Y\n", "string", "--column name").fails(1, "line 5", "after closing quote");
        assertFalse(Files.exists(folder.resolve("filter")));
    }

    @Test
    void onlyTheKeysMustBeUtf8() throws IOException {
        byte[] latin = PEOPLE.getBytes(ISO_8859_1);
        assertReads(List.of("1", "2", "3"), "keys.csv", latin, "--column id");
        build("keys.csv", latin, "string", "--column name").fails(1, "line 4", "UTF-8");
        build("keys.csv", PEOPLE.getBytes(UTF_16LE), "string", "--column name").fails(1, "byte-order mark");
    }

    @Test
    void aRowHasTheLimitOfALine() throws IOException {
        int half = TextFile.LONGEST_LINE / 2;
        String longest = "x".repeat(half) + "," + "é".repeat(half / 2 - 1) + "y";
        build("a,b\n" + longest + "\n", "string", "--items 1 --column a").ok();
        build("a,b\n" + longest + "y\n", "string", "--column a").fails(1, "line 2", "16 MiB");
        build("a\n\"" + "x\n".repeat(half + 100_000), "string", "--column a").fails(1, "line 2", "16 MiB", "quote");
    }
}
