package io.rowsieve.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.orc.OrcPruner;
import io.rowsieve.predicate.MissingColumns;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;

/** Parses text as a predicate, prints it and parses that, and prunes a file of every type by both. */
public final class PredicateFuzzer {
    private static final byte[] FILE = OrcFuzzer.write(OrcFuzzer.EVERY_TYPE, CompressionKind.NONE);

    private PredicateFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        try (OrcPruner file = OrcPruner.wrap(Memory.wrap(FILE))) {
            RowPredicate predicate = RowPredicate.parse(new String(data, UTF_8));
            file.missingColumns(List.of(MissingColumns.values()).get(data.length % 3))
                    .prune(predicate.negate());
            assertSurvivesPrinting(file, predicate);
        } catch (IllegalArgumentException e) {
            // The JDK throws this type too, so only our own refusals pass.
            if (Stream.of("bad predicate: ", "unknown column ", "the predicate is nested")
                    .noneMatch(String.valueOf(e.getMessage())::startsWith)) {
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void assertSurvivesPrinting(OrcPruner file, RowPredicate predicate) throws IOException {
        RowPredicate sent;
        try {
            sent = RowPredicate.parse(predicate.toString());
        } catch (IllegalArgumentException e) {
            // A NOT in front of its condition takes a level that "<>" does not.
            if (String.valueOf(e.getMessage()).contains("nested deeper")) {
                return;
            }
            throw new AssertionError(predicate + " does not parse", e);
        }
        if (!sent.toString().equals(predicate.toString())
                || !file.prune(sent).rowRanges().equals(file.prune(predicate).rowRanges())) {
            throw new AssertionError(predicate + " came back as " + sent);
        }
    }

    public static List<byte[]> seeds() {
        JoinFilter join = JoinFilter.builder(Allocator.heap())
                .add(Keys.ints(new int[] {0, 5}))
                .build();
        return Stream.of(
                        "i = 0 AND NOT (f < 1.5e-3 OR d >= -Infinity)",
                        "t IN ('a', 'it''s', NULL) or c <> 'é' or y <=> X'00ff'",
                        "m NOT BETWEEN -0.005 AND 99999999999999999999 AND b != true",
                        "day > DATE '1500-03-02' AND ts = TIMESTAMP '1970-01-01 00:00:00.000000001'",
                        "s.\"a\" IS NOT NULL OR L is null OR 5 <= i OR ts < TIMESTAMP '2020-01-01T01:02+03:00'",
                        "t LIKE 'a!%%' ESCAPE '!' OR c NOT LIKE 'é_' AND NOT UNKNOWN OR #1 IS DISTINCT FROM DOUBLE '1' OR TRUE",
                        "day IN KEYS (0, NULL) OR ts IN KEYS (-1) AS TIMESTAMP 6",
                        RowPredicate.column("m").inDecimals(join, 2).toString(),
                        "d IN (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, NaN)")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }
}
