package io.rowsieve.orc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.tests.support.Advice;
import java.io.IOException;

/** Assertions about the first row group of a file. */
final class Verdicts {
    private Verdicts() {}

    static FileSelection prune(byte[] file, String sql) throws IOException {
        try (OrcPruner pruner = OrcPruner.wrap(Memory.wrap(file))) {
            return pruner.prune(RowPredicate.parse(sql));
        }
    }

    /** With the file's writers trusted, so that only their known faults keep rows. */
    static FileSelection pruneTrusting(byte[] file, String sql) throws IOException {
        try (OrcPruner pruner = OrcPruner.wrap(Memory.wrap(file))) {
            return Advice.follow(pruner, RowPredicate.parse(sql));
        }
    }

    static void assertKeeps(byte[] file, String... predicates) throws IOException {
        for (String sql : predicates) {
            assertEquals(null, prune(file, sql).skip(0).orElse(null), sql);
        }
    }

    static void assertSkips(byte[] file, String... predicates) throws IOException {
        for (String sql : predicates) {
            assertTrue(prune(file, sql).skip(0).isPresent(), sql);
        }
    }

    static void assertFilterSkips(byte[] file, String sql) throws IOException {
        assertEquals(
                Skip.Reason.BLOOM_FILTER,
                prune(file, sql).skip(0).map(Skip::reason).orElse(null),
                sql);
    }

    static void assertKeepsAndSays(byte[] file, String sql, String note) throws IOException {
        assertKeeps(file, sql);
        String notes = prune(file, sql).notes().toString();
        assertTrue(notes.contains(note), notes);
    }
}
