package io.rowsieve.jmh;

import io.rowsieve.arrow.ArrowPredicate;
import io.rowsieve.predicate.RowPredicate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** The same rows in Arrow's vectors, through the adapter. Each batch is a root of its own, with an equal schema. */
@SuppressWarnings("NullAway.Init")
public class ArrowPredicateBenchmark extends PredicateBenchmark {
    /** Arrow cannot run without it. */
    public static final String FLAG = "--add-opens=java.base/java.nio=ALL-UNNAMED";

    private VectorSchemaRoot[] roots;
    private ArrowPredicate predicate;

    @Override
    protected void prepareOurs() {
        BufferAllocator allocator = new RootAllocator(); // It lasts as long as the JVM.
        roots = Arrays.stream(batches).map(batch -> rootOf(batch, allocator)).toArray(VectorSchemaRoot[]::new);
        predicate =
                ArrowPredicate.bind(RowPredicate.parse(condition.passing(hits).sql()), roots[0]);
    }

    @Override
    protected int oursAt(int first) {
        rows.selectAll(batchSize);
        predicate.narrow(roots[first / batchSize], rows);
        return rows.toRowIds(rowIds);
    }

    private VectorSchemaRoot rootOf(VectorizedRowBatch batch, BufferAllocator allocator) {
        List<FieldVector> vectors = new ArrayList<>();
        for (ColumnVector source : batch.cols) {
            String name = condition.columns.get(vectors.size());
            FieldVector vector = source instanceof BytesColumnVector
                    ? new VarCharVector(name, allocator)
                    : source instanceof LongColumnVector
                            ? new BigIntVector(name, allocator)
                            : new Float8Vector(name, allocator);
            for (int row = 0; row < batchSize; row++) {
                if (!source.isNull[row]) {
                    copy(source, vector, row);
                }
            }
            vector.setValueCount(batchSize);
            vectors.add(vector);
        }
        return new VectorSchemaRoot(vectors);
    }

    private static void copy(ColumnVector source, FieldVector target, int row) {
        if (source instanceof BytesColumnVector texts) {
            ((VarCharVector) target).setSafe(row, texts.vector[row], texts.start[row], texts.length[row]);
        } else if (source instanceof LongColumnVector longs) {
            ((BigIntVector) target).setSafe(row, longs.vector[row]);
        } else {
            ((Float8Vector) target).setSafe(row, ((DoubleColumnVector) source).vector[row]);
        }
    }
}
