package io.rowsieve.cli.output;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One result: named values in order, each in a form for JSON and a form for tables. */
public final class Row {
    /** A cell without text is left out of tables. */
    record Cell(@Nullable Object value, @Nullable String text) {}

    private final Map<String, Cell> cells = new LinkedHashMap<>();

    Map<String, Cell> cells() {
        return cells;
    }

    public Row add(String name, @Nullable Object value, @Nullable String text) {
        cells.put(name, new Cell(value, text));
        return this;
    }

    public Row text(String name, @Nullable String value) {
        return add(name, value, value);
    }

    public Row count(String name, long value) {
        return add(name, value, Text.count(value));
    }

    /** An unsigned offset or position, without separators so that it can be pasted into an option. */
    public Row position(String name, long value) {
        String digits = Long.toUnsignedString(value);
        return add(name, new BigInteger(digits), digits);
    }

    /** A share of 1, which tables show as a percentage. */
    public Row share(String name, double value) {
        return add(name, value, Text.percent(value));
    }

    public Row jsonOnly(String name, @Nullable Object value) {
        return add(name, value, null);
    }

    public Row addAll(Row other) {
        cells.putAll(other.cells);
        return this;
    }
}
