package io.rowsieve.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinFilterTest {
    private static final String BUILD = "build --format join --keys - -o {} --type ";
    private static final String PROBE = "probe {} --keys - --type ";

    private Path filter;

    @BeforeEach
    void nameTheFilter(@TempDir Path folder) {
        filter = folder.resolve("my filter");
    }

    @Test
    void denseIdsFromAPipeMakeAnExactFilterThatIntsCanProbe() throws IOException {
        JsonNode built =
                Run.piped("-5\n20\n40\n", BUILD + "long --json", filter).json();
        assertEquals(3, built.get("keys").asLong());
        assertEquals(Files.size(filter), built.get("bytes").asLong());
        assertEquals(
                List.of("40", "-5"),
                Run.piped("40\n21\n-5\n99\n", PROBE + "int", filter).lines());
        assertEquals(
                "{\"format\":\"join\",\"bytes\":88,\"form\":\"bitmap\",\"exact\":true,\"key_types\":[\"long\"],"
                        + "\"bits\":192,\"distinct_keys\":3,\"min\":-5,\"max\":40,\"false_positive_rate\":0.0,"
                        + "\"ranges\":[[[\"-5\",\"-5\"],[\"20\",\"20\"],[\"40\",\"40\"]]]}",
                Run.of("inspect {} --json", filter).ok().strip());
        assertTrue(Run.of("inspect {}", filter).ok().contains("bitmap"));
    }

    @Test
    void stringsGiveTheLibrarysBytesAndACapLosesNone() throws IOException {
        String[] keys = IntStream.range(0, 5000).mapToObj(i -> "clé " + i).toArray(String[]::new);
        String text = String.join("\n", keys);
        JsonNode built = Run.piped(text, BUILD + "string --json", filter).json();
        assertEquals("set", built.get("form").asText());
        assertEquals(5000, built.get("distinct_keys").asInt());
        assertTrue(Run.of("inspect {}", filter).ok().contains("'clé 0' to 'clé 999'"));
        assertTrue(built.get("min").isNull());
        assertArrayEquals(
                JoinFilter.builder(Allocator.heap())
                        .add(Keys.copyOf(keys))
                        .build()
                        .toByteArray(),
                Files.readAllBytes(filter));

        Run.piped(text, BUILD + "string --max-bytes 1000", filter).warns("raise --max-bytes");
        JsonNode capped = Run.of("inspect {} --json", filter).json();
        assertEquals(8 * 512, capped.get("bits").asInt());
        assertTrue(capped.get("distinct_keys").isNull());
        assertEquals(built.get("ranges"), capped.get("ranges"));
        assertEquals(List.of(keys), Run.piped(text, PROBE + "string", filter).lines());
    }

    @Test
    void theZerosAreOneKey() {
        Run.piped("-0.0\nnan", BUILD + "float", filter).ok();
        assertEquals(
                List.of("0", "NaN"),
                Run.piped("0\n1\nNaN", PROBE + "double", filter).lines());
    }

    @Test
    void noKeysStillHaveAType() {
        Run.piped("", BUILD + "long", filter).fails(1, "holds no keys");
        Run.piped("", BUILD + "long --as-is", filter).ok();
        assertEquals("0", Run.piped("1", PROBE + "long --count", filter).ok().strip());
        Run.piped("1", PROBE + "string", filter).fails(2, "--type string", "long");
    }

    @Test
    void keysOfAnotherKindAreRefused() throws IOException {
        Run.piped("1\n2", BUILD + "int", filter).ok();
        Run.piped("1", PROBE + "string", filter).fails(2, "--type string", "long");
        Run.piped("1", PROBE + "double", filter).fails(2, "--type double");
        Run.piped("1", PROBE + "long --hash xxhash64", filter).fails(2, "--hash is for Spark");

        Keys one = Keys.longs(new long[1]);
        Files.write(
                filter,
                JoinFilter.builder(Allocator.heap())
                        .add(Keys.of(one, one))
                        .build()
                        .toByteArray());
        Run.piped("1", PROBE + "long", filter).fails(2, "(long, long)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--items 9", "--fpp 0.1", "--bits 64", "--exact-size", "--hash xxhash64", "--max-bytes 7"})
    void optionsThatDoNotApplyAreRefused(String option) {
        Run.piped("1", BUILD + "long " + option, filter).fails(2, option.split(" ", -1)[0]);
        assertFalse(Files.exists(filter));
    }

    @Test
    void aCapIsForJoinFiltersAlone() {
        Run.piped("1", "build --format orc --type long --keys - --items 1 --max-bytes 64 -o {}", filter)
                .fails(2, "--max-bytes is for");
    }

    @Test
    void aDamagedFileIsRefused() throws IOException {
        String keys = IntStream.range(0, 99).mapToObj(String::valueOf).collect(Collectors.joining("\n"));
        Run.piped(keys, BUILD + "string", filter).ok();
        byte[] bytes = Files.readAllBytes(filter);
        bytes[100] ^= 1;
        Files.write(filter, bytes);
        Run.piped("1", PROBE + "string", filter).fails(1, "my filter", "checksum");
        Run.of("inspect {}", filter).fails(1, "checksum");
    }
}
