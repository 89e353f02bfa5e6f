package io.rowsieve.spark.internal.scan;

import io.rowsieve.spark.internal.catalyst.Settings;
import io.rowsieve.spark.internal.probe.RowsieveProbeExec;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.scan.delta.DeltaScans;
import io.rowsieve.spark.internal.skip.Needs;
import io.rowsieve.spark.internal.skip.SkipMetrics;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;

/**
 * Has the scan below a probe skip what the probe would drop, if it is one that we know how to read. The probe's terms have
 * passed the check of safety, and skipping drops no row that they might not. Safe for any number of threads.
 */
public record SkipRule(SparkSession session) {
    /** Not the scan of a copy-on-write command, which must read all the rows of the files that it replaces. */
    private static final String ICEBERG_QUERY = "org.apache.iceberg.spark.source.SparkBatchQueryScan";

    public SparkPlan apply(SparkPlan plan) {
        return Settings.skips(session) ? rewrite(plan) : plan;
    }

    private SparkPlan rewrite(SparkPlan node) {
        if (!(node instanceof RowsieveProbeExec probe)
                || !probe.supportsColumnar()
                || probe.needs().isEmpty()) {
            return node.mapChildren(this::rewrite);
        }
        if (probe.child() instanceof FileSourceScanExec scan && isKnown(scan)) {
            return withFiles(probe, scan);
        }
        if (probe.child() instanceof BatchScanExec scan
                && scan.scan().getClass().getName().equals(ICEBERG_QUERY)) {
            // The copy plans partitions of its own, which we are free to change.
            return probe.with(new IcebergSkipping(needsOf(probe)), Relations.copy(scan, UnaryOperator.identity()));
        }
        return probe;
    }

    /** Spark stops at the damage in a corrupt file, and would give more rows if that were skipped. */
    private static boolean isKnown(FileSourceScanExec scan) {
        FileFormat format = scan.relation().fileFormat();
        boolean isKnown = format instanceof ScanFormat ours
                ? ours.skipping() == null
                : format.getClass() == ParquetFileFormat.class
                        || format.getClass() == OrcFileFormat.class
                        || DeltaScans.isKnown(format);
        return isKnown && !new FileSourceOptions(scan.relation().options()).ignoreCorruptFiles();
    }

    private SparkPlan withFiles(RowsieveProbeExec probe, FileSourceScanExec scan) {
        HadoopFsRelation old = scan.relation();
        ScanFormat planned =
                old.fileFormat() instanceof ScanFormat ours ? ours : new ScanFormat(old.fileFormat(), null, null);
        FileSkipping skipping = new FileSkipping(
                needsOf(probe),
                planned.stock() instanceof OrcFileFormat
                        ? Release.toJava(scan.dataFilters()).stream()
                                .filter(term -> !term.exists(PlanExpression.class::isInstance))
                                .toList()
                        : List.of());
        FileIndex files = DeltaScans.listsOneSnapshot(planned.stock(), old.location())
                ? new NeededDeltaFiles(Relations.with(old, old.location(), planned.stock()), skipping.needs())
                : old.location();
        ScanFormat format = new ScanFormat(planned.stock(), planned.deltaTable(), skipping);
        return probe.with(skipping, Relations.copy(scan, Relations.with(old, files, format)));
    }

    private Needs needsOf(RowsieveProbeExec probe) {
        return new Needs(probe.needs(), SkipMetrics.register(session.sparkContext()));
    }
}
