/**
 * Not API. The one wrapper of a scan's format, whose reader decides which rows are read and what their positions are.
 * It may use the packages inside it, {@code probe}, {@code skip}, {@code filter}, {@code batch}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.scan;

import org.jspecify.annotations.NullMarked;
