package io.rowsieve.spark.internal.scan;

import io.rowsieve.spark.internal.catalyst.Values;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.scan.delta.DeltaStatistics;
import io.rowsieve.spark.internal.skip.Bounds;
import io.rowsieve.spark.internal.skip.FileStatistics;
import io.rowsieve.spark.internal.skip.Needs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.Seq;

/**
 * Delta's listing of a scan's files, without those that the log shows to be of no use. Spark asks for it as the scan
 * starts, when its filters are ready, and makes tasks of what is left.
 */
@SuppressWarnings("MissingOverride") // See PlanNode.
record NeededDeltaFiles(HadoopFsRelation stock, Needs needs) implements FileIndex {
    public scala.collection.immutable.List<PartitionDirectory> listFiles(
            Seq<Expression> partitionFilters, Seq<Expression> dataFilters) {
        List<PartitionDirectory> listed =
                Release.toJava(stock.location().listFiles(partitionFilters.toList(), dataFilters.toList()));
        List<String> paths = listed.stream()
                .flatMap(folder -> Release.toJava(folder.files()).stream())
                .map(file -> file.getPath().toString())
                .toList();
        SparkContext context = stock.sparkSession().sparkContext();
        Needs prepared = needs.prepare(context);
        Map<String, FileStatistics> statistics = DeltaStatistics.of(stock, paths, prepared);
        boolean hasPartitionKey = needs.columns().stream()
                .anyMatch(column -> placeInPartition(column).isDefined());
        if (statistics.isEmpty() && !hasPartitionKey) {
            return Release.toScala(listed);
        }
        Predicate<FileStatistics> isNeeded = prepared.judge();
        List<PartitionDirectory> kept = new ArrayList<>();
        for (PartitionDirectory folder : listed) {
            List<FileStatusWithMetadata> files = new ArrayList<>();
            for (FileStatusWithMetadata file : Release.toJava(folder.files())) {
                FileStatistics known = withPartition(
                        statistics.getOrDefault(file.getPath().toString(), FileStatistics.UNKNOWN), folder.values());
                if (!isNeeded.test(known)) {
                    needs.metrics().addFile(known);
                } else {
                    files.add(needs.top().isPresent() ? carrying(file, known) : file);
                }
            }
            if (!files.isEmpty()) {
                kept.add(new PartitionDirectory(folder.values(), Release.toScala(files)));
            }
        }
        needs.metrics().postFromDriver(context);
        return Release.toScala(kept);
    }

    public scala.collection.immutable.List<PartitionDirectory> listFiles(
            scala.collection.immutable.Seq<Expression> partitionFilters,
            scala.collection.immutable.Seq<Expression> dataFilters) {
        return listFiles((Seq<Expression>) partitionFilters, (Seq<Expression>) dataFilters);
    }

    private Option<Object> placeInPartition(StructField column) {
        return partitionSchema().getFieldIndex(column.name());
    }

    private FileStatistics withPartition(FileStatistics file, InternalRow partition) {
        Map<String, Bounds> bounds = new HashMap<>(file.bounds());
        for (StructField column : needs.columns()) {
            Option<Object> place = placeInPartition(column);
            if (place.isDefined()) {
                Object value = Values.plain(partition.get((Integer) place.get(), column.dataType()))
                        .orElse(null);
                bounds.put(
                        column.name(), new Bounds(value, value, value == null ? Bounds.Nulls.ALL : Bounds.Nulls.NONE));
            }
        }
        return new FileStatistics(file.rows(), bounds);
    }

    private static FileStatusWithMetadata carrying(FileStatusWithMetadata file, FileStatistics statistics) {
        Map<String, Object> metadata = new HashMap<>(Map.of(FileSkipping.STATISTICS, statistics));
        file.metadata().foreach(entry -> metadata.put(entry._1(), entry._2()));
        return new FileStatusWithMetadata(file.fileStatus(), Release.toScala(metadata));
    }

    @Override
    public scala.collection.immutable.List<Path> rootPaths() {
        return stock.location().rootPaths().toList();
    }

    @Override
    public String[] inputFiles() {
        return stock.location().inputFiles();
    }

    @Override
    public void refresh() {
        stock.location().refresh();
    }

    @Override
    public long sizeInBytes() {
        return stock.location().sizeInBytes();
    }

    @Override
    public StructType partitionSchema() {
        return stock.partitionSchema();
    }

    @Override
    public String toString() {
        return stock.location().toString();
    }
}
