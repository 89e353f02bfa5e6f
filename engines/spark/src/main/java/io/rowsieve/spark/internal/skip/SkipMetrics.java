package io.rowsieve.spark.internal.skip;

import io.rowsieve.spark.internal.release.Release;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;

/** The SQL metrics of what a scan did not read. The rows are those of skipped files, row groups and pages. */
public record SkipMetrics(SQLMetric files, SQLMetric groups, SQLMetric rows) implements Serializable {
    public static SkipMetrics register(SparkContext context) {
        return new SkipMetrics(
                SQLMetrics.createMetric(context, "number of files skipped"),
                SQLMetrics.createMetric(context, "number of row groups skipped"),
                SQLMetrics.createMetric(context, "number of rows skipped"));
    }

    public void addFile(FileStatistics skipped) {
        files.add(1L);
        rows.add(skipped.rows());
    }

    public void addGroups(long skippedGroups, long skippedRows, boolean areWholeFile) {
        files.add(areWholeFile ? 1L : 0L);
        groups.add(skippedGroups);
        rows.add(skippedRows);
    }

    /** Shows what the driver has counted in the UI, which otherwise hears only from tasks. */
    public void postFromDriver(SparkContext context) {
        SQLMetrics.postDriverMetricUpdates(
                context,
                context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY()),
                Release.toScala(List.of(files, rows)));
    }

    public Map<String, SQLMetric> byName() {
        return Map.of("numSkippedFiles", files, "numSkippedRowGroups", groups, "numSkippedRows", rows);
    }

    /** Gives nothing until something has been skipped. */
    public Optional<String> summary() {
        return files.value() + rows.value() == 0
                ? Optional.empty()
                : Optional.of("[skipped: " + files.value() + " files, " + groups.value() + " row groups, "
                        + rows.value() + " rows]");
    }
}
