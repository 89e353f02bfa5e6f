package io.rowsieve.tests.docs;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.predicate.internal.trust.Check;
import io.rowsieve.predicate.internal.trust.Fault;
import io.rowsieve.predicate.internal.trust.Writers;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The manual's tables of writers are made from the pruners' own. {@code -Drowsieve.docs.write} rewrites them. */
@Tag("once")
class TrustPageTest {
    private static final Path PAGE = Path.of("../docs/trust.md");

    @ParameterizedTest
    @CsvSource({
        "orc, CHECKED",
        "orc, FAULTS",
        "parquet, CHECKED",
        "parquet, FAULTS",
        "parquet, ORDERED_WITHOUT_SAYING",
        "parquet, NAN_IN_MAXIMUM"
    })
    void theTableIsTheOneInTheCode(String format, String name) throws IOException, ReflectiveOperationException {
        Field field = Class.forName("io.rowsieve." + format + ".KnownWriters").getDeclaredField(name);
        field.setAccessible(true);
        String table = render((List<?>) field.get(null));

        String page = Files.readString(PAGE).replace("\r\n", "\n");
        String marker = "<!-- table: " + format + " " + name + " -->\n";
        assertTrue(page.contains(marker), marker);
        int start = page.indexOf(marker) + marker.length();
        int end = page.indexOf("<!-- end -->", start);
        if (Boolean.getBoolean("rowsieve.docs.write")) {
            Files.writeString(PAGE, page.substring(0, start) + table + page.substring(end));
        } else {
            assertEquals(table, page.substring(start, end), "run this test with -Drowsieve.docs.write");
        }
    }

    private static String render(List<?> rows) {
        List<String> headings = rows.get(0) instanceof Fault
                ? List.of("Writer", "Versions", "Columns", "Not believed", "Because", "Report")
                : rows.get(0) instanceof Check
                        ? List.of("Writer", "Versions", "Columns", "Believed")
                        : List.of("Writer", "Versions");
        return line(headings)
                + "|---".repeat(headings.size()) + "|\n"
                + rows.stream().map(row -> line(cells(row))).collect(joining());
    }

    private static List<String> cells(Object row) {
        if (row instanceof Fault<?, ?> fault) {
            return List.of(
                    fault.writers().names(),
                    fault.writers().releases().text(),
                    fault.columns().name(),
                    words(fault.claims()),
                    fault.cause(),
                    fault.report());
        }
        if (row instanceof Check<?, ?> check) {
            return List.of(
                    check.writers().names(),
                    check.writers().releases().text(),
                    check.columns().name(),
                    words(check.claims()));
        }
        Writers writers = (Writers) row;
        return List.of(writers.names(), writers.releases().text());
    }

    private static String words(List<?> claims) {
        return claims.stream().map(Object::toString).collect(joining("; "));
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
