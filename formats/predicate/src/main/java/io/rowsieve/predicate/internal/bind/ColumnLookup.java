package io.rowsieve.predicate.internal.bind;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.MissingColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds the columns that predicates name in one file. Its indexes are built when first needed. For one thread. */
public final class ColumnLookup {
    private static final int SUGGESTIONS = 5;
    private static final int COMPARED_CHARACTERS = 48;

    private final List<Column> columns;
    private final Map<String, List<Column>> byName = new HashMap<>();
    private final Map<String, List<Column>> byNameInAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> structs = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final FieldIds ids;
    private final boolean hasTableNames;
    private MissingColumns missing = MissingColumns.ERROR;

    /** {@code hasTableNames} is false where an engine knows the columns by other names than the file does. */
    public ColumnLookup(List<Column> columns, FieldIds ids, boolean hasTableNames) {
        this.columns = columns;
        this.ids = ids;
        this.hasTableNames = hasTableNames;
    }

    public void setMissing(MissingColumns meaning) {
        missing = Objects.requireNonNull(meaning, "meaning");
    }

    /** Returns nothing if the file lacks the column, and that is no error. */
    Optional<Column> find(ColumnRef wanted) {
        boolean byId = wanted.fieldId().isPresent();
        List<Column> matches = byId ? ids.columns(wanted.fieldId().getAsInt()) : findByName(wanted);
        String name = wanted.toString();
        if (matches.size() > 1) {
            throw new IllegalArgumentException(
                    "the column " + name + " is ambiguous; it could be " + nearest(matches, name));
        }
        if (matches.isEmpty() && missing == MissingColumns.ERROR) {
            String hint = byId
                    ? (ids.isEmpty() ? "the file has no field ids" : "no column that can be judged has that field id")
                    : (columns.isEmpty() ? "the file has no columns" : "the nearest are " + nearest(columns, name));
            throw new IllegalArgumentException("unknown column " + name + "; " + hint);
        }
        return matches.stream().findFirst();
    }

    /** Of a column that was not found: whether it stands for nulls, and cannot be in the file after all. */
    boolean isAllNull(ColumnRef lacking) {
        if (missing != MissingColumns.NULL) {
            return false;
        }
        return lacking.fieldId().isPresent()
                ? ids.certainlyLacks(lacking.fieldId().getAsInt())
                : hasTableNames && !liesInsideAValue(lacking.toString());
    }

    /** Matches by path, or else by dotted name, or else by that in any letter case. */
    private List<Column> findByName(ColumnRef wanted) {
        List<Column> matches = named(wanted.toString(), byName);
        if (matches.isEmpty()) {
            return named(wanted.toString(), byNameInAnyCase);
        }
        List<Column> samePath = matches.stream()
                .filter(column -> column.path().equals(wanted.path()))
                .toList();
        return samePath.isEmpty() ? matches : samePath;
    }

    /** Whether the name goes on past a column that has no fields to be named, such as a list or a map. */
    private boolean liesInsideAValue(String name) {
        if (structs.isEmpty()) {
            columns.forEach(column -> structs.add(
                    String.join(".", column.path().subList(0, column.path().size() - 1))));
        }
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            String outer = name.substring(0, dot);
            if (!named(outer, byNameInAnyCase).isEmpty() && !structs.contains(outer)) {
                return true;
            }
        }
        return false;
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
        String wanted = comparable(name);
        return columns.stream()
                .map(column -> Map.entry(column, distance(wanted, comparable(column.name()))))
                .sorted(Comparator.comparingInt(Map.Entry::getValue))
                .limit(SUGGESTIONS)
                .map(entry -> entry.getKey().name())
                .collect(Collectors.joining(", "));
    }

    /** The start of a dotted name's last part. */
    private static String comparable(String name) {
        int start = name.lastIndexOf('.') + 1;
        return name.substring(start, Math.min(name.length(), start + COMPARED_CHARACTERS))
                .toLowerCase(Locale.ROOT);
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
