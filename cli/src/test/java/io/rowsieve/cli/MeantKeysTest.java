package io.rowsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever its name, a key file gives the keys that were meant, or is refused with advice that leads to them. */
@ParameterizedClass
@ValueSource(strings = {"keys.txt", "keys.csv", "keys.tsv", "keys", "-"})
class MeantKeysTest {
    private final String name;

    @TempDir
    Path folder;

    MeantKeysTest(String name) {
        this.name = name;
    }

    @Test
    void quotedLines() throws IOException {
        new KeyFile("a\n\"b\"\nc\n", "")
                .isRefused("line 2: '\"b\"' is in quotes")
                .with("--column 1", "a", "b", "c")
                .with("--as-is", "a", "\"b\"", "c");
        new KeyFile("'a'\n'it''s'\n", "").isRefused("line 1").with("--column 1 --quote single", "a", "it's");
        new KeyFile("a\n\"b\nc\"\n", "").isRefused("line 2").with("--as-is", "a", "\"b", "c\"");
        new KeyFile("\"1\"\n\"2\"\n", "")
                .isRefusedAs("long", "line 1", "--column")
                .gives("--column 1", 1L, 2L);
        new KeyFile("\"Weird Al\" Yankovic\n5\"\n'tis\n", "").gives("", "\"Weird Al\" Yankovic", "5\"", "'tis");
    }

    @Test
    void aTableWithNoColumn() throws IOException {
        for (String separator : List.of(",", ";", "|", "\t")) {
            String option = "--separator " + (separator.equals("\t") ? "tab" : separator);
            new KeyFile("Export\n\n1,a\n2,b\n".replace(",", separator), "")
                    .isRefused("line 3", "row of a table", "--column")
                    .gives("--column 2 --skip-lines 1 " + option, "a", "b")
                    .with("--as-is", "Export", "1" + separator + "a", "2" + separator + "b");
        }
        new KeyFile("1, a\n2, b\n", "").isRefused("line 1", "--column");
        new KeyFile("id,note\n1,\"a\nb\nc\nd\ne\"\n", "").isRefused("line 1", "--column");
        new KeyFile("a\n".repeat(50_000) + "b\tc\n", "").isRefused("line 50001", "holds a tab");
    }

    @Test
    void aCommaHereAndThereIsPartOfAKey() throws IOException {
        KeyFile firms = new KeyFile("Acme, Inc.\nGlobex\nInitech\n", "");
        if (name.endsWith(".csv")) {
            firms.isRefused("line 1").with("--as-is", "Acme, Inc.", "Globex", "Initech");
        } else {
            firms.gives("", "Acme, Inc.", "Globex", "Initech");
        }
    }

    @Test
    void aSpaceAfterEachSeparator() throws IOException {
        table("name, id, city\na, 1, Rome\nb, 2, Oslo\n", "--column city")
                .isRefused("line 2: ' Rome' starts with a space")
                .with("--trim", "Rome", "Oslo")
                .with("--as-is", " Rome", " Oslo");
        table("name, id\na, 1\nb, 2\n", "--column id").gives("", 1L, 2L);
    }

    @Test
    void anotherSeparator() throws IOException {
        for (String rows : List.of("a;1\nb;2\n", "a;1,5\nb;2,5\n", "a;\"x,y\"\nb;2\n")) {
            new KeyFile(rows, "--column 1").isRefused("line 1").with("--separator ';'", "a", "b");
        }
        new KeyFile("1,5;a\n2,5;b\n", "--column 1")
                .isRefusedAs("double", "line 1", "--separator ';'")
                .gives("--separator ; --decimal-mark comma", 1.5, 2.5);
        new KeyFile("Export\nid;name\n1;a\n", "--column name")
                .isRefused("line 2")
                .with("--separator ';'", "a");
        table("a;1\nb;2\n", "--column 1")
                .isRefused("line 1")
                .with(name.endsWith(".tsv") ? "--separator tab" : "--separator ','", "a;1", "b;2");
        table("id,tags\n1,a;b\n2,c;d\n", "--column 2 --header").gives("", "a;b", "c;d");
        table("\"a;b\",1\n\"c;d\",2\n", "--column 1").gives("", "a;b", "c;d");
    }

