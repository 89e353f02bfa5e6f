/**
 * Not API. Tells the user what became of each join: the table function {@code rowsieve_joins}. It only reads plans that
 * have run, and may use {@code join.route}, {@code probe}, {@code filter}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.report;

import org.jspecify.annotations.NullMarked;
