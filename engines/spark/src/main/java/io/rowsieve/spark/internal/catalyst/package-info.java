/**
 * Not API. Spark's trees, case classes and settings, with no knowledge of filters. It may use {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.catalyst;

import org.jspecify.annotations.NullMarked;
