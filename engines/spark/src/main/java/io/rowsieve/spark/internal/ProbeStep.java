package io.rowsieve.spark.internal;

import io.rowsieve.BloomFilter;
import io.rowsieve.Selection;
import java.io.Serializable;
import java.util.function.BiConsumer;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** One filter, as it is sent to the tasks. */
interface ProbeStep extends Serializable {
    /** Returns what narrows the selection of each batch, with buffers of its own for one task. */
    BiConsumer<ColumnarBatch, Selection> start(ProbeMetrics metrics);

    record InBatches(KeyColumn key, SharedFilter shared) implements ProbeStep {
        @Override
        public BiConsumer<ColumnarBatch, Selection> start(ProbeMetrics metrics) {
            BloomFilter filter = shared.get();
            KeyReader reader = key.newReader();
            return (batch, rows) -> filter.mightContain(reader.read(batch, rows), rows);
        }
    }

    /** Spark's own probe, bound to the batch's columns. */
    record RowByRow(Expression term) implements ProbeStep {
        @Override
        public BiConsumer<ColumnarBatch, Selection> start(ProbeMetrics metrics) {
            return (batch, rows) -> {
                for (int row = 0; row < rows.size(); row++) {
                    if (rows.isSelected(row) && !Boolean.TRUE.equals(term.eval(batch.getRow(row)))) {
                        rows.remove(row);
                    }
                }
            };
        }
    }
}
