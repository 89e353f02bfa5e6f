package io.rowsieve.spark.internal.scan;

import io.rowsieve.spark.internal.catalyst.Settings;
import io.rowsieve.spark.internal.scan.delta.DeltaScans;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FileFormat;

/**
 * Gives a {@link ScanFormat} to each columnar scan that has deletion vectors. The scan keeps its columns and their values,
 * so it is right under any plan. Safe for any number of threads.
 */
public final class ScanRule extends Rule<SparkPlan> {
    private final SparkSession session;

    public ScanRule(SparkSession session) {
        this.session = session;
    }

    @Override
    public SparkPlan apply(SparkPlan plan) {
        if (!(plan instanceof FileSourceScanExec scan)) {
            return plan.mapChildren(this::apply);
        }
        boolean isOn = Settings.appliesDeletionVectors(session);
        FileFormat format = scan.relation().fileFormat();
        if (format instanceof ScanFormat ours) {
            // An adaptive plan comes here twice, and the settings may have changed in between.
            return isOn && scan.supportsColumnar() ? scan : withFormat(scan, ours.stock());
        }
        Optional<String> table = isOn ? DeltaScans.tableWithDeletionVectors(scan) : Optional.empty();
        return table.map(path -> withFormat(scan, new ScanFormat(format, path, null)))
                .orElse(scan);
    }

    private static SparkPlan withFormat(FileSourceScanExec scan, FileFormat format) {
        return Relations.copy(
                scan, Relations.with(scan.relation(), scan.relation().location(), format));
    }
}
