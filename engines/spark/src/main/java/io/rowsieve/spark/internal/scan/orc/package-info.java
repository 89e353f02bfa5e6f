/**
 * Not API. Has Spark's own ORC batches filled with just the stripes and row groups that are needed. It may use {@code
 * skip}, {@code skip.split}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.scan.orc;

import org.jspecify.annotations.NullMarked;
