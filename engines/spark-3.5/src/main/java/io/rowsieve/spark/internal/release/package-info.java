/** Not API. All that is particular to Spark 3.5 with Scala 2.12. The package has a twin in {@code engines/spark}. */
@NullMarked
package io.rowsieve.spark.internal.release;

import org.jspecify.annotations.NullMarked;
