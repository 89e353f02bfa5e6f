package io.rowsieve.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code prune --missing null} on files under {@code name=value} folders. */
class PrunePartitionsTest {
    private static final String ALL = "[0,1]";

    @TempDir
    Path table;

    private Path fileIn(String folders) throws IOException {
        return Upstream.pagedParquet(
                Files.createDirectories(table.resolve(folders)).resolve("part.parquet"));
    }

    private static String kept(Path path, String predicate) throws IOException {
        Run run = Run.of("prune {} --missing null --json --where {}", path, predicate);
        assertEquals(0, run.status(), run.err());
        return new Run(0, run.out(), "").json().get("keep").toString();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "zone=north|zone = 'north'",
                "zone=north|zone IS NOT NULL",
                "zone=north|NOT (zone IN ('south') OR zone LIKE 'w%')",
                "zone=north/day=1/bucket|ZONE = 'north' AND day BETWEEN 1 AND 2",
                "ZONE=a=b|zone = 'a=b'",
                "zone=__HIVE_DEFAULT_PARTITION__|zone IS NULL",
                "zone=__HIVE_DEFAULT_PARTITION__|zone = ''",
                "time%3Azone=1|\"time:zone\" = 1",
                "a%3Db+c=1|\"a=b+c\" = 1",
                "time+zone=1|\"time zone\" = 1",
                "rate%=1|\"rate%\" = 1",
                "place.zone=1|place.zone = 1",
                "added=2|added = 2",
            })
    void aFoldersColumnRulesNothingOut(String folders, String predicate) throws IOException {
        Path file = fileIn(folders);
        for (Path named : List.of(table, file.getParent(), file)) {
            assertEquals(ALL, kept(named, predicate), named.toString());
        }
    }

    @Test
    void otherColumnsStillPrune() throws IOException {
        fileIn("zone=north");
        assertEquals("[0]", kept(table, "zone = 'north' AND id = 4"));
        assertEquals("[]", kept(table, "zone = 'north' AND absent = 1"));
    }

    @Test
    void aFolderCountsOnEitherSideOfALink() throws IOException {
        Path file = fileIn("zone=north");
        Path link = Files.createSymbolicLink(table.resolve("day=1"), file.getParent());
        assertEquals(ALL, kept(link, "zone = 'north' AND day = 1"));
    }

    @Test
    void aFieldIdMayBeAFoldersColumn() throws IOException {
        Path partitioned = Files.createDirectory(table.resolve("zone=north")).resolve("part.parquet");
        Path alone = Upstream.parquetWithIds(table.resolve("part.parquet"));
        assertEquals("[]", kept(alone, "#2 = 'north'"));
        assertEquals("[0]", kept(Files.copy(alone, partitioned), "#2 = 'north'"));
        assertEquals("[]", kept(partitioned, "#1 = 5"));
    }
}
