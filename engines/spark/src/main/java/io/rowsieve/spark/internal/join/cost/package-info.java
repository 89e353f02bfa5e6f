/**
 * Not API. Guesses which safe filters will pay. A wrong guess costs time, and never a row. It may use {@code safety}, {@code route},
 * {@code scan.delta}, {@code probe}, {@code filter}, {@code batch} and {@code catalyst}.
 */
@NullMarked
package io.rowsieve.spark.internal.join.cost;

import org.jspecify.annotations.NullMarked;
