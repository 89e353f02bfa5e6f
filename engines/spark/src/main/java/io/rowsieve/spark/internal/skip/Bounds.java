package io.rowsieve.spark.internal.skip;

import io.rowsieve.predicate.table.ColumnStatistics;
import io.rowsieve.spark.internal.catalyst.Values;
import java.io.Serializable;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** What statistics say of one column in some rows. The ends are {@link Values}, or null where they are not known. */
public record Bounds(@Nullable Object least, @Nullable Object greatest, Nulls nulls) implements Serializable {
    public static final Bounds UNKNOWN = new Bounds(null, null, Nulls.ANY);

    public enum Nulls {
        NONE,
        ANY,
        ALL;

        public static Nulls counted(@Nullable Long nulls, @Nullable Long rows) {
            if (nulls == null) {
                return ANY;
            }
            return nulls == 0 ? NONE : nulls.equals(rows) ? ALL : ANY;
        }
    }

    ColumnStatistics toStatistics(DataType type) {
        ColumnStatistics ends =
                ColumnStatistics.UNKNOWN.withBounds(Values.literal(least, type), Values.literal(greatest, type));
        boolean hasValues = least != null || greatest != null;
        return switch (nulls) {
            case NONE -> ends.withNulls(0, 1);
            // A bound contradicts the count.
            case ALL -> hasValues ? ColumnStatistics.UNKNOWN : ends.withNulls(1, 1);
            case ANY -> ends;
        };
    }
}
