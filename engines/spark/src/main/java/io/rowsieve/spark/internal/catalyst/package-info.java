/** Not API. Spark's trees and settings, with no knowledge of filters. It may use {@code internal.release} alone. */
@NullMarked
package io.rowsieve.spark.internal.catalyst;

import org.jspecify.annotations.NullMarked;
