package io.rowsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.util.sketch.BloomFilter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildAndProbeTest {
    private static final int KEYS = 5000; // more than a batch
    private static final String BUILD_LONGS = "build --format spark-v2 --type long --keys {} -o {} ";

    @TempDir
    Path folder;

    private Path keys;
    private Path filter;

    @BeforeEach
    void writeKeys() throws IOException {
        keys = Files.write(folder.resolve("my keys.txt"), lines("long", KEYS));
        filter = folder.resolve("my filter");
    }

    private static Object key(String type, int i) {
        int value = (i - 100) * 7919;
        if (type.equals("int")) {
            return value;
        } else if (type.equals("long")) {
            return value * 1_000_003L;
        } else if (type.equals("float")) {
            return value / 10f;
        } else if (type.equals("double")) {
            return value / 10d;
        }
        return ("clé " + value + " 日本").getBytes(UTF_8);
    }

    private static String line(String type, int i) {
        if (key(type, i) instanceof byte[] bytes) {
            return type.equals("hex") ? HexFormat.of().formatHex(bytes) : new String(bytes, UTF_8);
        }
        return key(type, i).toString();
    }

    private static List<String> lines(String type, int count) {
        return IntStream.range(0, count).mapToObj(i -> line(type, i)).toList();
    }

    static Stream<Arguments> formatsAndTypes() {
        return Stream.of("spark-v1", "spark-v2", "orc", "parquet")
                .flatMap(format -> Stream.of("int", "long", "float", "double", "string", "hex")
                        .filter(type -> !format.startsWith("spark") || !type.matches("float|double"))
                        .map(type -> Arguments.of(format, type)));
    }

    @ParameterizedTest
    @MethodSource("formatsAndTypes")
    void upstreamFindsEveryKeyAndProbeAgreesWithIt(String format, String type) throws IOException {
        Files.write(keys, lines(type, KEYS));
        Run.of("build --format {} --type {} --keys {} --fpp 0.2 -o {}", format, type, keys, filter)
                .ok();
        Predicate<Object> upstream = Upstream.filter(format, Files.readAllBytes(filter));
        List<String> expected = IntStream.range(0, 2 * KEYS)
                .filter(i -> upstream.test(key(type, i)))
                .mapToObj(i -> line(type, i))
                .toList();
        assertEquals(lines(type, KEYS), expected.subList(0, KEYS));
        assertTrue(expected.size() < 1.3 * KEYS, "absent keys are ruled out");

        Files.write(keys, lines(type, 2 * KEYS));
        String probe = "probe {} --type {} --keys {}";
        assertEquals(expected, Run.of(probe, filter, type, keys).lines());
        assertEquals(
                expected.size() + "\n",
                Run.of(probe + " --count", filter, type, keys).ok());
        assertEquals(
                format, Run.of("inspect {} --json", filter).json().get("format").asText());
    }

    @Test
    void exactSizesGiveSparksOwnBytes() throws IOException {
        assertSparksBytes(BloomFilter.create(KEYS), "--exact-size");
        assertSparksBytes(BloomFilter.create(9000, 0.001), "--exact-size --items 9000 --fpp 0.001");
        assertSparksBytes(BloomFilter.create(KEYS, 40_001L), "--bits 40001");
    }

    private void assertSparksBytes(BloomFilter spark, String options) throws IOException {
        IntStream.range(0, KEYS).forEach(i -> spark.put(key("long", i)));
        Run.of(BUILD_LONGS + options, keys, filter).ok();
        assertArrayEquals(Upstream.serialize(spark), Files.readAllBytes(filter), options);

        JsonNode described = Run.of("inspect {} --json", filter).json();
        assertEquals(spark.bitSize(), described.get("bits").asLong());
        assertEquals(spark.expectedFpp(), described.get("false_positive_rate").asDouble(), 1e-12);
        assertEquals(KEYS, described.get("estimated_keys").asDouble(), KEYS * 0.03);
    }

    @Test
    void theDefaultSizeIsAPowerOfTwo() throws IOException {
        JsonNode built = Run.of(BUILD_LONGS + "--json", keys, filter).json();
        assertEquals(65_536, built.get("bits").asLong());
        assertEquals(KEYS, built.get("keys").asLong());
        assertEquals(Files.size(filter), built.get("bytes").asLong());
    }

    /** The hashes are what Spark SQL's xxhash64 returns. */
    @ParameterizedTest
    @CsvSource({"int, 1, -6698625589789238999", "long, 1, -7001672635703045582", "string, abc, 1423657621850124518"})
    void runtimeJoinFiltersHoldHashedKeys(String type, String key, long hash) throws IOException {
        String build = "build --format spark-v2 --type {} --keys - --items 1000 --hash xxhash64 -o {}";
        Run.piped(key, build, type, filter).ok();
        assertTrue(Upstream.filter("spark-v2", Files.readAllBytes(filter)).test(hash));

        String probe = "probe {} --type {} --keys -";
        assertEquals("", Run.piped(key, probe, filter, type).ok());
        JsonNode found =
                Run.piped(key, probe + " --hash xxhash64 --json", filter, type).json();
        assertEquals(key, found.get("key").asText());
    }

    @Test
    void theFilterCanComeFromStandardInput() throws IOException {
        Run.of(BUILD_LONGS, keys, filter).ok();
        Run run = Run.piped(Files.readAllBytes(filter), "probe - --type long --keys {} --count --json", keys);
        assertEquals(KEYS, run.json().get("count").asLong());
        Run.of("probe - --type long --keys -").fails(2, "standard input");
    }

    @Test
    void noKeysMakeAnEmptyFilterOnRequest() throws IOException {
        Run.of(BUILD_LONGS + "--as-is", Files.createFile(folder.resolve("none")), filter)
                .ok();
        assertEquals(0, BloomFilter.readFrom(Files.readAllBytes(filter)).cardinality());
    }

    @Test
    void moreKeysThanPlannedDrawAWarning() {
        Run run = Run.of(BUILD_LONGS + "--items 10", keys, filter);
        assertEquals(0, run.status());
        assertTrue(run.err().contains("5,000 keys went into a filter sized for 10"), run.err());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--fpp 1|between 0 and 1",
                "--fpp NaN|between 0 and 1",
                "--items 0|--items",
                "--bits -64|--bits",
                "--bits 64 --fpp 0.1|give one",
                "--items 9000000000000000000|size",
                "--hash md5|xxhash64",
            })
    void wrongSizesAreWrongUsage(String options, String cause) {
        Run.of(BUILD_LONGS + options, keys, filter).fails(2, cause);
        assertFalse(Files.exists(filter));
    }

    @Test
    void keysThatDoNotSuitTheFormatAreRefused() {
        Run.of("build --format spark-v1 --type double --keys {} -o {}", keys, filter)
                .fails(2, "--hash xxhash64");
        Run.of("build --format orc --type long --hash xxhash64 --keys {} -o {}", keys, filter)
                .fails(2, "Spark");
        Run.piped("1", BUILD_LONGS, "-", filter).fails(2, "--items");
    }

    @Test
    void unusablePathsAreNamed() {
        Run.of(BUILD_LONGS, folder.resolve("missing"), filter).fails(1, "missing: no such file");
        Run.of(BUILD_LONGS, folder, filter).fails(1, "is a directory");
        Run.of(BUILD_LONGS, keys, folder).fails(1, "is a directory");
        Run.of(BUILD_LONGS, keys, folder.resolve("no/filter")).fails(1, "directory does not exist");
        Run.of(BUILD_LONGS, keys, keys).fails(2, "overwrite");
    }

    @Test
    void aBadKeyLeavesTheEarlierOutput() throws IOException {
        Files.writeString(filter, "earlier");
        Run.piped("1\n2\nthree", BUILD_LONGS + "--items 3", "-", filter).fails(1, "line 3");
        assertEquals("earlier", Files.readString(filter));
    }

    @Test
    void replacingKeepsLinksAndPermissions() throws IOException {
        Files.setPosixFilePermissions(Files.createFile(filter), PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), filter);
        Run.of(BUILD_LONGS, keys, link).ok();
        assertTrue(Files.isSymbolicLink(link));
        assertTrue(Files.size(filter) > 0);
        assertEquals("rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(filter)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark-v1", "spark-v2", "orc", "parquet"})
    void aFilterMustFillItsFile(String format) throws IOException {
        Run.of("build --format {} --type long --keys {} -o {}", format, keys, filter)
                .ok();
        byte[] whole = Files.readAllBytes(filter);
        for (int length : new int[] {1, 5, whole.length - 8, whole.length + 1}) {
            Files.write(filter, Arrays.copyOf(whole, length));
            Run.of("inspect {}", filter).fails(1, "my filter");
            Run.of("probe {} --type long --keys {} --format {}", filter, keys, format)
                    .fails(1, "my filter", "malformed");
        }
    }
}
