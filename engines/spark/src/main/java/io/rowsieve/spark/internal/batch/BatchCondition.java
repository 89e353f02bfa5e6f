package io.rowsieve.spark.internal.batch;

import io.rowsieve.Selection;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.table.BatchPredicate;
import io.rowsieve.predicate.table.TableSchema;
import io.rowsieve.spark.internal.catalyst.Conjunction;
import io.rowsieve.spark.internal.catalyst.RowPredicates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Predicate$;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** The terms of a bound condition that our own comparisons answer just as Spark's do. For one thread. */
public final class BatchCondition {
    private final TableSchema.Builder schema = TableSchema.builder();
    private final List<ValueColumn> columns = new ArrayList<>();
    private final Map<Integer, Optional<ColumnRef>> names = new HashMap<>();
    private final List<Expression> others = new ArrayList<>();
    private final Expression bound;
    private final BatchPredicate predicate;

    public BatchCondition(Expression bound) {
        this.bound = bound;
        List<Expression> terms = Conjunction.split(bound);
        RowPredicates translator = new RowPredicates(this::nameOf);
        BatchPredicate whole;
        try {
            List<RowPredicate> translated = new ArrayList<>();
            terms.forEach(term -> translator.of(term).ifPresentOrElse(translated::add, () -> others.add(term)));
            whole = BatchPredicate.bind(new RowPredicate.And(translated), schema.build());
        } catch (IllegalArgumentException overALimit) {
            others.clear();
            others.addAll(terms);
            whole = BatchPredicate.bind(RowPredicate.alwaysTrue(), schema.build());
        }
        predicate = whole;
    }

    /** Returns the terms that are left to Spark's code, if there are any. */
    public Optional<Expression> rest() {
        return others.isEmpty() ? Optional.empty() : Optional.of(Conjunction.join(others));
    }

    /** A batch with a value that cannot be decoded goes row by row, where that row alone passes. */
    public void narrow(ColumnarBatch batch, Selection rows) {
        try {
            predicate.narrow(column -> columns.get(column).read(batch, rows), rows);
        } catch (RuntimeException undecodable) {
            keepWhere(Predicate$.MODULE$.createInterpreted(bound), batch, rows);
        }
    }

    /** Narrows a selection by Spark's own code. */
    public static void keepWhere(BasePredicate predicate, ColumnarBatch batch, Selection rows) {
        for (int row = rows.nextSelected(0); row >= 0; row = rows.nextSelected(row + 1)) {
            if (!mayPass(predicate, batch, row)) {
                rows.remove(row);
            }
        }
    }

    /** A row that cannot be decoded passes, since an earlier term may have kept Spark from reading it. */
    private static boolean mayPass(BasePredicate predicate, ColumnarBatch batch, int row) {
        try {
            return predicate.eval(batch.getRow(row));
        } catch (RuntimeException undecodable) {
            return true;
        }
    }

    private Optional<ColumnRef> nameOf(Expression expression) {
        return expression instanceof BoundReference reference
                ? names.computeIfAbsent(
                        reference.ordinal(),
                        ordinal -> ValueColumn.of(ordinal, reference.dataType()).map(this::add))
                : Optional.empty();
    }

    private ColumnRef add(ValueColumn column) {
        String name = "c" + columns.size();
        columns.add(column);
        schema.add(name, column.type());
        return RowPredicate.column(name);
    }
}
