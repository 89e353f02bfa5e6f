package io.rowsieve.tests.pruning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.orc.OrcPruner;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.tests.support.Corpus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Files whose indexes are wrong or unusual, most of them from the real writers, judged by a full scan. */
@Tag("once")
class WritersCorpusTest {
    @Test
    void everyMatchIsKeptAndSoundIndexesStillServe() throws IOException {
        for (Map<String, String> line : Corpus.table("writers/expected.tsv")) {
            List<String> matching = Arrays.stream(line.get("matching_groups").split(",", -1))
                    .filter(group -> !group.equals("-"))
                    .toList();
            Path path = Corpus.path("writers/" + line.get("file"));
            try (PrunableFile file =
                    path.toString().endsWith(".orc") ? OrcPruner.open(path) : ParquetPruner.open(path)) {
                List<String> kept = kept(file, line);
                assertTrue(kept.containsAll(matching), line + " kept " + kept);
                if (line.get("check").equals("exactly")) {
                    assertEquals(matching, kept, line::toString);
                }
                assertTrue(kept(file.cautious(), line).containsAll(kept), "cautiously, " + line);
            }
        }
    }

    private static List<String> kept(PrunableFile file, Map<String, String> line) throws IOException {
        int[] groups = file.prune(RowPredicate.parse(line.get("predicate"))).keptGroups();
        return Arrays.stream(groups).mapToObj(Integer::toString).toList();
    }
}
