package io.rowsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jar, copied out of the checkout and run as a process of its own. */
class JarIT {
    private static final String BUILD_JDK = "java.home";
    private static final String MAVENS_JDK = "maven.java.home";
    private static final String BUILD = "build --format spark-v2 --type long --keys - --items 1000000 -o filter";

    @TempDir
    Path folder;

    @BeforeEach
    void copyJar() throws IOException {
        Files.copy(Path.of("target/rowsieve.jar"), folder.resolve("copy.jar"));
    }

    /** The locale is one that writes 1.234,5 and lowers I to a dotless i, and the encoding is ASCII. */
    private ProcessBuilder java(String jdk, String jvmOptions, String command) {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty(jdk), "bin", "java").toString());
        words.addAll(Run.words("-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Duser.language=tr -Duser.country=TR"));
        words.addAll(Run.words("-XX:+IgnoreUnrecognizedVMOptions --sun-misc-unsafe-memory-access=allow"));
        words.addAll(Run.words(jvmOptions + " -jar copy.jar " + command));
        ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.matches(".*JAVA.*_OPTIONS"));
        builder.environment().put("LC_ALL", "C");
        return builder;
    }

    private Run run(String jdk, String command) throws Exception {
        return Run.of(java(jdk, "", command).start());
    }

    private Run runRedirected(String jdk, String command, String redirections) throws Exception {
        ProcessBuilder java = java(jdk, "", command);
        java.command().addAll(0, List.of("sh", "-c", "exec \"$@\" " + redirections, "sh"));
        return Run.of(java.start());
    }

    /** Returns once the process has read nearly all of them, since a pipe holds little. */
    private static void feedKeys(Process process, int count) throws IOException {
        OutputStream in = new BufferedOutputStream(process.getOutputStream());
        for (int key = 0; key < count; key++) {
            in.write((key + "\n").getBytes(UTF_8));
        }
        in.flush();
    }

    private void assertOnlyTheEarlierFilterIsThere() throws IOException {
        assertEquals("earlier", Files.readString(folder.resolve("filter")));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(
                    List.of("copy.jar", "filter"),
                    files.map(file -> file.getFileName().toString()).sorted().toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {BUILD_JDK, MAVENS_JDK})
    void everyJobRuns(String jdk) throws Exception {
        JsonNode info = run(jdk, "info --json").json();
        assertEquals("scalar", info.get("backend").asText());
        assertTrue(info.get("advice").asText().contains("jdk.incubator.vector"), info.toString());
        String version =
                System.getProperty(jdk.equals(BUILD_JDK) ? "java.specification.version" : "maven.java.version");
        assertTrue(info.get("java").asText().startsWith(version), info.toString());
        assertTrue(info.get("version").asText().matches("\\d.*"), info.toString());

        Files.writeString(folder.resolve("keys"), "Iğdır\n日本\n");
        String built = run(jdk, "build --format ORC --type STRING --keys keys --bits 6400 --items 1000 -o filter")
                .ok();
        assertTrue(built.contains(" 6,400\n") && built.contains(" 0.125%\n"), built);
        assertTrue(Upstream.filter("orc", Files.readAllBytes(folder.resolve("filter")))
                .test("日本".getBytes(UTF_8)));
        assertEquals(
                "Iğdır\n日本\n",
                run(jdk, "probe filter --type string --keys keys").ok());

        Upstream.puffin(folder.resolve("deletes"), Map.of("a.parquet", new long[] {3, 9}));
        assertEquals("3\n9\n", run(jdk, "deletes deletes --positions").ok());
        for (String format : List.of("orc", "parquet")) {
            Upstream.table(format, folder.resolve(format));
            JsonNode answer =
                    run(jdk, "prune " + format + " --json --where ID=2002").json();
            assertEquals("[1]", answer.get("keep").toString());
        }
        Upstream.parquetWithDictionaries(folder.resolve("coded"));
        JsonNode coded = run(jdk, "prune coded --json --where id=11").json();
        assertEquals("[1]", coded.get("keep").toString());
        assertEquals(List.of("dictionary"), coded.get("skipped").findValuesAsText("reason"));
    }

    @Test
    void theVectorBackendIsInTheJar() throws Exception {
        String options = "--add-modules jdk.incubator.vector -Drowsieve.backend=vector";
        Run demo = Run.of(java(BUILD_JDK, options, "demo --rows 5000 --json").start());
        assertEquals(0, demo.status(), demo.err());
        assertTrue(demo.out().contains("\"backend\":\"vector\""), demo.out());

        Run.of(java(BUILD_JDK, "-Drowsieve.backend=vector", "info").start()).fails(1, "vector");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--add-modules jdk.incubator.vector", "-Xmx1g"})
    void theDemoRunsTheLoopsOfItsBackendUnforced(String options) throws Exception {
        String demo = Run.of(java(BUILD_JDK, options, "demo --rows 5000 --json").start())
                .out();
        assertTrue(demo.matches("(?s).*\"backend\":(\"\\w+\"),\"loops\":\\1.*"), demo);
    }

    @Test
    void keysStreamThroughASmallHeap() throws Exception {
        Process build = java(BUILD_JDK, "-Xmx16m", BUILD.replace("1000000", "3000000") + " --json")
                .start();
        feedKeys(build, 3_000_000);
        assertEquals(3_000_000, Run.of(build).json().get("keys").asLong());
    }

    @Test
    void resultsStreamThroughASmallHeap() throws Exception {
        int count = 20_000;
        Upstream.alternatingOrc(folder.resolve("orc"), count);
        JsonNode answer = inSmallHeap("prune orc --where id=7 --json").json();
        assertEquals(
                count - 1, answer.get("skipped").get(count - 1).get("row_group").asInt());
        assertEquals(count / 2, countLines(inSmallHeap("prune orc --where id=1"), " keep"));
        assertEquals(
                count, inSmallHeap("inspect orc --json").json().get("filters").size());

        ByteArrayOutputStream delta = new ByteArrayOutputStream();
        delta.write(1);
        Collections.nCopies(count, Upstream.frame(LongStream.of(7))).forEach(delta::writeBytes);
        Files.write(folder.resolve("delta"), delta.toByteArray());
        assertEquals(count, countLines(inSmallHeap("deletes delta"), "roaring-64"));
    }

    @Test
    void aFolderIsAnsweredInTheHeapThatOneFileNeeds() throws Exception {
        Upstream.alternatingOrc(Files.createDirectory(folder.resolve("table")).resolve("orc"), 2_000);
        // Neither the answers nor the parsed lists fit if all are kept.
        String values = LongStream.range(2, 700).mapToObj(Long::toString).collect(joining(",", "id IN (1,", ")"));
        Files.write(folder.resolve("predicates"), Collections.nCopies(5_000, values));
        Run run = Run.of(java(BUILD_JDK, "-Xmx128m", "prune table --where-file predicates --json")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start());
        assertEquals(0, run.status(), run.err());
        assertEquals(
                5_000,
                run.err()
                        .lines()
                        .filter(line -> line.contains("1,000 of 2,000 row groups"))
                        .count());
    }

    @Test
    void aFileNameThatTheLocaleCannotDecodeIsRefused() throws Exception {
        Upstream.table("orc", folder.resolve("orc"));
        // By the shell, since this JVM's own locale may not spell the name.
        String copy = "mkdir table && cp orc \"table/$(printf 'Z\\303\\274rich')\"";
        Run.of(new ProcessBuilder("sh", "-c", copy).directory(folder.toFile()).start())
                .ok();
        try {
            ProcessBuilder prune = java(BUILD_JDK, "", "prune table --where id=2");
            Run refused = Run.of(prune.start());
            refused.fails(2, "the file name 'table/Z", "LC_ALL=C.UTF-8");
            assertEquals("", refused.out());
            prune.environment().put("LC_ALL", "C.UTF-8");
            assertTrue(Run.of(prune.start()).ok().contains("table/Zürich"));
        } finally {
            Run.of(new ProcessBuilder("rm", "-r", "table")
                    .directory(folder.toFile())
                    .start());
        }
    }

    @Test
    void aFullDiskIsNotBlamedOnTheFilesOfAFolder() throws Exception {
        Path full = Path.of("/dev/full");
        assumeTrue(Files.exists(full), "this system has no /dev/full");
        Upstream.table("orc", folder.resolve("orc"));
        Run.of(java(BUILD_JDK, "", "prune orc orc --where id=2")
                        .redirectOutput(full.toFile())
                        .start())
                .fails(1, "standard output: No space left");
    }

    private Run inSmallHeap(String command) throws Exception {
        return Run.of(java(BUILD_JDK, "-Xmx14m", command).start());
    }

    private static long countLines(Run run, String ending) {
        return run.lines().stream().filter(line -> line.endsWith(ending)).count();
    }

    @Test
    void aFullDiskLeavesTheEarlierOutput() throws Exception {
        Files.writeString(folder.resolve("filter"), "earlier");
        ProcessBuilder build = java(BUILD_JDK, "", BUILD);
        // A limit on file size makes a write fail halfway, as a full disk does.
        build.command().addAll(0, List.of("sh", "-c", "ulimit -f 64 && exec \"$@\"", "sh"));
        Process process = build.start();
        feedKeys(process, 10);
        Run.of(process).fails(1, "filter: File too large");
        assertOnlyTheEarlierFilterIsThere();
    }

    @Test
    void aFullDiskOnStandardOutputIsAnError() throws Exception {
        Path full = Path.of("/dev/full");
        assumeTrue(Files.exists(full), "this system has no /dev/full");
        Run.of(java(BUILD_JDK, "", "info").redirectOutput(full.toFile()).start())
                .fails(1, "standard output: No space left");
    }

    @Test
    void aKillLeavesTheEarlierOutput() throws Exception {
        Files.writeString(folder.resolve("filter"), "earlier");
        Process build = java(BUILD_JDK, "", BUILD).start();
        feedKeys(build, 200_000);
        build.toHandle().destroyForcibly();
        assertEquals(128 + 9, build.waitFor());
        assertOnlyTheEarlierFilterIsThere();
    }

    @Test
    void aClosedPipeEndsTheCommandQuietly() throws Exception {
        Files.write(folder.resolve("frame"), Upstream.frame(LongStream.range(0, 200_000)));
        Process deletes = java(MAVENS_JDK, "", "deletes frame --positions").start();
        assertEquals('0', deletes.getInputStream().read());
        deletes.getInputStream().close();
        assertEquals("", new String(deletes.getErrorStream().readAllBytes(), UTF_8));
        assertEquals(0, deletes.waitFor());
    }

    @ParameterizedTest
    @ValueSource(strings = {BUILD_JDK, MAVENS_JDK})
    void closedStandardInputIsAnError(String jdk) throws Exception {
        Files.writeString(folder.resolve("filter"), "earlier");
        runRedirected(jdk, "inspect -", "<&-").fails(1, "standard input: is closed");
        runRedirected(jdk, BUILD.replace("--keys -", "--keys /dev/stdin"), "<&-")
                .fails(1, "/dev/stdin: is closed");
        assertOnlyTheEarlierFilterIsThere();
    }

    @Test
    void aFilterNeverReplacesAFileOfTheJvm() throws Exception {
        // What closing descriptor 1 can come to. Really closing it would stake the JDK on this test.
        runRedirected(BUILD_JDK, BUILD.replace("-o filter", "-o /dev/stdout"), "1<copy.jar")
                .fails(1, "/dev/stdout: is closed");
        assertEquals(-1, Files.mismatch(Path.of("target/rowsieve.jar"), folder.resolve("copy.jar")));
    }

    @Test
    void everyBundledClassHasItsNotice() throws IOException {
        try (ZipFile jar = new ZipFile(folder.resolve("copy.jar").toFile())) {
            assertNotNull(jar.getEntry("META-INF/LICENSE"));
            assertNotNull(jar.getEntry("META-INF/NOTICE"));
            byte[] notices =
                    jar.getInputStream(jar.getEntry("META-INF/THIRD-PARTY.txt")).readAllBytes();
            List<String> credited = Pattern.compile("Classes: (\\S+)")
                    .matcher(new String(notices, UTF_8))
                    .results()
                    .map(match -> match.group(1))
                    .toList();
            List<String> uncredited = jar.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.matches(".*\\.(class|so|dylib|dll)") && !name.startsWith("io/rowsieve/"))
                    .filter(name ->
                            !name.endsWith(".class") || credited.stream().noneMatch(name::startsWith))
                    .toList();
            assertEquals(List.of(), uncredited);
        }
    }
}
