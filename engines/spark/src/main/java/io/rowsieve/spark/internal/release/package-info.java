/**
 * Not API. All that differs between Spark 3.5 and 4: each build has its own {@code Release} and {@code VectorView}. It
 * uses no other package of the extension.
 */
@NullMarked
package io.rowsieve.spark.internal.release;

import org.jspecify.annotations.NullMarked;
