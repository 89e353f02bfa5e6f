package io.rowsieve.tests.writers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.rowsieve.predicate.PrunableFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Checks the writers of the files under {@code -Dsurvey.folder}, and prints which of their indexes served for each type.
 * Those in {@code -Dsurvey.trust}, a list with commas, are believed although they are not yet listed.
 */
class WriterSurvey {
    @Test
    void noRowIsLost() throws IOException {
        List<String> trusted = List.of(System.getProperty("survey.trust", "").split(",", -1));
        Map<String, Findings> survey = new TreeMap<>();
        List<String> lost = new ArrayList<>();
        for (Path path : files()) {
            byte[] bytes = Files.readAllBytes(path);
            try (PrunableFile file = Findings.open(bytes)) {
                String writer = file.writer().replaceAll(" *\\(build.*", "");
                Findings.of(bytes, trusted).forEach((column, findings) -> {
                    survey.computeIfAbsent(writer + "\t" + column.type(), key -> new Findings())
                            .add(findings);
                    findings.lost().stream().limit(1).forEach(loss -> lost.add(path + ": " + loss));
                });
            } catch (IOException | RuntimeException e) {
                System.out.printf("%s cannot be judged: %.200s%n", path, e);
            }
        }
        survey.forEach((key, found) ->
                System.out.printf("%s\t%d lost\t%s\t%s%n", key, found.lost().size(), found.used(), found.notes()));
        assertFalse(survey.isEmpty(), "no file was judged");
        assertEquals("", String.join("\n", lost));
    }

    private static List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(Path.of(System.getProperty("survey.folder")))) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
