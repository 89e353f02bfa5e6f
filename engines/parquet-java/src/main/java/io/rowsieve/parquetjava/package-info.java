/** Reads the rows that pruning leaves of a Parquet file, through parquet-java. */
@NullMarked
package io.rowsieve.parquetjava;

import org.jspecify.annotations.NullMarked;