    @Test
    void commasInNumbers() throws IOException {
        new KeyFile("1,5\n2,25\n", "--column 1").isRefusedAs("double", "line 1").with("--separator ','", 1.0, 2.0);
        new KeyFile("1,5\n2\n", "--column 1").isRefusedAs("double", "line 1");
        new KeyFile("1,000\n22,500\n", "--column 1")
                .isRefusedAs("long", "line 1")
                .with("--separator ','", 1L, 22L);
        new KeyFile("price\n1,5\n2,5\n", "--column 1 --header").isRefusedAs("double", "line 2");
        new KeyFile("1,5\n1.002,25\n", "").isRefusedAs("double", "line 1").with("--decimal-mark comma", 1.5, 1002.25);
        new KeyFile("7\n1,000\n", "")
                .isRefusedAs("long", "line 2")
                .with("--decimal-mark point", 7L, 1000L)
                .with("--decimal-mark comma", 7L, 1L);
        new KeyFile("1.5\n", "--decimal-mark comma").isRefusedAs("double", "line 1", "--decimal-mark comma");
        new KeyFile("a;1.250\n", "--column 2 --separator ;")
                .isRefusedAs("double", "line 1")
                .with("--decimal-mark comma", 1250.0)
                .with("--decimal-mark point", 1.25);
        table("a,1.250\n", "--column 2").gives("", 1.25);
        table("1,5\n2,7\n", "--column 1").gives("", 1L, 2L);
    }

    @Test
    void wholeNumbersThatASpreadsheetSaved() throws IOException {
        table("id,x\n7.0,a\n-8.00,b\n", "--column id").gives("", 7L, -8L);
        new KeyFile("7\n1.000\n", "")
                .isRefusedAs("long", "line 2")
                .with("--decimal-mark comma", 7L, 1000L)
                .with("--decimal-mark point", 7L, 1L);
        new KeyFile("1.500\n", "--decimal-mark point").isRefusedAs("long", "line 1", "whole number");
        new KeyFile("9007199254740992.0\n", "")
                .isRefusedAs("long", "last digits")
                .with("--as-is", 1L << 53);
        new KeyFile("1.23457E+15\n", "--as-is").isRefusedAs("long", "line 1", "lost digits");
        new KeyFile("a1\n1.23457E+15\n", "").isRefused("line 2", "rounded").with("--as-is", "a1", "1.23457E+15");
    }

    @Test
    void rowsOfAnotherWidth() throws IOException {
        table("id,name,city\n1,a,Rome\n2,Oslo\n", "--column name")
                .isRefused("line 3", "has 2 fields, and line 1 has 3")
                .with("--as-is", "a", "Oslo");
        table("id,n\n1,7\n2\n", "--column n").isRefusedAs("long", "line 3").with("--as-is", 7L);
        table("id,name,note\n1,Smith,Jo,\n", "--column name").isRefused("line 2", "has 4 fields");
        table("id,name\n1,Smith,Jo\n", "--column name --as-is").isRefused("line 2", "quote the field");
    }

    @Test
    void strayQuotes() throws IOException {
        String rows = "1\t\"big\n2\t🐁\n3\t12\"\n4\tz\n";
        new KeyFile(rows, "--column 2 --separator tab")
                .isRefused("line 1", "join several lines")
                .with("--quote none", "\"big", "🐁", "12\"", "z")
                .with("--quote double", "big\n2\t🐁\n3\t12", "z");
        new KeyFile(rows, "--column 1 --separator tab")
                .isRefusedAs("long", "line 1")
                .with("--quote none", 1L, 2L, 3L, 4L);
        table("1,\"Al\" Y\n2,b\n", "--column 2").isRefused("line 1").with("--quote none", "\"Al\" Y", "b");
        table("id,address\n1,\"1 Main St\nRome\"\n2,b\n", "--column id").gives("", 1L, 2L);
    }

    @Test
    void emptyFields() throws IOException {
        table("id,name\n1,a\n2,\n", "--column name")
                .isRefused("line 3", "empty field")
                .with("--skip-empty", "a")
                .with("--as-is", "a", "");
        table("id,n\n1,7\n2,\n", "--column n").gives("", 7L);
        new KeyFile("a\n \n\n", "").gives("", "a").gives("--as-is", "a", " ");
    }

    @Test
    void noKeys() throws IOException {
        new KeyFile("", "").isRefused("holds no keys").with("--as-is");
        new KeyFile("\n \n", "").isRefusedAs("long", "holds no keys");
        table("id,name\n", "--column name").isRefused("holds no keys").with("--as-is");
    }

