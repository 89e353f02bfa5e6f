/**
 * Not API. The one wrapper of a scan's format, whose reader decides which rows are read and what their positions are.
 * It may use {@code scan.delta}, {@code batch}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.scan;

import org.jspecify.annotations.NullMarked;
