package org.apache.comet;

import org.apache.spark.sql.execution.ColumnarRule;

/** Stands in for Comet's rule, which the extension knows by its package. */
public final class IdleRule extends ColumnarRule {}
