package io.rowsieve.spark.internal.skip;

import io.rowsieve.JoinFilter;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.spark.internal.batch.JoinKey;
import io.rowsieve.spark.internal.batch.ValueColumn;
import io.rowsieve.spark.internal.catalyst.Values;
import io.rowsieve.spark.internal.filter.ExchangeFilter;
import io.rowsieve.spark.internal.filter.FilterSource;
import io.rowsieve.spark.internal.filter.MightContain;
import io.rowsieve.spark.internal.filter.RuntimeFilter;
import io.rowsieve.spark.internal.release.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * That a column has one of the values that a join's filter holds for it.
 *
 * @param part the column's place in the filter's key
 * @param filter null until it is prepared
 */
public record JoinNeed(
        StructField column,
        FilterSource source,
        int part,
        boolean mayPause,
        @Nullable RuntimeFilter filter) implements Need {
    /** Returns a need for each column of a term's key that statistics can judge. */
    public static List<Need> of(MightContain term) {
        List<Expression> key = Release.toJava(term.children());
        List<Need> needs = new ArrayList<>();
        for (int part = 0; part < key.size() && term.source() instanceof ExchangeFilter; part++) {
            // The keys of a wide decimal are its bytes, which are in no order. Those of a float are its bits.
            if (key.get(part) instanceof Attribute column
                    && JoinKey.heldAs(column.dataType()).equals(column.dataType())
                    && ValueColumn.of(0, column.dataType()).isPresent()) {
                needs.add(new JoinNeed(Needs.fieldOf(column), term.source(), part, term.mayPause(), null));
            }
        }
        return needs;
    }

    @Override
    public Need prepare(SparkContext context) {
        return new JoinNeed(column, source, part, mayPause, source.build(context));
    }

    @Override
    public RowPredicate on(ColumnRef name) {
        return Objects.requireNonNull(filter)
                .predicate(List.of(name, column.dataType(), part, mayPause), keys -> among(keys, name));
    }

    private RowPredicate among(JoinFilter keys, ColumnRef name) {
        if (keys.isEmpty()) {
            return RowPredicate.alwaysFalse();
        }
        // A false positive would be skipped in one page and pass the probe in another, just as if the probe paused.
        if (!mayPause && !keys.isExact()) {
            return RowPredicate.alwaysTrue();
        }
        JoinFilter values = keys.keyTypes().size() == 1 ? keys : keys.column(part);
        if (column.dataType() instanceof DecimalType decimal) {
            return name.inDecimals(values, decimal.scale());
        }
        return Values.isTimestamp(column.dataType())
                ? name.inTimestamps(values, TimeUnit.MICROSECONDS)
                : name.in(values);
    }
}
