package io.rowsieve.spark.internal;

import io.rowsieve.spark.internal.release.Release;
import java.io.Serializable;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import scala.collection.immutable.Map;

/** The probe's SQL metrics. They can only be numbers, and executors may differ, so each backend counts its tasks. */
record ProbeMetrics(
        SQLMetric rowsIn, SQLMetric rowsOut, SQLMetric deletedRows, SQLMetric vectorTasks, SQLMetric scalarTasks)
        implements Serializable {

    static ProbeMetrics register(SparkContext context) {
        return new ProbeMetrics(
                SQLMetrics.createMetric(context, "number of input rows"),
                SQLMetrics.createMetric(context, "number of output rows"),
                SQLMetrics.createMetric(context, "number of rows dropped by deletion vectors"),
                SQLMetrics.createMetric(context, "tasks on the vector backend"),
                SQLMetrics.createMetric(context, "tasks on the scalar backend"));
    }

    Map<String, SQLMetric> byName() {
        return Release.toScala(java.util.Map.of(
                "numInputRows", rowsIn,
                "numOutputRows", rowsOut,
                "numDeletedRows", deletedRows,
                "numVectorTasks", vectorTasks,
                "numScalarTasks", scalarTasks));
    }
}
