package io.rowsieve.predicate.internal.index;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.Points;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders the parts of a file by one end of a column's bounds. For one thread. */
public final class Ranking {
    private record Part(RowRange rows, @Nullable Object end) {}

    private final Column column;
    private final Domain domain;
    private final boolean greatest;
    private final Statistics statistics = new Statistics();
    private final List<Part> parts = new ArrayList<>();

    public Ranking(Column column, Domain domain, boolean greatest) {
        this.column = column;
        this.domain = domain;
        this.greatest = greatest;
    }

    /** Adds the rows that the index is pointed at. */
    public void add(RowRange rows, GroupIndex index) throws IOException {
        statistics.clear();
        index.statistics(column, statistics);
        Statistics.End end = greatest ? statistics.max : statistics.min;
        Object value =
                domain.form() == Domain.Form.OBJECT ? end.object : BigDecimal.valueOf(end.number ^ domain.bias());
        parts.add(new Part(rows, end.known && statistics.mayHaveValues ? value : null));
    }

    /** Parts that tie stay in the order in which they were added, and those without the bound come last. */
    public List<RowRange> bestFirst() {
        Comparator<Object> order = greatest ? Points.OBJECT_ORDER.reversed() : Points.OBJECT_ORDER;
        return parts.stream()
                .sorted(Comparator.comparing(Part::end, Comparator.nullsLast(order)))
                .map(Part::rows)
                .toList();
    }
}