    @Test
    void aTitleAboveTheHeader() throws IOException {
        for (String title : List.of("Export 2024\n", "Export,,\n,,\n", "Export\nBy,Ann\n\n", "People,,Places\n")) {
            table(title + "id,name,city\n1,a,Rome\n2,b,Oslo\n", "--column name").gives("", "a", "b");
        }
        for (String title : List.of("Export 2024\n", "Export,\n", "Export,\n,\n")) {
            table(title + "id,name\n1,a\n", "--column 1 --header").gives("", 1L);
        }
        table("Export\nid,name\n1,a\n", "--column 2 --header").gives("", "a");
        table("Export\n\nname,id\na,1\n", "--column 1 --header").gives("", "a");
        new KeyFile("Export\nname\na\n", "--column name").gives("", "a");
        new KeyFile("Export 2024\n\nid\n1\n", "--header").gives("", 1L);
        table("Export\n\nid,name\n1,a\nx,b\n", "--column id").isRefusedAs("long", "line 5: 'x'");
    }

    @Test
    void aTitleThatMayBeARow() throws IOException {
        table("Name,\nid,name\n1,a\n", "--column name").isRefused("line 1").with("--skip-lines 1", "a");
        table("name,kind\na,name\n", "--column name").isRefused("line 1").with("--skip-lines 0", "a");
        table("By,Ann\nid,name\n1,a\n", "--column name").isRefused("line 2").with("--skip-lines 1", "a");
        table("Export\nname,id\na,1\n", "--column 1 --header")
                .isRefused("line 2")
                .with("--skip-lines 1", "a");
        table("name,\na,1\nb,2\n", "--column 1 --header").isRefused("line 1").with("--skip-lines 0", "a", "b");
        new KeyFile("Export\nid2\n1\n", "--header")
                .isRefusedAs("long", "line 2")
                .with("--skip-lines 1", 1L);
        new KeyFile("1,000\n2\n", "--header").isRefusedAs("long", "line 1", "reads as a key");
    }

    @Test
    void excelsSeparatorLine() throws IOException {
        for (String line : List.of("sep=;\n", "\uFEFFsep=;\r\n", "\"sep=;\"\n", "SEP=;;\n")) {
            new KeyFile(line + "id;name\n1;a,b\n", "--column name").gives("", "a,b");
            new KeyFile(line + "1;a\n2;b\n", "--column 1").gives("", 1L, 2L);
        }
        new KeyFile("sep=,\na\n", "").gives("", "a").gives("--as-is", "sep=,", "a");
        new KeyFile("sep=;\nid;name\nx;a\n", "--column id").isRefusedAs("long", "line 3: 'x'");
    }

    /** With the separator that the file's name implies. */
    private KeyFile table(String csv, String options) {
        return new KeyFile(name.endsWith(".tsv") ? csv.replace(',', '\t') : csv, options);
    }

    private final class KeyFile {
        private final Path filter = folder.resolve("filter");
        private final String content;
        private final String options;
        private String refusal = "";

        KeyFile(String content, String options) {
            this.content = content;
            this.options = options;
        }

        KeyFile isRefused(String... parts) throws IOException {
            return isRefusedAs("string", parts);
        }

        /** By both commands alike, and an earlier filter stays. */
        KeyFile isRefusedAs(String type, String... parts) throws IOException {
            Run.piped("earlier", "build --format parquet --items 1 --type string --keys - -o {}", filter)
                    .ok();
            byte[] earlier = Files.readAllBytes(filter);
            Run build = run("build --format parquet --bits 8192 --items 9 -o", type, "");
            build.fails(1, parts);
            assertArrayEquals(earlier, Files.readAllBytes(filter));
            assertEquals(build, run("probe", type, ""));
            refusal = build.err();
            return this;
        }

        /** Follows advice that the refusal gave, as a shell would pass it on. */
        KeyFile with(String advice, Object... keys) throws IOException {
            assertTrue(refusal.contains(advice), refusal);
            return gives(advice.replace("'", ""), keys);
        }

        /** Parquet's own reader finds each key, there are no others, and probing finds them all. */
        KeyFile gives(String more, Object... keys) throws IOException {
            Object sample = Stream.of(keys).findFirst().orElse("");
            String type = sample instanceof Long ? "long" : sample instanceof Double ? "double" : "string";
            Run build = run("build --json --format parquet --bits 8192 --items 9 -o", type, more);
            assertEquals(keys.length, build.json().get("keys").asInt(), content);
            Predicate<Object> holds = Upstream.filter("parquet", Files.readAllBytes(filter));
            for (Object key : keys) {
                assertTrue(holds.test(key instanceof String text ? text.getBytes(UTF_8) : key), content + key);
            }
            assertEquals(keys.length + "\n", run("probe --count", type, more).ok());
            return this;
        }

        private Run run(String command, String type, String more) throws IOException {
            Object keys = name.equals("-") ? name : Files.writeString(folder.resolve(name), content);
            return Run.piped(content, command + " {} --type {} --keys {} " + options + " " + more, filter, type, keys);
        }
    }
}
