package io.rowsieve.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.files.TextFile;
import io.rowsieve.cli.output.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.input.CircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFileTest {
    private static final String MARK = "\uFEFF";

    @TempDir
    Path folder;

    private Run build(String type, byte[] keys, String options) {
        String command = "build --format parquet --type {} --items 20000 --keys - -o {} " + options;
        return Run.piped(keys, command, type, folder.resolve("filter"));
    }

    private byte[] filterOf(String type, byte[] keys, String options) throws IOException {
        build(type, keys, options).ok();
        return Files.readAllBytes(folder.resolve("filter"));
    }

    @Test
    void howAFileWasSavedChangesNothing() throws IOException {
        // Long enough for lines and surrogate pairs to straddle every buffer.
        List<String> keys = IntStream.range(0, 12_000).mapToObj(i -> "é😀" + i).toList();
        byte[] expected = filterOf("string", (String.join("\n", keys) + "\n").getBytes(UTF_8), "");
        for (String newline : List.of("\n", "\r\n", "\r", "\r\n \t\r\n\r\n")) {
            for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
                String text = String.join(newline, keys);
                assertArrayEquals(expected, filterOf("string", (MARK + text).getBytes(charset), ""));
                String headed = MARK + newline + "name" + newline + text + newline;
                assertArrayEquals(expected, filterOf("string", headed.getBytes(charset), "--header"));
            }
        }
    }

    @Test
    void linesAreNumberedRightWhenBytesArriveOneAtATime() {
        InputStream trickle = new ByteArrayInputStream((MARK + "a\r\n\r\nb\rc\n\nd").getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] target, int offset, int length) {
                return super.read(target, offset, Math.min(1, length));
            }
        };
        OutputStream nowhere = OutputStream.nullOutputStream();
        List<String> seen = new ArrayList<>();
        try (TextFile lines =
                new TextFile(new Source(Path.of("-"), new Console(trickle, nowhere, nowhere, false, false)))) {
            while (lines.nextLine()) {
                seen.add(lines.number() + lines.text());
            }
        }
        assertEquals(List.of("1a", "2", "3b", "4c", "5", "6d"), seen);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "int|7|' \t+007\u00a0 '",
                "long|-9223372036854775808|' -9223372036854775808'",
                "long|7|7.0",
                "int|-7|-7.00",
                "long|1234|1234.000",
                "long|0|0.000",
                "long|999999999999999|999999999999999.0",
                "double|1200.0|' 1.2E3 '",
                "double|0.5|.5",
                "double|-Infinity|-inf",
                "float|NaN|nan",
                "hex|00ff|' 0x00FF '",
            })
    void spellingsOfOneKeyAreTheSameKey(String type, String plain, String other) throws IOException {
        assertArrayEquals(filterOf(type, plain.getBytes(UTF_8), ""), filterOf(type, other.getBytes(UTF_8), ""));
    }

    @Test
    void extremesKeepTheirValues() throws IOException {
        assertHolds("long", "9223372036854775807", Long.MAX_VALUE);
        assertHolds("long", "-9223372036854775808", Long.MIN_VALUE);
        assertHolds("int", "-2147483648", Integer.MIN_VALUE);
        assertHolds("double", "-0.0", -0.0);
        // Just above the midpoint of two floats: by way of a double it would round down.
        assertHolds("float", "1.00000005960464477539062501", Math.nextUp(1f));
        assertHolds("string", "a b", "a b".getBytes(UTF_8));
        assertHolds("string", "x".repeat(300_000), "x".repeat(300_000).getBytes(UTF_8));
        assertHolds("hex", "0x", new byte[0]);
    }

    private void assertHolds(String type, String line, Object key) throws IOException {
        assertTrue(
                Upstream.filter("parquet", filterOf(type, line.getBytes(UTF_8), ""))
                        .test(key),
                type);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "int|2147483648|range",
                "int|-2147483649|range",
                "long|9223372036854775808|range",
                "long|-9223372036854775809|range",
                "long|36893488147419103233|range",
                "long|1,234|digits",
                "long|7.5|digits",
                "long|7.0000000000000000001|digits",
                "int|2147483648.0|range",
                "long|1.23457E+15|lost digits",
                "long|1e3|lost digits",
                "long|-|digits",
                "long|1 2|digits",
                "long|١٢|digits",
                "double|1,5|not a double",
                "double|12d|not a double",
                "float|1e39|range",
                "hex|abc|not hex",
                "hex|zz|not hex",
            })
    void aBadLineIsNamedWithItsText(String type, String line, String cause) {
        Run run = build(type, ("10\r\n\r\n" + line + "\r\n").getBytes(UTF_8), "");
        run.fails(1, "standard input: line 3: '" + line + "'", cause);
        assertFalse(run.err().contains("--header"));
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "\t", "\u00a0", "\u2003", "\u3000", "\u200b"})
    void aPaddedStringIsTrimmedOrKeptOnRequest(String space) throws IOException {
        build("string", ("a\nb" + space + "\nc\nd\ne").getBytes(UTF_8), "").fails(1, "line 2", "ends in a space");
        byte[] padded = ("a\n" + space + "b\nc\nd\ne").getBytes(UTF_8);
        build("string", padded, "").fails(1, "line 2", "starts with a space", "--trim", "--as-is");
        assertArrayEquals(
                filterOf("string", "a\nb\nc\nd\ne".getBytes(UTF_8), ""), filterOf("string", padded, "--trim"));
        assertTrue(Upstream.filter("parquet", filterOf("string", padded, "--as-is"))
                .test((space + "b").getBytes(UTF_8)));
    }

    @ParameterizedTest
    @CsvSource({"int, 1", "long, -1", "float, 1.5", "double, 1e3", "hex, 00ff"})
    void aHeadingThatIsAKeyIsRefused(String type, String heading) throws IOException {
        byte[] keys = ("\n" + heading + "\n20\n").getBytes(UTF_8);
        build(type, keys, "--header").fails(1, "line 2: '" + heading + "' reads as a key", "--skip-lines 2");
        assertArrayEquals(filterOf(type, "20".getBytes(UTF_8), ""), filterOf(type, keys, "--skip-lines 2"));
    }

    @Test
    void onlyATerminalGetsItsControlCharactersEscaped() throws IOException {
        String key = "é\u001b[2J\u007f\u009b\u202e😀";
        build("string", key.getBytes(UTF_8), "").fails(1, "escape code", "--as-is");
        build("string", key.getBytes(UTF_8), "--as-is").ok();
        String probe = "probe {} --type string --as-is --keys -";
        Path filter = folder.resolve("filter");
        assertEquals(key + "\n", Run.piped(key, probe, filter).ok());
        assertEquals(
                "é\\u001b[2J\\u007f\\u009b\\u202e😀\n",
                Run.onTerminal(key, probe, filter).ok());
        assertEquals(
                "{\"key\":\"é\\u001B[2J\u007f\u009b\u202e😀\"}\n",
                Run.piped(key, probe + " --json", filter).ok());
        Run json = Run.onTerminal(key, probe + " --json", filter);
        assertEquals("{\"key\":\"é\\u001B[2J\\u007F\\u009b\\u202e😀\"}\n", json.ok());
        assertEquals(key, json.json().get("key").asText());
    }

    @ParameterizedTest
    @CsvSource({"long, id", "int, _c0", "double, # inflow", "long, 顧客", "hex, digest"})
    void aFirstLineLikeANameSuggestsHeader(String type, String line) {
        build(type, (line + "\n10\n").getBytes(UTF_8), "").fails(1, "line 1: '" + line + "'", "--header");
    }

    @ParameterizedTest
    @CsvSource({
        "int, 3000000000",
        "long, 1.5",
        "long, 1e3",
        "long, NaN",
        "long, $5",
        "float, 1e39",
        "hex, abc",
        "hex, a0-9c"
    })
    void aFirstLineLikeANumberDoesNot(String type, String line) {
        Run run = build(type, (line + "\n10\n").getBytes(UTF_8), "");
        run.fails(1, "line 1: '" + line + "'");
        assertFalse(run.err().contains("--header"), run.err());
    }

    @Test
    void otherEncodingsAreRefused() {
        build("string", "a\ncafé\n".getBytes(ISO_8859_1), "").fails(1, "line 2", "UTF-8");
        build("string", "a\nb\n".getBytes(UTF_16LE), "").fails(1, "byte-order mark");
        build("long", "1\n2\n".getBytes(UTF_16BE), "").fails(1, "byte-order mark");
        build("string", Arrays.copyOf((MARK + "ab").getBytes(UTF_16LE), 5), "").fails(1, "UTF-16");
        build("string", new byte[] {0x1f, (byte) 0x8b, 8}, "").fails(1, "gzip");
    }

    @Test
    void aGzipFileIsNotTakenForAHeading() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write("id\n1\n".getBytes(UTF_8));
        }
        build("long", packed.toByteArray(), "").fails(1, "zcat");
        build("long", packed.toByteArray(), "--header").fails(1, "zcat");
    }

    @Test
    void aHeadingMayBeInAnyEncoding() throws IOException {
        assertArrayEquals(
                filterOf("long", "1\n".getBytes(UTF_8), ""),
                filterOf("long", "numéro\n1\n".getBytes(ISO_8859_1), "--header"));
    }

    @Test
    void textThatLooksLikeDamageIsStillText() throws IOException {
        // The second is U+1F400, whose low surrogate is what marks undecodable bytes.
        for (String key : List.of("\uFFFD", "🐀")) {
            assertHolds("string", key, key.getBytes(UTF_8));
        }
    }

    @Test
    void aLineThatNeverEndsIsRefused() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        InputStream endless = new CircularInputStream(new byte[] {'x'}, -1);
        Console console = new Console(endless, OutputStream.nullOutputStream(), err, false, false);
        assertEquals(1, Main.run(console, "build --format orc --type string --items 1 --keys - -o -".split(" ")));
        assertTrue(err.toString(UTF_8).contains("line 1 is longer than 16 MiB"), err.toString(UTF_8));
    }

    @Test
    void aLineHasALimit() {
        build("string", "é".repeat(TextFile.LONGEST_LINE / 2 + 1).getBytes(UTF_8), "")
                .fails(1, "line 1", "16 MiB");
        build("string", "x".repeat(TextFile.LONGEST_LINE).getBytes(UTF_8), "").ok();
        build("string", "x".repeat(TextFile.LONGEST_LINE + 1).getBytes(UTF_8), "")
                .fails(1, "line 1", "16 MiB");
    }
}
