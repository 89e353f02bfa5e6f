/**
 * Not API. Has Spark's own Parquet reader read just the row groups and pages that are needed. It may use {@code skip}, {@code skip.split},
 * {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.scan.parquet;

import org.jspecify.annotations.NullMarked;
