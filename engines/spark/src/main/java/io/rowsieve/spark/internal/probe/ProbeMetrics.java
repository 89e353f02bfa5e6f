package io.rowsieve.spark.internal.probe;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;

/** The probe's SQL metrics. They can only be numbers, and executors may differ, so each backend counts its tasks. */
record ProbeMetrics(
        SQLMetric rowsIn,
        SQLMetric rowsOut,
        SQLMetric deletedRows,
        SQLMetric vectorTasks,
        SQLMetric scalarTasks,
        List<FilterMetrics> filters)
        implements Serializable {

    static ProbeMetrics register(SparkContext context, int filters) {
        return new ProbeMetrics(
                SQLMetrics.createMetric(context, "number of input rows"),
                SQLMetrics.createMetric(context, "number of output rows"),
                SQLMetrics.createMetric(context, "number of rows dropped by deletion vectors"),
                SQLMetrics.createMetric(context, "tasks on the vector backend"),
                SQLMetrics.createMetric(context, "tasks on the scalar backend"),
                IntStream.rangeClosed(1, filters)
                        .mapToObj(number -> FilterMetrics.register(context, number))
                        .toList());
    }

    Map<String, SQLMetric> byName() {
        Map<String, SQLMetric> all = new HashMap<>(Map.of(
                "numInputRows", rowsIn,
                "numOutputRows", rowsOut,
                "numDeletedRows", deletedRows,
                "numVectorTasks", vectorTasks,
                "numScalarTasks", scalarTasks));
        filters.forEach(filter -> all.putAll(filter.byName()));
        return all;
    }
}
