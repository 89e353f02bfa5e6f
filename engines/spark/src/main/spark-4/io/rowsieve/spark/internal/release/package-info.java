/** Not API. All that is particular to Spark 4.0 to 4.3 with Scala 2.13. The package has a twin in {@code engines/spark-3.5}. */
@NullMarked
package io.rowsieve.spark.internal.release;

import org.jspecify.annotations.NullMarked;
