package io.rowsieve.predicate.table;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.index.Evaluator;
import io.rowsieve.predicate.internal.index.GroupIndex;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A predicate that judges files, partitions or any other rows by the caller's own statistics, such as those of a
 * manifest or a log. Bind it once for all of them. For one thread.
 */
public final class StatisticsPruner {
    /** The statistics of some rows. The caller implements it. */
    @FunctionalInterface
    public interface Source {
        /** Returns what is known of one of the schema's columns. It is asked at most once, and only if it can matter. */
        ColumnStatistics statistics(Column column);
    }

    /** Which of the rows match. Immutable. */
    public enum Match {
        /** None, so they need not be read. */
        NONE,
        /** Any number may. */
        MAYBE,
        /** Every one, so the predicate need not be evaluated. */
        ALL
    }

    private final TableSchema schema;
    private final Notes notes = new Notes();
    private final Evaluator evaluator;

    private StatisticsPruner(RowPredicate predicate, TableSchema schema, Set<NanOrder> orders) {
        Objects.requireNonNull(predicate, "predicate");
        this.schema = schema;
        evaluator = new Evaluator(predicate, schema.newLookup(), column -> schema.typeOf(column).domain, orders, notes);
    }

    /**
     * Binds a predicate, allowing for every {@link NanOrder}. Whatever cannot be judged may match.
     *
     * @throws IllegalArgumentException if a column is unknown or ambiguous, or the predicate is nested too deeply
     */
    public static StatisticsPruner bind(RowPredicate predicate, TableSchema schema) {
        return new StatisticsPruner(predicate, schema, EnumSet.allOf(NanOrder.class));
    }

    /** As {@link #bind(RowPredicate, TableSchema)}, for an engine that compares floats in just this way. */
    public static StatisticsPruner bind(RowPredicate predicate, TableSchema schema, NanOrder order) {
        return new StatisticsPruner(predicate, schema, EnumSet.of(order));
    }

    /** Returns the schema's columns that the predicate names. No other is asked about. */
    public List<Column> columns() {
        return evaluator.columns();
    }

    /** Judges the rows that these statistics describe. */
    public Match judge(Source rows) {
        GroupIndex index = (column, into) ->
                Objects.requireNonNull(rows.statistics(column), "statistics").addTo(into, schema.typeOf(column).domain);
        try {
            if (evaluator.byStatistics(index, Skip.Reason.FILE_STATISTICS) != null) {
                return Match.NONE;
            }
            return evaluator.allMatch() ? Match.ALL : Match.MAYBE;
        } catch (IOException e) {
            throw new AssertionError("nothing is read", e);
        }
    }

    /** Returns up to 100 sentences on literals and bounds that could not be used so far. */
    public List<String> notes() {
        return notes.toList();
    }
}
