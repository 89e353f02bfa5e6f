package io.rowsieve.cli.output;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lays rows out for people. All text is escaped here, since any of it may come from a file. */
public final class Tables {
    private static final String GAP = "  ";

    private static final class Column {
        final String name;
        int width;
        boolean numeric;
        boolean used;

        Column(String name) {
            this.name = name;
            this.width = name.length();
        }
    }

    private Tables() {}

    /** One field a line, its name on the left. */
    public static void printFields(Output out, Row row) {
        Map<String, String> fields = new LinkedHashMap<>();
        row.cells().forEach((name, cell) -> {
            if (cell.text() != null) {
                fields.put(label(name), Text.escape(cell.text()));
            }
        });
        int width = fields.keySet().stream().mapToInt(String::length).max().orElse(0);
        fields.forEach((label, text) -> out.line(label + " ".repeat(width - label.length()) + GAP + text));
    }

    /** One row a line under a heading, numbers to the right. A column with nothing to show is left out. */
    private static void printRows(Output out, Iterable<Row> rows) {
        List<Column> columns = measure(rows);
        printLine(out, columns, Tables::label);
        for (Row row : rows) {
            printLine(out, columns, name -> textOf(row.cells().get(name)));
        }
    }

    /** A table after a blank line, or nothing if there are no rows. They are walked more than once. */
    public static void printSection(Output out, Iterable<Row> rows) {
        if (rows.iterator().hasNext()) {
            out.line("");
            printRows(out, rows);
        }
    }

    private static List<Column> measure(Iterable<Row> rows) {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (Row row : rows) {
            row.cells().forEach((name, cell) -> {
                Column column = columns.computeIfAbsent(name, Column::new);
                column.width = Math.max(column.width, Text.width(textOf(cell)));
                column.numeric |= cell.value() instanceof Number;
                column.used |= cell.text() != null;
            });
        }
        List<Column> used = new ArrayList<>(columns.values());
        used.removeIf(column -> !column.used);
        return used;
    }

    private static void printLine(Output out, List<Column> columns, Function<String, String> textByName) {
        StringBuilder line = new StringBuilder();
        for (Column column : columns) {
            String text = textByName.apply(column.name);
            String padding = " ".repeat(column.width - Text.width(text));
            line.append(column.numeric ? padding + text : text + padding).append(GAP);
        }
        out.line(line.toString().stripTrailing());
    }

    private static String textOf(Row.@Nullable Cell cell) {
        return cell == null || cell.text() == null ? "" : Text.escape(cell.text());
    }

    private static String label(String name) {
        return name.replace('_', ' ');
    }
}
