/**
 * Not API. Gives Spark's joins filters of our own. The package {@code safety} finds where one would be safe, {@code
 * RouteChoice} where it would pay, {@code Placement} puts it there, and {@code FilterSource} builds it.
 */
@NullMarked
package io.rowsieve.spark.internal.join;

import org.jspecify.annotations.NullMarked;
