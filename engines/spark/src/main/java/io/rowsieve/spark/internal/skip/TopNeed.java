package io.rowsieve.spark.internal.skip;

import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.RowPredicate;
import org.apache.spark.sql.types.StructField;

/** That a column can beat the rows that the task has found for an {@code ORDER BY ... LIMIT}. */
public record TopNeed(StructField column, TopRows top) implements Need {
    @Override
    public RowPredicate on(ColumnRef name) {
        return top.mayEnter(name, column.dataType());
    }
}
