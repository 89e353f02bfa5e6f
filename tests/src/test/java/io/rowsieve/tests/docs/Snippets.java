package io.rowsieve.tests.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares the Java blocks of a project's Markdown pages with the marked regions of its sources. */
final class Snippets {
    private static final Pattern BEGIN = Pattern.compile("// docs:begin (\\S+)");
    private static final Pattern REFERENCE = Pattern.compile("<!-- snippet: (\\S+) -->");

    private final Path root;
    private final Map<String, List<String>> regions = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    Snippets(Path root) throws IOException {
        this.root = root;
        for (Path source : ProjectFiles.endingIn(root, ".java")) {
            readRegions(source);
        }
        for (Path page : ProjectFiles.endingIn(root, ".md")) {
            checkBlocks(page);
        }
    }

    Set<String> names() {
        return regions.keySet();
    }

    List<String> problems() {
        return problems;
    }

    private void readRegions(Path source) throws IOException {
        List<String> lines = strippedLines(source);
        for (int at = 0; at < lines.size(); at++) {
            Matcher begin = BEGIN.matcher(lines.get(at));
            if (begin.matches() && regions.put(begin.group(1), after(source, lines, at, "// docs:end")) != null) {
                report(source, at, "the name " + begin.group(1) + " is used twice");
            }
        }
    }

    private void checkBlocks(Path page) throws IOException {
        List<String> lines = strippedLines(page);
        for (int at = 0; at < lines.size(); at++) {
            if (!lines.get(at).matches("```+ *java\\b.*")) {
                continue;
            }
            Matcher reference = REFERENCE.matcher(at == 0 ? "" : lines.get(at - 1));
            if (!reference.matches()) {
                report(page, at, "a java block needs <!-- snippet: NAME --> on the line before it");
                continue;
            }
            List<String> region = regions.get(reference.group(1));
            if (region == null) {
                report(page, at, "no source has a region named " + reference.group(1));
            } else if (!region.equals(after(page, lines, at, "```"))) {
                report(page, at, "the block differs from its source, which is:\n" + String.join("\n", region));
            }
        }
    }

    /** Returns the lines between the one at {@code start} and the next {@code end}. */
    private List<String> after(Path file, List<String> lines, int start, String end) {
        List<String> rest = lines.subList(start + 1, lines.size());
        if (!rest.contains(end)) {
            report(file, start, "no " + end + " follows");
            return rest;
        }
        return rest.subList(0, rest.indexOf(end));
    }

    private void report(Path file, int lineIndex, String problem) {
        problems.add(root.relativize(file) + ":" + (lineIndex + 1) + ": " + problem);
    }

    private static List<String> strippedLines(Path file) throws IOException {
        return Files.readAllLines(file).stream().map(String::strip).toList();
    }
}
