package io.rowsieve.parquet;

import static io.rowsieve.predicate.MissingColumns.ERROR;
import static io.rowsieve.predicate.MissingColumns.NULL;
import static io.rowsieve.predicate.MissingColumns.UNKNOWN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.predicate.MissingColumns;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Field ids, and columns that a file lacks. */
@Tag("once")
class ParquetColumnsTest {
    private static final byte[] FILE = ParquetFiles.write(
            "required int32 a = 2; optional group s = 3 { required int32 b = 1; }"
                    + " optional group tags (LIST) = 4 { repeated group list { required int32 element = 5; } }",
            1,
            1,
            options -> {},
            (row, i) -> row.append("a", 10).addGroup("s").append("b", 20));

    /** The same, and a column {@code c} that is null. */
    private static final byte[] NEWER = ParquetFiles.write(
            "required int32 a; optional binary c (STRING);", 1, 1, options -> {}, (row, i) -> row.append("a", 10));

    private static boolean keeps(byte[] file, MissingColumns missing, String sql) throws IOException {
        try (ParquetPruner pruner = ParquetPruner.wrap(Memory.wrap(file)).missingColumns(missing)) {
            return pruner.prune(RowPredicate.parse(sql)).rowsToRead() > 0;
        }
    }

    @Test
    void aFieldIdFindsItsColumnWhateverTheNameAndPlace() throws IOException {
        assertTrue(keeps(FILE, ERROR, "#2 = 10 AND #1 = 20"));
        assertFalse(keeps(FILE, ERROR, "#1 = 10 OR #2 = 20"));
        assertFalse(keeps(FILE, NULL, "#6 = 1"));
        assertThrows(IllegalArgumentException.class, () -> keeps(FILE, ERROR, "#6 = 1"));
        assertTrue(keeps(NEWER, NULL, "#6 = 1"), "it has no ids");

        byte[] twins =
                ParquetFiles.editFooter(FILE, footer -> footer.schema.get(1).setField_id(1));
        assertThrows(IllegalArgumentException.class, () -> keeps(twins, UNKNOWN, "#1 = 10"));
        assertTrue(keeps(twins, NULL, "#6 = 1"), "its ids mean nothing");
    }

    @Test
    void aMissingColumnIsJudgedAsARealColumnOfNullsIs() throws IOException {
        int kept = 0;
        for (String term : List.of(
                "c IS NULL",
                "c = 'a'",
                "c < 'a'",
                "c <=> 'a'",
                "c <=> NULL",
                "c = NULL",
                "c IN ('a', NULL)",
                "c LIKE 'a%'",
                "c IN KEYS (1)")) {
            for (String sql : List.of(term, "NOT " + term)) {
                assertEquals(keeps(NEWER, ERROR, sql), keeps(FILE, NULL, sql), sql);
                kept += keeps(FILE, NULL, sql) ? 1 : 0;
                assertTrue(keeps(FILE, UNKNOWN, sql), sql);
                assertFalse(keeps(FILE, UNKNOWN, sql + " AND a = 11"), sql);
            }
        }
        assertEquals(3, kept);
    }

    @Test
    void whatLiesInsideAListIsNotMissing() throws IOException {
        assertTrue(keeps(FILE, NULL, "#5 = 1"));
        assertTrue(keeps(FILE, NULL, "TAGS.list.element = 1"));
        assertFalse(keeps(FILE, NULL, "s.c = 1"));
    }
}
