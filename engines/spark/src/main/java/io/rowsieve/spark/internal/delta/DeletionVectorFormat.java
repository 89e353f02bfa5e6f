package io.rowsieve.spark.internal.delta;

import io.rowsieve.spark.internal.release.Bases;
import io.rowsieve.spark.internal.release.Release;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag$;

/**
 * Delta's format, but for the column that says which rows are deleted. Asked for the other columns alone, Delta gives
 * its plain Parquet reader, with column mapping and push-down.
 *
 * <p>It is no {@link ParquetFileFormat}: other plug-ins would take that as leave to read the files themselves. It names
 * no vector classes either, since generated code casts to them.
 */
record DeletionVectorFormat(FileFormat delta, String tablePath) implements Bases.ScanFormat, DataSourceRegister {
    static final String IS_DELETED = "__delta_internal_is_row_deleted";
    static final String ROW_INDEX = ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME();

    @Override
    public Function1<PartitionedFile, Iterator<InternalRow>> reader(
            SparkSession session,
            StructType dataSchema,
            StructType partitionSchema,
            StructType requiredSchema,
            List<Filter> filters,
            Map<String, String> options,
            Configuration hadoop) {
        // No file holds the flags, so a filter on them alone skips nothing.
        List<Filter> pushed = filters.stream()
                .filter(filter -> !Arrays.stream(filter.references()).allMatch(IS_DELETED::equals))
                .toList();
        // Only a filter makes Parquet skip rows. Without one, counting them is as right as Spark's boxed row index.
        boolean counts = pushed.isEmpty() && hadoop.get(ParquetInputFormat.FILTER_PREDICATE) == null;
        StructType stored = new StructType(Arrays.stream(requiredSchema.fields())
                .filter(field -> !field.name().equals(IS_DELETED)
                        && !(counts && field.name().equals(ROW_INDEX)))
                .toArray(StructField[]::new));
        return new SplitReader(
                delta.buildReaderWithPartitionValues(
                        session, dataSchema, partitionSchema, stored, Release.toScala(pushed), options, hadoop),
                new MarkedBatches.Layout(
                        requiredSchema.fieldIndex(IS_DELETED), requiredSchema.fieldIndex(ROW_INDEX), counts),
                tablePath,
                session.sparkContext()
                        .broadcast(
                                new SerializableConfiguration(hadoop),
                                ClassTag$.MODULE$.apply(SerializableConfiguration.class)));
    }

    @Override
    public boolean supportBatch(SparkSession session, StructType schema) {
        return delta.supportBatch(session, schema);
    }

    @Override
    public boolean isSplitable(SparkSession session, Map<String, String> options, Path path) {
        return delta.isSplitable(session, options, path);
    }

    @Override
    public Seq<StructField> metadataSchemaFields() {
        return delta.metadataSchemaFields().toList();
    }

    @Override
    public Map<String, Function1<PartitionedFile, Object>> fileConstantMetadataExtractors() {
        return delta.fileConstantMetadataExtractors();
    }

    @Override
    public OutputWriterFactory prepareWrite(
            SparkSession session, Job job, Map<String, String> options, StructType schema) {
        return delta.prepareWrite(session, job, options, schema);
    }

    @Override
    public String shortName() {
        return "parquet";
    }

    /** What {@code EXPLAIN} shows as the scan's format. */
    @Override
    public String toString() {
        return "Parquet with Rowsieve deletion vectors";
    }
}
