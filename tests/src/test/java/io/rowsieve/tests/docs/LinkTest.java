package io.rowsieve.tests.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every link of the manual leads somewhere, and so does every mention of the manual in the sources. */
@Tag("once")
class LinkTest {
    /** Written out before a page's name, it would make this file mention a page that the real manual lacks. */
    private static final String DOCS = "docs/";

    private static final String HEADINGS =
            "# Title\n## A join's `keys`, 2.0\n## Again\n## Again\n```sh\n# comment\n```\n";

    @TempDir
    Path project;

    @BeforeEach
    void writeAManual() throws IOException {
        write("README.md", "# Start\n\n| Page |\n|---|\n| [page](" + DOCS + "page.md) |\n");
        write(DOCS + "page.md", HEADINGS);
    }

    @Test
    void everyLinkOfThisProjectResolves() throws IOException {
        Links links = new Links(Path.of("..").toAbsolutePath().normalize());
        assertEquals("", String.join("\n", links.problems()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[a](#a-joins-keys-20)",
                "[a](page.md#again-1)",
                "[a](../README.md#start)",
                "[a](/README.md)",
                "[a](../docs)",
                "[a](https://example.org/gone.md#gone)",
                "`[a](gone.md)`"
            })
    void aSoundLinkPasses(String text) throws IOException {
        write(DOCS + "page.md", HEADINGS + text);
        assertEquals(List.of(), new Links(project).problems());
    }

    @ParameterizedTest
    @CsvSource({
        "[a](gone.md), gone.md leads to no file",
        "![a](gone.svg), gone.svg leads to no file",
        "[a](README.md), README.md leads to no file",
        "[a](../..), ../.. leads to no file",
        "'[a]\n\n[a]: gone.md', gone.md leads to no file",
        "'| A |\n|---|\n| [a](gone.md) |', gone.md leads to no file",
        "[a](#gone), #gone leads to no heading",
        "[a](#Title), #Title leads to no heading",
        "[a](#again-2), #again-2 leads to no heading",
        "[a](#comment), #comment leads to no heading",
        "[a](../README.md#title), ../README.md#title leads to no heading"
    })
    void aBrokenLinkIsReported(String text, String problem) throws IOException {
        write(DOCS + "page.md", HEADINGS + text);
        assertReported(DOCS + "page.md", problem);
    }

    @ParameterizedTest
    @ValueSource(strings = {"src/Main.java", ".ci/run"})
    void aMentionInASourceIsFollowed(String source) throws IOException {
        write(source, "See " + DOCS + "page.md#again, or https://example.org/" + DOCS + "gone.md.");
        assertEquals(List.of(), new Links(project).problems());
        write(source, "See " + DOCS + "gone.md.");
        assertReported(source, DOCS + "gone.md leads to no file");
        write(source, "See ../" + DOCS + "page.md#gone.");
        assertReported(source, DOCS + "page.md#gone leads to no heading");
    }

    @Test
    void aPageThatTheReadmesTableLacksIsReported() throws IOException {
        write("README.md", "Only [the prose](" + DOCS + "page.md) has it.");
        assertReported(DOCS + "page.md", "no table of the README lists it");
    }

    private void assertReported(String file, String problem) throws IOException {
        assertEquals(List.of(Path.of(file) + ": " + problem), new Links(project).problems());
    }

    private void write(String name, String text) throws IOException {
        Path file = project.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
