package io.rowsieve.spark.internal.probe;

import io.rowsieve.Selection;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.table.BatchPredicate;
import io.rowsieve.predicate.table.TableSchema;
import io.rowsieve.spark.internal.batch.ValueColumn;
import io.rowsieve.spark.internal.skip.MayEnterTop;
import io.rowsieve.spark.internal.skip.TopNeed;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** A {@link MayEnterTop}. The rows of a batch that fail it are never made into rows, copied or sorted. */
record TopTerm(TopNeed need, int ordinal) implements ProbeStep {
    static Optional<Term> match(Expression term, SparkPlan scan) {
        return term instanceof MayEnterTop top
                ? Optional.of(new TopTerm(
                        top.need(), scan.output().indexWhere(top.children().head()::semanticEquals)))
                : Optional.empty();
    }

    @Override
    public Sieve start(ProbeMetrics metrics, int place) {
        return new Running(
                need, ValueColumn.of(ordinal, need.column().dataType()).orElseThrow());
    }

    private static final class Running implements Sieve {
        private static final String NAME = "key";

        private final TopNeed need;
        private final ValueColumn key;
        private final TableSchema schema;
        private @Nullable BatchPredicate mayEnter;
        private long version;

        Running(TopNeed need, ValueColumn key) {
            this.need = need;
            this.key = key;
            this.schema = TableSchema.builder().add(NAME, key.type()).build();
        }

        @Override
        public void narrow(ColumnarBatch batch, Selection rows) {
            if (!need.top().isFull()) {
                return;
            }
            if (mayEnter == null || version != need.top().version()) {
                version = need.top().version();
                mayEnter = BatchPredicate.bind(need.on(RowPredicate.column(NAME)), schema);
            }
            try {
                mayEnter.narrow(column -> key.read(batch, rows), rows);
            } catch (RuntimeException undecodable) {
                // The rows are as they were. The query may drop the bad one before Spark reads its key.
            }
        }
    }
}
