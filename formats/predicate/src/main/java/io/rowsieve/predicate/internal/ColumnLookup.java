package io.rowsieve.predicate.internal;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the columns that predicates name in one file. Its indexes are built when first needed. For one thread. */
public final class ColumnLookup {
    private static final int SUGGESTIONS = 5;
    private static final int COMPARED_CHARACTERS = 48;

    private final List<Column> columns;
    private final Map<String, List<Column>> byName = new HashMap<>();
    private final Map<String, List<Column>> byNameInAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** The list must not change. */
    public ColumnLookup(List<Column> columns) {
        this.columns = columns;
    }

    /** Matches by path, or else by dotted name, or else by that in any letter case. */
    Column find(ColumnRef wanted) {
        String name = wanted.toString();
        List<Column> matches = named(name, byName);
        if (matches.size() > 1) {
            List<Column> samePath = matches.stream()
                    .filter(column -> column.path().equals(wanted.path()))
                    .toList();
            matches = samePath.isEmpty() ? matches : samePath;
        } else if (matches.isEmpty()) {
            matches = named(name, byNameInAnyCase);
        }
        if (matches.size() == 1) {
            return matches.get(0);
        }
        if (matches.size() > 1) {
            throw new IllegalArgumentException(
                    "the column " + name + " is ambiguous; it could be " + nearest(matches, name));
        }
        throw new IllegalArgumentException("unknown column " + name
                + (columns.isEmpty() ? "; the file has no columns" : "; the nearest are " + nearest(columns, name)));
    }

    private List<Column> named(String name, Map<String, List<Column>> index) {
        if (index.isEmpty()) {
            for (Column column : columns) {
                index.computeIfAbsent(column.name(), first -> new ArrayList<>(1))
                        .add(column);
            }
        }
        return index.getOrDefault(name, List.of());
    }

    private static String nearest(List<Column> columns, String name) {
        String wanted = comparable(name.substring(name.lastIndexOf('.') + 1));
        return columns.stream()
                .map(column -> Map.entry(column, distance(wanted, comparable(lastName(column)))))
                .sorted(Comparator.comparingInt(Map.Entry::getValue))
                .limit(SUGGESTIONS)
                .map(entry -> entry.getKey().name())
                .collect(Collectors.joining(", "));
    }

    private static String lastName(Column column) {
        return column.path().isEmpty() ? "" : column.path().get(column.path().size() - 1);
    }

    private static String comparable(String name) {
        return name.substring(0, Math.min(name.length(), COMPARED_CHARACTERS)).toLowerCase(Locale.ROOT);
    }

    /** Levenshtein's distance. */
    private static int distance(String a, String b) {
        int[] row = new int[b.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 0; i < a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
