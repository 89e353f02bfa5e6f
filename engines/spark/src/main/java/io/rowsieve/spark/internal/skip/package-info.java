/**
 * Not API. What a query needs of a scan's rows, and which files that leaves to read, in any format. It may use
 * {@code filter}, {@code batch}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.skip;

import org.jspecify.annotations.NullMarked;
