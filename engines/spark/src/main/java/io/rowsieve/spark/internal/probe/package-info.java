/**
 * Not API. The plan node that narrows a scan's batches, with its rule, its terms and its metrics. It knows no join and
 * no table format. It may use {@code skip}, {@code filter}, {@code batch}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.probe;

import org.jspecify.annotations.NullMarked;
