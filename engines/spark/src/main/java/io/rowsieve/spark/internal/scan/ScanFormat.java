package io.rowsieve.spark.internal.scan;

import io.rowsieve.spark.internal.batch.DeletedFlags;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.scan.delta.DeltaScans;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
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
import scala.Option;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.collection.immutable.Map;
import scala.reflect.ClassTag$;

/**
 * The one wrapper of a scan's format. Whatever else drops rows before they are read belongs in its {@link SplitReader},
 * and never in a second wrapper, which could skip rows that this one counts.
 *
 * <p>It is no {@link ParquetFileFormat}: other plug-ins would take that as leave to read the files themselves. It names
 * no vector classes either, since generated code casts to them.
 *
 * @param stock the format that Spark planned. Asked for stored columns alone, Delta's gives its plain Parquet reader,
 *     with column mapping and push-down
 */
@SuppressWarnings("MissingOverride") // See PlanNode.
record ScanFormat(FileFormat stock, String deltaTable) implements FileFormat, DataSourceRegister, DeletedFlags.Source {
    public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
            SparkSession session,
            StructType data,
            StructType partitions,
            StructType required,
            Seq<Filter> filters,
            Map<String, String> options,
            Configuration hadoop) {
        RowPlan rows = RowPlan.of(required, Release.toJava(filters), hadoop);
        return new SplitReader(
                stock.buildReaderWithPartitionValues(
                        session, data, partitions, rows.stored(), Release.toScala(rows.pushed()), options, hadoop),
                rows,
                deltaTable,
                session.sparkContext()
                        .broadcast(
                                new SerializableConfiguration(hadoop),
                                ClassTag$.MODULE$.apply(SerializableConfiguration.class)));
    }

    public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
            SparkSession session,
            StructType data,
            StructType partitions,
            StructType required,
            scala.collection.immutable.Seq<Filter> filters,
            Map<String, String> options,
            Configuration hadoop) {
        return buildReaderWithPartitionValues(
                session, data, partitions, required, (Seq<Filter>) filters, options, hadoop);
    }

    public Option<StructType> inferSchema(SparkSession session, Map<String, String> options, Seq<FileStatus> files) {
        return Option.empty();
    }

    public Option<StructType> inferSchema(
            SparkSession session, Map<String, String> options, scala.collection.immutable.Seq<FileStatus> files) {
        return Option.empty();
    }

    @Override
    public String flagsColumn() {
        return DeltaScans.IS_DELETED;
    }

    @Override
    public boolean supportBatch(SparkSession session, StructType schema) {
        return stock.supportBatch(session, schema);
    }

    @Override
    public boolean isSplitable(SparkSession session, Map<String, String> options, Path path) {
        return stock.isSplitable(session, options, path);
    }

    @Override
    public scala.collection.immutable.List<StructField> metadataSchemaFields() {
        return stock.metadataSchemaFields().toList();
    }

    @Override
    public Map<String, Function1<PartitionedFile, Object>> fileConstantMetadataExtractors() {
        return stock.fileConstantMetadataExtractors();
    }

    @Override
    public OutputWriterFactory prepareWrite(
            SparkSession session, Job job, Map<String, String> options, StructType schema) {
        return stock.prepareWrite(session, job, options, schema);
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
