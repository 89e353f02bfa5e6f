package io.rowsieve.spark.internal.filter;

import java.io.Serializable;
import org.apache.spark.SparkContext;

/** Where a plan's filter comes from. Spark reuses a stage only if the sources in its copies are equal. */
public interface FilterSource extends Serializable {
    /** Called on the driver as a probe is about to run. It may run a job. */
    RuntimeFilter build(SparkContext context);

    /** How a plan names the test of a key. */
    String functionName();
}
