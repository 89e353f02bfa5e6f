package io.rowsieve.orc;

import static io.rowsieve.predicate.RowPredicate.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import io.rowsieve.tests.support.Literals;
import io.rowsieve.tests.support.OrcScan;
import io.rowsieve.tests.support.Store;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tables written by orc-core, with orc-core's full scan as the judge. */
class OrcPruningPropertiesTest {
    private static final int DISTINCT_ROWS_IN_A_GROUP = 5;

    @Property(tries = 30, seed = "5", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void noMatchingRowIsLost(@ForAll long seed, @ForAll CompressionKind codec, @ForAll boolean proleptic)
            throws IOException {
        RandomTable random = new RandomTable(new Random(seed));
        byte[] file = random.table()
                .with(options -> options.compress(codec).setProlepticGregorian(proleptic))
                .write();
        List<Map<String, Object>> rows = OrcScan.rows(file);
        Set<Skip.Reason> reasons = EnumSet.noneOf(Skip.Reason.class);
        int matchingGroups = 0;
        try (OrcPruner pruner = OrcPruner.wrap(Memory.wrap(file)).cacheIndexes(seed % 2 == 0 ? 0 : 1 << 20)) {
            assertEquals(rows.size(), pruner.rowCount());
            for (int i = 0; i < 400; i++) {
                RowPredicate predicate = random.predicate(i % 4);
                FileSelection selection = pruner.prune(predicate);
                if (i % 8 < 4 && i < 100) {
                    assertSameOnAWorker(file, predicate, selection);
                }
                for (int group = 0; group < pruner.rowGroups().size(); group++) {
                    long first = pruner.rowGroups().get(group).start();
                    if (selection.matchingRanges().stream().anyMatch(r -> r.start() <= first && first < r.end())) {
                        matchingGroups++;
                        boolean allMatch = rows
                                .subList((int) first, (int)
                                        pruner.rowGroups().get(group).end())
                                .stream()
                                .limit(DISTINCT_ROWS_IN_A_GROUP)
                                .allMatch(row -> FullScan.surelyMatches(predicate, row));
                        assertTrue(allMatch, () -> predicate + " is said to match from row " + first);
                    }
                    Skip skip = selection.skip(group).orElse(null);
                    if (skip != null) {
                        reasons.add(skip.reason());
                        RowRange range = pruner.rowGroups().get(group);
                        boolean matches = rows.subList((int) range.start(), (int) range.end()).stream()
                                .limit(DISTINCT_ROWS_IN_A_GROUP)
                                .anyMatch(row -> FullScan.matches(predicate, row));
                        assertFalse(matches, () -> predicate + " lost " + range + " to the " + skip);
                    }
                }
            }
        }
        assertTrue(matchingGroups > 50, "all rows matched in only " + matchingGroups + " groups");
        assertTrue(reasons.containsAll(
                Set.of(Skip.Reason.FILE_STATISTICS, Skip.Reason.STRIPE_STATISTICS, Skip.Reason.BLOOM_FILTER)));
    }

    /** A worker gets the predicate as text, and reads from a store. */
    private static void assertSameOnAWorker(byte[] file, RowPredicate predicate, FileSelection expected)
            throws IOException {
        Store store = new Store(file);
        try (OrcPruner worker = OrcPruner.wrap(store)) {
            assertEquals(
                    expected.rowRanges(),
                    worker.prune(RowPredicate.parse(predicate.toString())).rowRanges(),
                    predicate::toString);
            assertTrue(store.rounds() <= 5, predicate::toString);
        }
    }

    private record Typed(String type, IntFunction<Object> value) {}

    private static final List<Typed> FILTERED_TYPES = List.of(
            new Typed("tinyint", n -> BigDecimal.valueOf(n - 50L)),
            new Typed("smallint", n -> BigDecimal.valueOf(n - 50L)),
            new Typed("int", n -> BigDecimal.valueOf(n - 50L)),
            new Typed("bigint", n -> BigDecimal.valueOf((n - 50L) << 40)),
            new Typed("float", n -> (double) (n * 0.1f)),
            new Typed("double", n -> n * 0.1),
            new Typed("string", n -> ("é" + (100 + n)).getBytes(UTF_8)),
            new Typed("varchar(9)", n -> ("é" + (100 + n)).getBytes(UTF_8)),
            new Typed("char(9)", n -> ("é" + (100 + n)).getBytes(UTF_8)),
            new Typed("binary", n -> new byte[] {(byte) (n + 100)}),
            new Typed("decimal(9,2)", n -> BigDecimal.valueOf(n * 50L - 2_500, 2)),
            new Typed("decimal(30,4)", n -> new BigDecimal(n + "e20")),
            new Typed("date", n -> LocalDate.ofEpochDay(n - 50L)),
            new Typed("timestamp", n -> LocalDateTime.of(2020, 1, 1, 0, 0).plusNanos(n * 1_000_001L)),
            new Typed("timestamp with local time zone", n -> LocalDateTime.of(1901 + n, 1, 1, 0, 0)));

    /** Every group holds 0 and 99, so that bounds rule nothing out, and one value of its own. */
    @ParameterizedTest
    @EnumSource(CompressionKind.class)
    void filtersAloneFindTheOneGroupThatHoldsAValue(CompressionKind codec) throws IOException {
        int groups = 4;
        List<String> names = IntStream.range(0, FILTERED_TYPES.size())
                .mapToObj(i -> "c" + i + ":" + FILTERED_TYPES.get(i).type())
                .toList();
        List<Object[]> written = IntStream.range(0, groups * Table.STRIDE)
                .map(row -> row % 100 == 7 ? 10 + row / Table.STRIDE : row % 2 * 99)
                .mapToObj(n ->
                        FILTERED_TYPES.stream().map(t -> t.value().apply(n)).toArray())
                .toList();
        byte[] file = new Table(String.join(",", names))
                .with(options -> options.compress(codec).bufferSize(1_000).enforceBufferSize())
                .stripe(written.subList(0, 3 * Table.STRIDE))
                .stripe(written.subList(3 * Table.STRIDE, written.size()))
                .write();
        List<Map<String, Object>> rows = OrcScan.rows(file);
        try (OrcPruner pruner = OrcPruner.wrap(Memory.wrap(file))) {
            for (int c = 0; c < names.size(); c++) {
                for (int holder = 0; holder <= groups; holder++) {
                    Object value = FILTERED_TYPES.get(c).value().apply(10 + holder);
                    RowPredicate predicate = column("c" + c).equalTo(Literals.of(value));
                    FileSelection selection = pruner.prune(predicate);
                    assertEquals(List.of(), selection.notes());
                    for (int group = 0; group < groups; group++) {
                        Skip expected = group == holder ? null : new Skip(Skip.Reason.BLOOM_FILTER, List.of("c" + c));
                        assertEquals(expected, selection.skip(group).orElse(null), names.get(c));
                    }
                    long found = selection.rowRanges().stream()
                            .flatMap(range -> rows.subList((int) range.start(), (int) range.end()).stream())
                            .filter(row -> FullScan.matches(predicate, row))
                            .count();
                    assertEquals(holder < groups ? Table.STRIDE / 100 : 0, found, names.get(c));
                }
            }
        }
    }
}
