package io.rowsieve.iceberg;

import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * Conditions on a timestamp column. A file may have finer units than its table, and a reader then cuts the extra digits
 * off, so each of the table's values stands for a stretch of the file's.
 */
record Timestamps(ChronoUnit unit, boolean instant) {
    /** Each stretch is a term that is bound for every file, so a longer list is judged by its two ends. */
    private static final int MAX_STRETCHES = 1_000;

    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    static Timestamps of(Type type) {
        return type instanceof Types.TimestampType micros
                ? new Timestamps(ChronoUnit.MICROS, micros.shouldAdjustToUTC())
                : new Timestamps(ChronoUnit.NANOS, ((Types.TimestampNanoType) type).shouldAdjustToUTC());
    }

    /** Keeps the rows that are not null, and match once they are read in this unit. */
    RowPredicate condition(ColumnRef column, Operation operation, List<Long> values) {
        long first = values.get(0);
        return switch (operation) {
            case EQ, IN -> anyOf(column, values);
            case NOT_EQ, NOT_IN ->
                column.in(values.stream().map(this::exactly).toList()).negate();
            case LT -> column.lessThan(exactly(first));
            case LT_EQ -> column.atMost(latestReadAs(first));
            case GT -> column.greaterThan(exactly(first));
            case GT_EQ -> column.atLeast(earliestReadAs(first));
            default -> RowPredicate.unknown();
        };
    }

    Literal exactly(long value) {
        return literal(value, 0);
    }

    /** In a file of the table's own unit a stretch holds one value, and is pruned as an equality. */
    private RowPredicate anyOf(ColumnRef column, List<Long> values) {
        if (values.size() == 1 || values.size() > MAX_STRETCHES) {
            return stretch(column, Collections.min(values), Collections.max(values));
        }
        return new RowPredicate.Or(
                values.stream().map(value -> stretch(column, value, value)).toList());
    }

    private RowPredicate stretch(ColumnRef column, long from, long to) {
        return column.between(earliestReadAs(from), latestReadAs(to));
    }

    /** Iceberg's generic reader cuts towards 1970, so an earlier time rises. */
    private Literal earliestReadAs(long value) {
        return literal(value, value <= 0 ? -mostNanosCutOff() : 0);
    }

    /** A reader that rounds down lowers a time before 1970 too. */
    private Literal latestReadAs(long value) {
        return literal(value, mostNanosCutOff());
    }

    private long mostNanosCutOff() {
        return unit.getDuration().toNanos() - 1;
    }

    private Literal literal(long sinceEpoch, long moreNanos) {
        LocalDateTime reading = EPOCH.plus(sinceEpoch, unit).plusNanos(moreNanos);
        return instant ? Literal.of(reading.toInstant(ZoneOffset.UTC)) : Literal.of(reading);
    }
}
