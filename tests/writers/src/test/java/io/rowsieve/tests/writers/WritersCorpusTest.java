package io.rowsieve.tests.writers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.orc.OrcPruner;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.tests.support.Advice;
import io.rowsieve.tests.support.Corpus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Files whose indexes are wrong or unusual, most of them from the real writers, judged by a full scan. Each is pruned
 * at the defaults, cautiously, and with its writers trusted.
 */
class WritersCorpusTest {
    private interface Judge {
        void judge(Map<String, String> line, List<FileSelection> selections);
    }

    @TestFactory
    Stream<DynamicTest> everyMatchingGroupIsKeptAndSoundIndexesStillServe() {
        return eachLine("writers", (line, selections) -> {
            BitSet matching = Corpus.numbers(line.get("matching_groups"));
            selections.forEach(selection -> assertHolds(groups(selection), matching));
            if (line.get("check").equals("exactly")) {
                assertEquals(matching, groups(selections.get(0)));
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> everyMatchingRowIsKeptAndSoundIndexesStillServe() {
        return eachLine("rows", (line, selections) -> {
            selections.forEach(selection -> assertHolds(rows(selection), Corpus.numbers(line.get("matching_rows"))));
            if (line.get("check").equals("prunes")) {
                FileSelection left = selections.get(0);
                long all = left.rowGroups().get(left.rowGroups().size() - 1).end();
                assertTrue(left.rowsToRead() < all, left.notes()::toString);
            }
        });
    }

    private static Stream<DynamicTest> eachLine(String folder, Judge judge) {
        return Corpus.table(folder + "/expected.tsv").stream()
                .map(line -> DynamicTest.dynamicTest(line.get("file") + ": " + line.get("predicate"), () -> {
                    Path path = Corpus.path(folder + "/" + line.get("file"));
                    RowPredicate predicate = RowPredicate.parse(line.get("predicate"));
                    try (PrunableFile file = open(path);
                            PrunableFile again = open(path)) {
                        judge.judge(
                                line,
                                List.of(
                                        file.prune(predicate),
                                        file.cautious().prune(predicate),
                                        Advice.follow(again, predicate)));
                    }
                }));
    }

    private static PrunableFile open(Path path) throws IOException {
        return path.toString().endsWith(".orc") ? OrcPruner.open(path) : ParquetPruner.open(path);
    }

    private static void assertHolds(BitSet kept, BitSet matching) {
        matching.stream().forEach(number -> assertTrue(kept.get(number), () -> "lost " + number + ", kept " + kept));
    }

    private static BitSet groups(FileSelection selection) {
        BitSet groups = new BitSet();
        Arrays.stream(selection.keptGroups()).forEach(groups::set);
        return groups;
    }

    private static BitSet rows(FileSelection selection) {
        BitSet rows = new BitSet();
        selection.rowRanges().forEach(range -> rows.set((int) range.start(), (int) range.end()));
        return rows;
    }
}
