package io.rowsieve.spark.internal.scan;

import io.rowsieve.spark.internal.batch.DeletedFlags;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.scan.delta.DeltaScans;
import io.rowsieve.spark.internal.scan.orc.OrcSplits;
import io.rowsieve.spark.internal.scan.parquet.ParquetSplits;
import io.rowsieve.spark.internal.skip.Needs;
import io.rowsieve.spark.internal.skip.Patience;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.collection.immutable.Map;
import scala.reflect.ClassTag$;

/**
 * The one wrapper of a scan's format. Whatever drops rows before they are read belongs here, and never in a second
 * wrapper, which could skip rows that this one counts.
 *
 * <p>It is no {@link ParquetFileFormat}: other plug-ins would take that as leave to read the files themselves. It names
 * no vector classes either, since generated code casts to them.
 *
 * @param stock the format that Spark planned. Asked for stored columns alone, Delta's gives its plain Parquet reader,
 *     with column mapping and push-down
 * @param deltaTable the table whose deletion vectors are ours to apply, if any
 */
@SuppressWarnings("MissingOverride") // See PlanNode.
record ScanFormat(
        FileFormat stock,
        @Nullable String deltaTable,
        @Nullable FileSkipping skipping) implements FileFormat, DataSourceRegister, DeletedFlags.Source {
    public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
            SparkSession session,
            StructType data,
            StructType partitions,
            StructType required,
            Seq<Filter> filters,
            Map<String, String> options,
            Configuration hadoop) {
        List<Filter> given = Release.toJava(filters);
        RowPlan rows = deltaTable == null ? null : RowPlan.of(required, given, skipping != null, hadoop);
        StructType stored = rows == null ? required : rows.stored();
        List<Filter> pushed = rows == null ? given : rows.pushed();
        Function1<PartitionedFile, Iterator<InternalRow>> reader = stock.buildReaderWithPartitionValues(
                session, data, partitions, stored, Release.toScala(pushed), options, hadoop);
        if (skipping != null) {
            Needs needs = skipping.needs().prepare(session.sparkContext());
            reader = stock instanceof OrcFileFormat
                    ? new OrcSplits(reader, needs, skipping.conditions(), ship(hadoop, session), new Patience())
                    : new ParquetSplits(reader, needs, stored, columnsOf(pushed));
        }
        if (rows != null) {
            reader = new SplitReader(reader, rows, Objects.requireNonNull(deltaTable), ship(hadoop, session));
        }
        return skipping == null ? reader : skipping.ofFilesStillNeeded(reader);
    }

    private static Set<String> columnsOf(List<Filter> filters) {
        return filters.stream()
                .flatMap(filter -> Arrays.stream(filter.v2references()))
                .map(path -> path[0])
                .collect(Collectors.toSet());
    }

    private static Broadcast<SerializableConfiguration> ship(Configuration hadoop, SparkSession session) {
        return session.sparkContext()
                .broadcast(
                        new SerializableConfiguration(hadoop),
                        ClassTag$.MODULE$.apply(SerializableConfiguration.class));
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
    public Optional<String> flagsColumn() {
        return deltaTable == null ? Optional.empty() : Optional.of(DeltaScans.IS_DELETED);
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
        return ((DataSourceRegister) stock).shortName();
    }

    /** What {@code EXPLAIN} shows as the scan's format. */
    @Override
    public String toString() {
        String jobs = skipping == null
                ? "deletion vectors"
                : deltaTable == null ? "skipping" : "deletion vectors and skipping";
        return stock + " with Rowsieve " + jobs;
    }
}
