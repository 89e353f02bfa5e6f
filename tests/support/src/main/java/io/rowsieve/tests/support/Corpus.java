package io.rowsieve.tests.support;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Real files from other writers. A test that asks for one is skipped unless {@code -Drowsieve.corpus} is set. */
public final class Corpus {
    private Corpus() {}

    /** Returns the path of a file or folder, such as {@code "orc/expected.tsv"}. */
    public static Path path(String name) {
        String root = System.getProperty("rowsieve.corpus", "");
        assumeFalse(root.isBlank(), "no corpus: name its folder with -Drowsieve.corpus");
        return Path.of(root).resolve(name);
    }

    /** Returns the content of a file. */
    public static byte[] bytes(String name) {
        try {
            return Files.readAllBytes(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a set as the tables write it: {@code 0,2,5-8}, or {@code -} for none. */
    public static BitSet numbers(String list) {
        BitSet numbers = new BitSet();
        if (!list.equals("-")) {
            for (String run : list.split(",", -1)) {
                String[] ends = run.split("-", -1);
                numbers.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
            }
        }
        return numbers;
    }

    /** Returns the rows of a tab-separated file, each keyed by the names in its first line. */
    public static List<Map<String, String>> table(String name) {
        List<String> lines;
        try {
            lines = Files.readAllLines(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String[] columns = lines.get(0).split("\t", -1);
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split("\t", -1);
            Map<String, String> row = new LinkedHashMap<>();
            for (int i = 0; i < columns.length; i++) {
                row.put(columns[i], i < cells.length ? cells[i] : "");
            }
            rows.add(row);
        }
        assertFalse(rows.isEmpty(), name + " has no rows");
        return rows;
    }
}
