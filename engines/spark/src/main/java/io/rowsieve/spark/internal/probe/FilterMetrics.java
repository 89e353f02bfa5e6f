package io.rowsieve.spark.internal.probe;

import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;

/** The SQL metrics of one filter of a node, numbered from 1 in the order that {@code EXPLAIN} lists them. */
record FilterMetrics(
        int number,
        SQLMetric rowsIn,
        SQLMetric rowsOut,
        SQLMetric pausedRows,
        SQLMetric bitmapTasks,
        SQLMetric setTasks,
        SQLMetric bloomTasks)
        implements Serializable {

    static FilterMetrics register(SparkContext context, int number) {
        String filter = "filter " + number + ": ";
        return new FilterMetrics(
                number,
                SQLMetrics.createMetric(context, filter + "input rows"),
                SQLMetrics.createMetric(context, filter + "output rows"),
                SQLMetrics.createMetric(context, filter + "rows passed while paused"),
                SQLMetrics.createMetric(context, filter + "tasks with a bitmap"),
                SQLMetrics.createMetric(context, filter + "tasks with a set"),
                SQLMetrics.createMetric(context, filter + "tasks with a Bloom filter"));
    }

    Map<String, SQLMetric> byName() {
        String filter = "filter" + number;
        return Map.of(
                filter + "InputRows", rowsIn,
                filter + "OutputRows", rowsOut,
                filter + "PausedRows", pausedRows,
                filter + "BitmapTasks", bitmapTasks,
                filter + "SetTasks", setTasks,
                filter + "BloomTasks", bloomTasks);
    }

    /** Gives nothing until a task has used the filter. */
    Optional<String> summary() {
        if (bitmapTasks.value() + setTasks.value() + bloomTasks.value() == 0) {
            return Optional.empty();
        }
        String form = bitmapTasks.value() > 0 ? "bitmap" : setTasks.value() > 0 ? "set" : "bloom";
        String pause = pausedRows.value() > 0 ? ", paused for " + pausedRows.value() : "";
        return Optional.of("[filter " + number + ": " + form + ", " + rowsIn.value() + " rows in, " + rowsOut.value()
                + " out" + pause + "]");
    }
}
