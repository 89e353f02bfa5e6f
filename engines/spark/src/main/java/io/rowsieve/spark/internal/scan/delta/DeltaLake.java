package io.rowsieve.spark.internal.scan.delta;

import io.rowsieve.DeletionVector;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.spark.internal.release.Release;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaParquetFileFormat;
import org.apache.spark.sql.delta.RowIndexFilterType;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.actions.DeletionVectorDescriptor;
import org.apache.spark.sql.delta.files.TahoeBatchFileIndex;
import org.apache.spark.sql.delta.files.TahoeFileIndex;
import org.apache.spark.sql.delta.stats.PreparedDeltaFileIndex;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Every use of Delta's classes. They are its internals, so only the minor release that was tested is let in. */
public final class DeltaLake {
    /** A length before the payload, and a checksum after it. */
    private static final int FRAME_OVERHEAD = 2 * Integer.BYTES;

    private DeltaLake() {}

    /**
     * The rows of one data file that a scan must drop.
     *
     * @param keepsMarked whether they are those outside the vector, as when the change feed shows what was deleted
     */
    public record Marks(DeletionVector vector, boolean keepsMarked) {}

    /** The snapshot whose files an index lists. */
    record Log(TahoeFileIndex index, Snapshot snapshot) {
        Object table() {
            return snapshot.deltaLog();
        }

        /** A table that is dropped and made again counts its versions anew. */
        Object version() {
            return List.of(snapshot.metadata().id(), snapshot.version());
        }

        /** Is 0 if only a job could count them. */
        long files() {
            return (Long) snapshot.numOfFilesIfKnown().getOrElse(() -> (Object) 0L);
        }

        /** The checksum of a small table lists its files. */
        boolean hasFilesAtHand() {
            return snapshot.checksumOpt().exists(checksum -> checksum.allFiles().isDefined());
        }

        Dataset<Row> pathsAndStatistics(SparkSession session) {
            if (!hasFilesAtHand()) {
                return snapshot.allFiles().select("path", "stats");
            }
            return session.createDataFrame(
                    Release.toJava(snapshot.checksumOpt().get().allFiles().get()).stream()
                            .map(file -> RowFactory.create(file.path(), file.stats()))
                            .toList(),
                    new StructType().add("path", DataTypes.StringType).add("stats", DataTypes.StringType));
        }

        String absolutePath(String inLog) {
            return index.absolutePath(inLog).toString();
        }
    }

    /** Other indexes, such as the change feed's, list files of many versions. */
    static boolean listsOneSnapshot(FileIndex index) {
        return index.getClass() == PreparedDeltaFileIndex.class
                || (index.getClass() == TahoeBatchFileIndex.class
                        && ((TahoeBatchFileIndex) index).snapshot() instanceof Snapshot);
    }

    static Log logOf(FileIndex index) {
        return index instanceof PreparedDeltaFileIndex query
                ? new Log(query, query.preparedScan().scannedSnapshot())
                : new Log((TahoeFileIndex) index, (Snapshot) ((TahoeBatchFileIndex) index).snapshot());
    }

    static Optional<String> physicalName(HadoopFsRelation table, String column) {
        DeltaParquetFileFormat format = (DeltaParquetFileFormat) table.fileFormat();
        return Arrays.stream(format.referenceSchema().fields())
                .filter(field -> field.name().equals(column))
                .map(field ->
                        format.prepareSchemaForRead(new StructType().add(field)).fieldNames()[0])
                .findFirst();
    }

    static String version() {
        return io.delta.package$.MODULE$.VERSION();
    }

    /** Gives nothing where Delta numbers the rows itself, in a column that we do not fill. */
    static Optional<String> tablePath(FileFormat format) {
        DeltaParquetFileFormat delta = (DeltaParquetFileFormat) format;
        return delta.hasTablePath() && delta.optimizationsEnabled()
                ? Optional.of(delta.tablePath().get())
                : Optional.empty();
    }

    public static Marks marksOf(PartitionedFile file, String table, Configuration hadoop) throws IOException {
        var values = file.otherConstantMetadataColumnValues();
        Option<Object> encoded = values.get(DeltaParquetFileFormat.FILE_ROW_INDEX_FILTER_ID_ENCODED());
        Option<Object> type = values.get(DeltaParquetFileFormat.FILE_ROW_INDEX_FILTER_TYPE());
        if (encoded.isEmpty() && type.isEmpty()) {
            return new Marks(DeletionVector.empty(), false);
        }
        boolean keepsMarked = type.contains(RowIndexFilterType.IF_NOT_CONTAINED);
        if (encoded.isEmpty() || !(keepsMarked || type.contains(RowIndexFilterType.IF_CONTAINED))) {
            throw new IllegalStateException(
                    "Delta gave " + file.filePath() + " the vector " + encoded + " and the filter type " + type);
        }
        DeletionVectorDescriptor descriptor = DeletionVectorDescriptor.deserializeFromBase64((String) encoded.get());
        if (descriptor.cardinality() == 0) {
            return new Marks(DeletionVector.empty(), keepsMarked);
        }
        Optional<Path> stored =
                descriptor.isInline() ? Optional.empty() : Optional.of(descriptor.absolutePath(new Path(table)));
        String failure = "cannot read the deletion vector of " + file.toPath() + " in "
                + stored.map(Path::toString).orElse("the log");
        DeletionVector vector;
        try {
            vector = stored.isPresent()
                    ? DeletionVector.wrap(readFrame(stored.get(), descriptor, hadoop))
                    : DeletionVector.wrapPayload(Memory.wrap(descriptor.inlineData()));
            vector.validate();
        } catch (EOFException | MalformedDataException | IllegalArgumentException damage) {
            throw new IOException(failure + ": " + damage.getMessage(), damage);
        } catch (IOException e) {
            // Spark goes by the type: told to skip corrupt files, it must not skip one that it was denied.
            e.addSuppressed(new IOException(failure));
            throw e;
        }
        if (vector.cardinality() != descriptor.cardinality()) {
            throw new IOException(failure + ": it has " + vector.cardinality() + " rows, but the log says "
                    + descriptor.cardinality());
        }
        return new Marks(vector, keepsMarked);
    }

    private static Memory readFrame(Path path, DeletionVectorDescriptor descriptor, Configuration hadoop)
            throws IOException {
        try (FSDataInputStream in = path.getFileSystem(hadoop).open(path)) {
            in.seek(
                    descriptor.offset().isDefined()
                            ? (Integer) descriptor.offset().get()
                            : 0);
            // This allocates only as the bytes arrive, so a wrong size in the log cannot exhaust the heap.
            return Memory.wrap(in.readNBytes(descriptor.sizeInBytes() + FRAME_OVERHEAD));
        }
    }
}
