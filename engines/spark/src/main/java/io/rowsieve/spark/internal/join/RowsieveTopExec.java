package io.rowsieve.spark.internal.join;

import io.rowsieve.spark.internal.catalyst.PassingNode;
import io.rowsieve.spark.internal.skip.TopRows;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.execution.SparkPlan;

/** Lies below a top-N, and tells the scans of its stage how good the rows are that have got this far. */
public final class RowsieveTopExec extends PassingNode {
    private final TopRows top;
    private final Attribute key;

    public RowsieveTopExec(TopRows top, Attribute key, SparkPlan child) {
        super(child);
        this.top = top;
        this.key = key;
    }

    @Override
    public RDD<InternalRow> doExecute() {
        TopRows shared = top;
        BoundReference column = new BoundReference(output().indexWhere(key::semanticEquals), key.dataType(), true);
        return child().execute()
                .toJavaRDD()
                .mapPartitions(rows -> new Watching(rows, column, shared), true)
                .rdd();
    }

    private record Watching(Iterator<InternalRow> rows, BoundReference key, TopRows top)
            implements Iterator<InternalRow> {
        Watching {
            top.clear();
        }

        @Override
        public boolean hasNext() {
            boolean more = rows.hasNext();
            if (!more) {
                top.clear();
            }
            return more;
        }

        @Override
        public InternalRow next() {
            InternalRow row = rows.next();
            top.offer(key.eval(row));
            return row;
        }
    }

    @Override
    protected SparkPlan withChildren(List<SparkPlan> children) {
        return new RowsieveTopExec(top, key, children.get(0));
    }

    @Override
    public List<Object> arguments() {
        return List.of(top, key, child());
    }
}
