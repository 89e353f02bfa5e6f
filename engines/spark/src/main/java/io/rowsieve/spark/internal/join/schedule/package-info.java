/**
 * Not API. Has a scan of an adaptive plan wait for other stages. It knows nothing of filters, and may use
 * {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.join.schedule;

import org.jspecify.annotations.NullMarked;
