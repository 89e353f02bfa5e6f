package io.rowsieve.orc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.predicate.MissingColumns;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Field ids, and columns that a file lacks. */
@Tag("once")
class OrcColumnsTest {
    private static Table oneAndTwo(String fields) {
        return new Table(fields).stripe(List.<Object[]>of(new Object[] {1, 2}));
    }

    private static boolean keeps(byte[] file, MissingColumns missing, String sql) throws IOException {
        try (OrcPruner pruner = OrcPruner.wrap(Memory.wrap(file)).missingColumns(missing)) {
            return pruner.prune(RowPredicate.parse(sql)).rowsToRead() > 0;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"iceberg.id", "paimon.id"})
    void aFieldIdFindsItsColumnWhateverTheNameAndPlace(String key) throws IOException {
        byte[] file = oneAndTwo("a:int,b:int")
                .withAttribute("a", key, "2")
                .withAttribute("b", key, "1")
                .write();
        Verdicts.assertKeeps(file, "#2 = 1", "#1 = 2");
        Verdicts.assertSkips(file, "#1 = 1", "#2 = 2");
        assertEquals(false, keeps(file, MissingColumns.NULL, "#3 = 1"));
        assertEquals(true, keeps(file, MissingColumns.UNKNOWN, "#3 = 1"));
        assertThrows(IllegalArgumentException.class, () -> keeps(file, MissingColumns.ERROR, "#3 = 1"));
    }

    @Test
    void aColumnWithoutAnIdMayBeAnyField() throws IOException {
        byte[] none = oneAndTwo("a:int,b:int").write();
        byte[] some = oneAndTwo("a:int,b:int")
                .withAttribute("a", "iceberg.id", "1")
                .withAttribute("b", "iceberg.id", "two")
                .write();
        assertTrue(keeps(none, MissingColumns.NULL, "#2 = 2"));
        assertTrue(keeps(some, MissingColumns.NULL, "#2 = 2"));
        assertTrue(assertThrows(IllegalArgumentException.class, () -> keeps(none, MissingColumns.ERROR, "#2 = 2"))
                .getMessage()
                .contains("the file has no field ids"));
    }

    @Test
    void hivesOwnNamesDoNotShowThatAColumnIsMissing() throws IOException {
        assertEquals(false, keeps(oneAndTwo("a:int,b:int").write(), MissingColumns.NULL, "id = 1"));
        assertTrue(keeps(oneAndTwo("_col1:int,_col2:int").write(), MissingColumns.NULL, "id = 1"));
        assertTrue(keeps(oneAndTwo("operation:int,originaltransaction:int").write(), MissingColumns.NULL, "id = 1"));
    }
}
