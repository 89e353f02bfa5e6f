package io.rowsieve.orc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.tests.support.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real files of many writers, judged by a full scan and measured against what orc-core keeps. */
class OrcCorpusTest {
    /** The files that are pruned only on the caller's word. */
    private static final Map<String, String> UNCHECKED = Map.of(
            "orc_split_elim.orc", "unnamed",
            "orc-file-no-double-statistic.orc", "unnamed",
            "orc-file-presto-string.orc", "Presto");

    private Path folder;

    @BeforeEach
    void findCorpus() {
        String corpus = System.getProperty("rowsieve.corpus", "");
        assumeFalse(corpus.isBlank(), "set -Drowsieve.corpus to the folder of real files");
        folder = Path.of(corpus, "orc");
    }

    @Test
    void keepsEveryMatchAndNoMoreThanOrcCore() throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve("expected.tsv"));
        assertTrue(lines.size() > 100);
        List<String> faults = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String[] fields = line.split("\t", -1);
            try (OrcPruner file = OrcPruner.open(folder.resolve(fields[0]))) {
                if (UNCHECKED.containsKey(fields[0])) {
                    file.trustWriter(UNCHECKED.get(fields[0]));
                }
                FileSelection selection = file.prune(RowPredicate.parse(fields[1]));
                BitSet kept = new BitSet();
                Arrays.stream(selection.keptGroups()).forEach(kept::set);
                BitSet lost = Corpus.numbers(fields[3]);
                lost.andNot(kept);
                kept.andNot(allowed(fields));
                if (!lost.isEmpty() || !kept.isEmpty()) {
                    faults.add(line + ": lost " + lost + ", needlessly kept " + kept + ", " + selection.notes());
                }
            }
        }
        assertEquals("", String.join("\n", faults));
    }

    /** What orc-core keeps, or more where it believes an index that is known to be unsafe. */
    private static BitSet allowed(String[] fields) {
        String file = fields[0];
        String predicate = fields[1];
        if (file.equals("over1k_bloom.orc")) {
            return Corpus.numbers(fields[5]);
        }
        if (file.equals("orc_split_elim.orc") && predicate.contains("subtype")) {
            // A double, from a writer that cannot be told from cuDF.
            return Corpus.numbers("0-4");
        }
        if (file.equals("hive2_pre_gregorian.orc") && predicate.contains("1582-10-04")) {
            return Corpus.numbers("0");
        }
        if (file.equals("orc_split_elim_cpp.orc") && predicate.equals("ts = TIMESTAMP '1969-12-31 16:04:11'")) {
            // One second past the maximum, which the C++ writer is not held to before 1970.
            return Corpus.numbers("0-2");
        }
        return Corpus.numbers(fields[4]);
    }

    @Test
    void filtersThatDenyStoredValuesAreNamed() throws IOException {
        Verdicts.assertKeepsAndSays(read("made-cpp-tinyint.orc"), "x = 1", "tinyint");
        Verdicts.assertKeepsAndSays(read("bad_bloom_filter_1.6.11.orc"), "id = 0", "C++");
        Verdicts.assertKeepsAndSays(read("over1k_bloom.orc"), "_col0 = 60", "Bloom filters of _col0 are ignored");
    }

    private byte[] read(String name) throws IOException {
        return Files.readAllBytes(folder.resolve(name));
    }
}
