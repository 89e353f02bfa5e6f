package io.rowsieve.spark.internal.delta;

import io.rowsieve.spark.internal.catalyst.Settings;
import io.rowsieve.spark.internal.release.Release;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.slf4j.LoggerFactory;

/**
 * Gives a {@link DeletionVectorFormat} to each columnar scan that has deletion vectors. The scan keeps its columns and
 * their values, so it is right under any plan. Safe for any number of threads.
 */
public final class DeltaScans extends Rule<SparkPlan> {
    private static final String DELTA_FORMAT = "org.apache.spark.sql.delta.DeltaParquetFileFormat";
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    private final SparkSession session;

    public DeltaScans(SparkSession session) {
        this.session = session;
    }

    /** Whether a term is Delta's test that a row is not deleted, whoever applies it. */
    public static boolean testsDeletion(Expression term) {
        return term.references().exists(column -> column.name().equals(DeletionVectorFormat.IS_DELETED));
    }

    /** Returns where a scan's batches hold {@code column}, if it is their {@link DeletedFlags}. */
    public static Optional<Integer> ordinalOfFlags(SparkPlan plan, Attribute column) {
        if (plan instanceof FileSourceScanExec scan && scan.relation().fileFormat() instanceof DeletionVectorFormat) {
            int ordinal = scan.requiredSchema().fieldIndex(DeletionVectorFormat.IS_DELETED);
            return Optional.of(ordinal).filter(i -> scan.output().apply(i).semanticEquals(column));
        }
        return Optional.empty();
    }

    @Override
    public SparkPlan apply(SparkPlan plan) {
        return rewriteTree(plan, Settings.appliesDeletionVectors(session));
    }

    /** An adaptive plan comes here twice, and the settings may have changed in between. */
    private static SparkPlan rewriteTree(SparkPlan plan, boolean isOn) {
        if (!(plan instanceof FileSourceScanExec scan)) {
            return plan.mapChildren(child -> rewriteTree(child, isOn));
        }
        FileFormat format = scan.relation().fileFormat();
        if (format instanceof DeletionVectorFormat ours) {
            return isOn && scan.supportsColumnar() ? scan : withFormat(scan, ours.delta());
        }
        if (isOn && hasDeletionVectors(scan)) {
            return tablePath(format)
                    .map(table -> withFormat(scan, new DeletionVectorFormat(format, table)))
                    .orElse(scan);
        }
        return scan;
    }

    private static boolean hasDeletionVectors(FileSourceScanExec scan) {
        return scan.relation().fileFormat().getClass().getName().equals(DELTA_FORMAT)
                && Arrays.asList(scan.requiredSchema().fieldNames())
                        .containsAll(List.of(DeletionVectorFormat.IS_DELETED, DeletionVectorFormat.ROW_INDEX))
                && scan.supportsColumnar();
    }

    private static Optional<String> tablePath(FileFormat delta) {
        try {
            String version = DeltaLake.version();
            if (version.startsWith(Release.DELTA_PREFIX)) {
                return DeltaLake.tablePath(delta);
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
            LoggerFactory.getLogger(DeltaScans.class).warn("Rowsieve leaves deletion vectors to Delta: {}", cause);
        }
    }

    private static SparkPlan withFormat(FileSourceScanExec scan, FileFormat format) {
        HadoopFsRelation old = scan.relation();
        HadoopFsRelation relation = new HadoopFsRelation(
                old.location(),
                old.partitionSchema(),
                old.dataSchema(),
                old.bucketSpec(),
                format,
                old.options(),
                old.sparkSession());
        // The scan's constructor gains parameters from one Spark to the next.
        Object[] arguments = new Object[scan.productArity()];
        Arrays.setAll(
                arguments, i -> scan.productElement(i) instanceof HadoopFsRelation ? relation : scan.productElement(i));
        return scan.makeCopy(arguments);
    }
}
