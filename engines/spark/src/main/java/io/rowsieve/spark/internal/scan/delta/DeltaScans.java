package io.rowsieve.spark.internal.scan.delta;

import io.rowsieve.spark.internal.release.Release;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.slf4j.LoggerFactory;

/** Recognises the scans of Delta Lake. It loads without Delta. */
public final class DeltaScans {
    /** The column that Delta adds to such a scan, and then tests. */
    public static final String IS_DELETED = "__delta_internal_is_row_deleted";

    private static final String DELTA_FORMAT = "org.apache.spark.sql.delta.DeltaParquetFileFormat";
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    private DeltaScans() {}

    /** Whether a term is Delta's test that a row is not deleted, whoever applies it. */
    public static boolean testsDeletion(Expression term) {
        return term.references().exists(column -> column.name().equals(IS_DELETED));
    }

    /** Gives the table's path if the scan gives batches, and has deletion vectors that we can apply. */
    public static Optional<String> tableWithDeletionVectors(FileSourceScanExec scan) {
        FileFormat format = scan.relation().fileFormat();
        boolean hasVectors = Arrays.asList(scan.requiredSchema().fieldNames())
                .containsAll(List.of(IS_DELETED, ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME()));
        return hasVectors && scan.supportsColumnar()
                ? ifTested(format, () -> DeltaLake.tablePath(format))
                : Optional.empty();
    }

    /** Whether a format is that of the Delta that this jar was tested with. */
    public static boolean isKnown(FileFormat format) {
        return ifTested(format, () -> Optional.of(true)).isPresent();
    }

    /** Whether a relation's files are those of one version of a table, whose log has their statistics. */
    public static boolean listsOneSnapshot(FileFormat format, FileIndex index) {
        return ifTested(format, () -> Optional.of(DeltaLake.listsOneSnapshot(index)))
                .orElse(false);
    }

    private static <T> Optional<T> ifTested(FileFormat format, Supplier<Optional<T>> call) {
        if (!format.getClass().getName().equals(DELTA_FORMAT)) {
            return Optional.empty();
        }
        try {
            String version = DeltaLake.version();
            if (version.startsWith(Release.DELTA_PREFIX)) {
                return call.get();
            }
            warnOnce("this jar is for Delta " + Release.DELTA_PREFIX + "x, but this is Delta " + version);
        } catch (LinkageError e) {
            // As when our jar is in Spark's own folder, and Delta's come with the job.
            warnOnce("its classes have changed, or are out of this jar's sight: " + e);
        }
        return Optional.empty();
    }

    private static void warnOnce(String cause) {
        if (!WARNED.getAndSet(true)) {
            LoggerFactory.getLogger(DeltaScans.class)
                    .warn("Rowsieve leaves deletion vectors and skipping to Delta: {}", cause);
        }
    }
}
