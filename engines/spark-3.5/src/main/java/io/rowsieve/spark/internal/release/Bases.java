package io.rowsieve.spark.internal.release;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import scala.Function1;
import scala.Option;
import scala.collection.IndexedSeq;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.collection.immutable.Map;

/** Spark's supertypes, with the methods overridden that only this release has, or that take its Scala's sequences. */
public final class Bases {
    private Bases() {}

    /** A plan node. */
    public abstract static class Plan extends SparkPlan {
        private static final long serialVersionUID = 1;

        protected abstract SparkPlan withChildren(List<SparkPlan> children);

        @Override
        public final SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
            return withChildren(Release.toJava(children));
        }
    }

    /** An expression that is null whenever a child is. Java cannot name this Spark's marker for that. */
    public abstract static class StrictFunction extends Expression {
        protected abstract Expression withChildren(List<Expression> children);

        @Override
        public final Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
            return withChildren(Release.toJava(children));
        }
    }

    /** A format that reads files whose schema is known. */
    public interface ScanFormat extends FileFormat {
        Function1<PartitionedFile, Iterator<InternalRow>> reader(
                SparkSession session,
                StructType dataSchema,
                StructType partitionSchema,
                StructType requiredSchema,
                List<Filter> filters,
                Map<String, String> options,
                Configuration hadoop);

        @Override
        default Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
                SparkSession session,
                StructType dataSchema,
                StructType partitionSchema,
                StructType requiredSchema,
                Seq<Filter> filters,
                Map<String, String> options,
                Configuration hadoop) {
            return reader(
                    session, dataSchema, partitionSchema, requiredSchema, Release.toJava(filters), options, hadoop);
        }

        @Override
        default Option<StructType> inferSchema(
                SparkSession session, Map<String, String> options, Seq<FileStatus> files) {
            return Option.empty();
        }
    }

    /** A vector whose rows are those of another. */
    public abstract static class VectorView extends ColumnVector {
        protected VectorView(DataType type) {
            super(type);
        }

        protected abstract ColumnVector source();

        protected abstract int sourceRow(int row);
    }
}
