package io.rowsieve.spark.internal.filter;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.Selection;
import io.rowsieve.spark.internal.batch.KeyColumn;
import io.rowsieve.spark.internal.batch.TupleReader;
import io.rowsieve.spark.internal.release.Release;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.RowToColumnarExec;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Option;

/** Builds a filter for each partition from its batches, and merges them as a tree. Stateless. */
public final class DistributedBuild {
    /** Stands for "no rows" in the merge, so that an empty partition sends no filter. */
    private static final byte[] NOTHING = {};

    private DistributedBuild() {}

    /** Runs the job. The caller has checked that {@code keys} has one column, of a type that a filter takes. */
    public static BloomFilter run(Dataset<Row> keys, BloomSpec spec) {
        QueryExecution query = keys.queryExecution();
        // As a SQL execution the job gets the session's settings, and shows in the UI.
        byte[] merged = SQLExecution.withNewExecutionId(
                query, Option.apply("buildFilter"), () -> buildAndMerge(batchesOf(query.executedPlan()), spec));
        return merged.length == 0 ? spec.create(Allocator.heap()) : BloomFilter.wrapSpark(Memory.wrap(merged));
    }

    /** Takes a scan's own batches where the plan only turns them into rows, and else gathers the rows into batches. */
    static SparkPlan batchesOf(SparkPlan plan) {
        SparkPlan source = plan;
        while (source instanceof WholeStageCodegenExec
                || source instanceof ColumnarToRowExec
                || source instanceof InputAdapter) {
            source = source.children().head();
        }
        return source.supportsColumnar() ? source : new RowToColumnarExec(asPlainType(plan));
    }

    /** Spark cannot gather a CHAR or a VARCHAR into batches. In a row, both are strings like any other. */
    private static SparkPlan asPlainType(SparkPlan rows) {
        Attribute key = rows.output().head();
        if (!(key.dataType() instanceof StringType) || key.dataType().equals(DataTypes.StringType)) {
            return rows;
        }
        List<NamedExpression> relabelled = List.of(key.withDataType(DataTypes.StringType));
        return new ProjectExec(Release.toScala(relabelled), rows);
    }

    private static byte[] buildAndMerge(SparkPlan batches, BloomSpec spec) {
        KeyColumn key = KeyColumn.match(batches.output().head(), batches.output(), /* runtimeHashed= */ false)
                .orElseThrow();
        PartitionBuild build = new PartitionBuild(key, spec.format(), spec.bitSize(), spec.hashCount(), spec.seed());
        return batches.executeColumnar()
                .toJavaRDD()
                .mapPartitions(build::run)
                .treeAggregate(NOTHING, DistributedBuild::merge, DistributedBuild::merge);
    }

    private static byte[] merge(byte[] target, byte[] other) {
        if (target.length == 0) {
            return other;
        }
        if (other.length != 0) {
            BloomFilter.wrapSpark(Memory.wrap(target)).merge(BloomFilter.wrapSpark(Memory.wrap(other)));
        }
        return target;
    }

    /** One task's work. It carries the spec's fields, since a spec is not serializable. */
    private record PartitionBuild(KeyColumn key, BloomFormat format, long bitSize, int hashCount, int seed)
            implements Serializable {

        Iterator<byte[]> run(Iterator<ColumnarBatch> batches) {
            if (!batches.hasNext()) {
                return Collections.emptyIterator();
            }
            try (OffHeap memory = OffHeap.open()) {
                BloomFilter filter = spec().create(memory);
                fill(filter, batches);
                return List.of(filter.toByteArray()).iterator();
            }
        }

        private void fill(BloomFilter filter, Iterator<ColumnarBatch> batches) {
            TaskContext task = TaskContext.get();
            TupleReader reader = new TupleReader(List.of(key));
            Selection rows = new Selection();
            do {
                task.killTaskIfInterrupted();
                ColumnarBatch batch = batches.next();
                rows.selectAll(batch.numRows());
                filter.put(reader.read(batch, rows));
                Release.finishWith(batch);
            } while (batches.hasNext());
        }

        private BloomSpec spec() {
            BloomSpec shape = BloomSpec.ofShape(format, bitSize, hashCount);
            return format == BloomFormat.SPARK_V2 ? shape.withSeed(seed) : shape;
        }
    }
}
