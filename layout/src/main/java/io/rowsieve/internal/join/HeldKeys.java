package io.rowsieve.internal.join;

import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.keys.TupleColumn;
import io.rowsieve.internal.memory.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Some keys of a join, by their values: the first {@code count} entries of each column. */
public record HeldKeys(List<HeldColumn> columns, int count) {
    /** Of keys that are their own codes. */
    static HeldKeys ofCodes(Bytes codes, int count) {
        return new HeldKeys(List.of(HeldColumn.of(codes)), count);
    }

    /** The keys as a batch, which a filter can probe or a builder take. */
    public Column asColumn(List<JoinColumn> types) {
        List<TupleColumn.Part> parts = new ArrayList<>();
        for (int index = 0; index < types.size(); index++) {
            parts.add(new TupleColumn.Part(types.get(index).view(columns.get(index), count), 0));
        }
        return parts.size() == 1 ? parts.get(0).column() : new TupleColumn(List.copyOf(parts));
    }

    /** Compares two entries by their first column, and then by the next. */
    Comparator<Integer> order(List<JoinColumn> types) {
        return (one, other) -> {
            int order = 0;
            for (int index = 0; order == 0 && index < types.size(); index++) {
                order = types.get(index).compare(columns.get(index), one, other);
            }
            return order;
        };
    }

    /** A copy of these entries, in this order. A negative one stands for nulls. */
    List<GrowingColumn> reordered(int[] entries) {
        return columns.stream()
                .map(column -> GrowingColumn.copyOf(column, entries))
                .toList();
    }
}
