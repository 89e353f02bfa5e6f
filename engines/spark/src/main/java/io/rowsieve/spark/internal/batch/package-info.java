/**
 * Not API. Shows Spark's column vectors as {@code Keys}, and a {@code Selection} as a batch or a column, and evaluates
 * conditions on them. It may use {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.batch;

import org.jspecify.annotations.NullMarked;
